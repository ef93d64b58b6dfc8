"""The games and levels, as a slash command's choices and as a control's arguments."""

from functools import partial
from typing import Any, Literal, Self

from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.messaging.command_words import choice
from bot.game.registry import full_name, game_of, game_type, level_name, taught_games, variant_keys
from bot.game.rules import Level
from bot.records import Kind

LEVEL_CHOICES = [choice(partial(level_name, level), level.value) for level in Level]

Scope = Literal["me", "channel"]
KINDS = {"me": Kind.SOLO, "channel": Kind.SHARED}


class GameKey(str):
    """A control's argument that names a game in the registry."""

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(game_type(text).key)


class VariantKey(str):
    """A control's argument that names a variant in the registry."""

    @classmethod
    def read(cls, text: str) -> Self:
        game_of(text)  # raises ValueError if no game has it
        return cls(text)


def variant_choices() -> list[Choice[str]]:
    return [choice(partial(full_name, variant), str(variant)) for variant in variant_keys()]


def course_choices() -> list[Choice[str]]:
    return [choice(partial(str, game.name), game.key) for game in taught_games()]


def offer_choices(command: app_commands.Command[Any, ..., Any], **options: list[Choice[str]]) -> None:
    """Gives a command's options their choices. A cog calls it when it is built, so that they follow the registry."""
    app_commands.choices(**options)(command)
