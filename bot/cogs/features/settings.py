"""`/settings`: how a player likes their boards, with a sample that shows each change."""

from dataclasses import replace
from typing import Any

from discord import Interaction, SelectOption, app_commands, ui
from discord.ext.commands import Cog

from bot.app.players import Players
from bot.app.views.board_view import board_view
from bot.cogs.board.board_card import styled_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.history import Game
from bot.game.rules import Variant
from bot.game.variants import new_setup
from bot.records import Pad, Preferences, Style
from renderers.view import Theme

# For each field of Preferences: its name, and each value's label and explanation.
_MENUS: dict[str, tuple[str, dict[Any, tuple[str, str]]]] = {
    "style": (
        "Board",
        {
            Style.IMAGE: ("picture", "With alt text"),
            Style.TEXT: ("text grid", "Loads fastest"),
            Style.SPOKEN: ("for a screen reader", "Row by row, naming each cell"),
        },
    ),
    "theme": (
        "Theme",
        {
            Theme.DARK: ("dark", "Pale tiles on navy"),
            Theme.LIGHT: ("light", "For a bright screen"),
            Theme.CONTRAST: ("high contrast", "The strongest colours"),
        },
    ),
    "one_column": (
        "Long boards",
        {False: ("two columns", "Up to 33 rows a page"), True: ("one column", "14 rows a page: easier on a phone")},
    ),
    "pad": (
        "Tap pad",
        {
            Pad.PRIVATE: ("on private boards", "The daily and duels open with it"),
            Pad.ALWAYS: ("always", "Every new game opens it too"),
            Pad.NEVER: ("only when I ask", "Tap to play opens it"),
        },
    ),
}


class PlayerSettings(Cog):
    def __init__(self, players: Players) -> None:
        self._players = players

    @app_commands.command(description="Picture or text, theme, columns, and the tap pad")
    async def settings(self, interaction: Interaction) -> None:
        reply = Reply.of(interaction)
        preferences = (await self._players.profile(reply.actor)).preferences
        await reply.send(await _card(preferences, "They apply to your boards everywhere."), private=True)

    @control("setting")
    async def choose(self, reply: Reply, field: str) -> None:
        name, choices = _MENUS[field]
        value = {str(choice): choice for choice in choices}[reply.values[0]]
        await self._players.change(reply.actor, **{field: value})
        preferences = (await self._players.profile(reply.actor)).preferences
        await reply.update(await _card(preferences, f"Saved. {name}: {choices[value][0]}."))


async def _card(preferences: Preferences, said: str) -> Card:
    sample = board_view(Game.start(new_setup(Variant.MATCH, seed=1)), preferences, occasion="Sample")
    menus = [[_menu(field, getattr(preferences, field))] for field in _MENUS]
    return replace(await styled_card(sample, preferences.style, f"**Your settings**\n{said}", []), rows=menus)


def _menu(field: str, current: object) -> ui.Select[Any]:
    name, choices = _MENUS[field]
    options = [
        SelectOption(label=f"{name}: {label}", value=str(value), description=about, default=value == current)
        for value, (label, about) in choices.items()
    ]
    return ui.Select(custom_id=control_id("setting", field), placeholder=name, options=options)
