"""Routes a press on a button, menu or dialog to the method that answers it, by the control's id.

discord.py's `DynamicItem` would swallow errors and leave out dialogs.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from bot.app.answering import Answers
from bot.app.intents import NamedIntent, read_field, write_field
from bot.cogs.messaging.reply import Reply
from bot.game.errors import Refusal
from translation import later

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_FROM_ANOTHER_VERSION = later("That button is from another version of this bot. `/board` shows a fresh one.")


def control(name: str) -> Callable[[H], H]:
    """Marks a method `(self, reply, ...)` to answer the controls whose ids `control_id(name, ...)` made.

    Each argument is read by its annotation, as an intent's field is. Messages keep their ids for ever, so a released
    name must keep its arguments.
    """

    def mark(method: H) -> H:
        method.__dict__["control"] = name
        return method

    return mark


def control_id(name: str, *arguments: object) -> str:
    """Returns the id of a control that calls the `@control(name)` method with these arguments."""
    return ":".join([name, *map(write_field, arguments)])


class _Route(NamedTuple):
    handler: Handler
    kinds: list[Any]
    required: int


class Router:
    def __init__(self, intents: Answers, show: Callable[[Reply, NamedIntent], Awaitable[None]]) -> None:
        """An id that no `@control` claims is read as one of the `intents`, and handed to `show`."""
        self._intents = intents
        self._show = show
        self._routes: dict[str, _Route] = {}

    def add(self, feature: object) -> None:
        """Registers a feature's `@control` methods. Raises `ValueError` for a name that is taken."""
        for attribute, member in vars(type(feature)).items():
            name = getattr(member, "control", None)
            if name is None:
                continue
            if name in self._routes:
                raise ValueError(f"The control {name!r} is registered twice.")
            handler = getattr(feature, attribute)
            _reply, *parameters = inspect.signature(handler).parameters.values()
            required = sum(parameter.default is parameter.empty for parameter in parameters)
            self._routes[name] = _Route(handler, [parameter.annotation for parameter in parameters], required)

    async def route(self, reply: Reply, custom_id: str) -> None:
        custom_id = custom_id.rstrip("~")
        if custom_id == "choose" and reply.values:  # a panel's menu, whose values are ids
            custom_id = reply.values[0]
        name, *texts = custom_id.split(":")
        route = self._routes.get(name)
        if route is None:
            await self._show(reply, self._intent_in(custom_id))
            return
        if not route.required <= len(texts) <= len(route.kinds):
            raise Refusal(_FROM_ANOTHER_VERSION)
        try:
            arguments = [read_field(kind, text) for kind, text in zip(route.kinds, texts, strict=False)]
        except ValueError:
            raise Refusal(_FROM_ANOTHER_VERSION) from None
        await route.handler(reply, *arguments)

    def _intent_in(self, custom_id: str) -> NamedIntent:
        try:
            return self._intents.read(custom_id)
        except ValueError:
            raise Refusal(_FROM_ANOTHER_VERSION) from None
