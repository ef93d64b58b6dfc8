"""Finds the method that answers a named intent."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.app.intents import NamedIntent
from bot.app.panel import Panel
from bot.records import Actor

Answer = Callable[..., Awaitable[Panel]]
A = TypeVar("A", bound=Answer)


def answers(method: A) -> A:
    """Marks a method `(self, actor, intent)` to answer the intents of the class that `intent` is annotated with."""
    method.__dict__["answers"] = inspect.signature(method).parameters["intent"].annotation
    return method


class Answers:
    """The `@answers` methods of every feature, by the name of their intent."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[type[NamedIntent], Answer]] = {}

    def add(self, feature: object) -> None:
        """Registers a feature's `@answers` methods. Raises ValueError for a name that is taken."""
        for attribute, member in vars(type(feature)).items():
            if kind := getattr(member, "answers", None):
                if kind.name in self._by_name:
                    raise ValueError(f"The intent {kind.name!r} is answered twice.")
                self._by_name[kind.name] = kind, getattr(feature, attribute)

    def read(self, text: str) -> NamedIntent:
        """Reads what `str(intent)` wrote. Raises ValueError for anything else."""
        name, *texts = text.split(":")
        if name not in self._by_name:
            raise ValueError("no intent has that name")
        return self._by_name[name][0].read(texts)

    async def to(self, actor: Actor, intent: NamedIntent) -> Panel:
        return await self._by_name[intent.name][1](actor, intent)
