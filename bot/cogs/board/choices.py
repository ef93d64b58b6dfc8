"""The games and levels, as a slash command's choices."""

from functools import partial
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.messaging.command_words import choice
from bot.game.registry import full_name, level_name, taught_games, variant_keys
from bot.game.rules import Level
from bot.records import Kind

LEVEL_CHOICES = [choice(partial(level_name, level), level.value) for level in Level]

Scope = Literal["me", "channel"]
KINDS = {"me": Kind.SOLO, "channel": Kind.SHARED}


def variant_choices() -> list[Choice[str]]:
    return [choice(partial(full_name, variant), str(variant)) for variant in variant_keys()]


def course_choices() -> list[Choice[str]]:
    return [choice(partial(str, game.name), game.key) for game in taught_games()]


def offer_choices(command: app_commands.Command[Any, ..., Any], **options: list[Choice[str]]) -> None:
    """Gives a command's options their choices. A cog calls it when it is built, so that they follow the registry."""
    app_commands.choices(**options)(command)
