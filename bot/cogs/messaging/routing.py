"""What every feature's cog starts from."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from discord.ext import commands

if TYPE_CHECKING:
    from bot.cogs.client import NumberMatchBot

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def control(name: str) -> Callable[[H], H]:
    """Marks a method `(self, reply, *arguments: str)` to answer the buttons, menus and dialogs of `control_id(name)`.

    Messages keep their ids for ever, so a released name must keep its arguments.
    """

    def mark(method: H) -> H:
        method.__dict__["control"] = name
        return method

    return mark


class Feature(commands.Cog):
    def __init__(self, bot: "NumberMatchBot") -> None:
        self.bot, self.app = bot, bot.app

    def controls(self) -> dict[str, Handler]:
        members = vars(type(self))
        return {member.control: getattr(self, name) for name, member in members.items() if hasattr(member, "control")}
