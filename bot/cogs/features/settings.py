"""`/settings`: how a player likes their boards, with a sample that shows each change."""

from typing import Any

from discord import Interaction, SelectOption, app_commands, ui
from discord.ext.commands import Cog

from bot.app.competition.reminders import Reminders
from bot.app.players import Players
from bot.app.present.board_view import board_view
from bot.app.present.reminder_words import reminder_saved
from bot.cogs.board.panel_card import styled_card
from bot.cogs.messaging.cards import Card, Rows
from bot.cogs.messaging.menus import language_chosen, language_menu, read_reminder, reminder_menu
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.history import Game
from bot.game.registry import default_game, new_setup
from bot.records import Actor, Pad, Style
from renderers.view import Theme
from translation import Sentence, _, language_for, later, speaking

# For each field of Preferences: its name, and each value's label and explanation.
_MENUS: dict[str, tuple[Sentence, dict[Any, tuple[Sentence, Sentence]]]] = {
    "style": (
        later("Board"),
        {
            Style.IMAGE: (later("picture"), later("With alt text")),
            Style.TEXT: (later("text grid"), later("Loads fastest")),
            Style.SPOKEN: (later("for a screen reader"), later("Row by row, naming each cell")),
        },
    ),
    "theme": (
        later("Theme"),
        {
            Theme.DARK: (later("dark"), later("Pale tiles on navy")),
            Theme.LIGHT: (later("light"), later("For a bright screen")),
            Theme.CONTRAST: (later("high contrast"), later("The strongest colours")),
        },
    ),
    "one_column": (
        later("Long boards"),
        {
            False: (later("two columns"), later("Up to 33 rows a page")),
            True: (later("one column"), later("14 rows a page: easier on a phone")),
        },
    ),
    "pad": (
        later("Digit buttons"),
        {
            Pad.PRIVATE: (later("on private boards"), later("The daily and duels open with them")),
            Pad.ALWAYS: (later("always"), later("Every new game opens them too")),
            Pad.NEVER: (later("only when I ask"), later("Tap to play opens them")),
        },
    ),
    "quick_tap": (
        # Translators: a setting's name: one tap plays a digit that has only one match.
        later("Quick tap"),
        {
            False: (later("off"), later("Tap both ends of a move")),
            True: (later("on"), later("A digit with only one match plays it at once")),
        },
    ),
}


class PlayerSettings(Cog):
    def __init__(self, players: Players, reminders: Reminders) -> None:
        self._players = players
        self._reminders = reminders

    @app_commands.command(description="Language, picture or text, theme, digit buttons and daily reminder")
    async def settings(self, interaction: Interaction) -> None:
        reply = Reply.of(interaction)
        await reply.send(await self._card(reply.actor, _("They apply to your boards everywhere.")), private=True)

    @control("setting")
    async def choose(self, reply: Reply, field: str) -> None:
        if field == "language":
            await self._choose_language(reply)
        elif field == "reminder":
            await self._choose_reminder(reply)
        else:
            await self._choose_preference(reply, field)

    async def _choose_preference(self, reply: Reply, field: str) -> None:
        name, choices = _MENUS[field]
        value = {str(choice): choice for choice in choices}[reply.values[0]]
        await self._players.change(reply.actor, **{field: value})
        saved = _("Saved. {setting}: {choice}.", setting=name, choice=choices[value][0])
        await reply.update(await self._card(reply.actor, saved))

    async def _choose_language(self, reply: Reply) -> None:
        language = language_chosen(reply.values[0])
        await self._players.change(reply.actor, language=language)
        with speaking(language_for(language, reply.actor.locale)):
            saved = _("Saved. Public messages stay in the server's language.")
            await reply.update(await self._card(reply.actor, saved))

    async def _choose_reminder(self, reply: Reply) -> None:
        await self._reminders.choose(reply.actor, read_reminder(reply.values[0]))
        choice = await self._reminders.choice_of(reply.actor)
        saved = reminder_saved(choice.hour, choice.zone_name)
        await reply.update(await self._card(reply.actor, saved))

    async def _card(self, actor: Actor, notice: str) -> Card:
        preferences = (await self._players.profile(actor)).preferences
        game = Game.start(new_setup(default_game().default_variant, seed=1))
        # Translators: names the board that shows what a setting does.
        sample = board_view(game, preferences, subtitle=_("Sample"))
        menus: Rows = [[_menu(field, getattr(preferences, field))] for field in _MENUS]
        automatic = _("The same as your Discord")
        menus.append([language_menu(control_id("setting", "language"), preferences.language, automatic=automatic)])
        menus.append([reminder_menu(control_id("setting", "reminder"), await self._reminders.choice_of(actor))])
        heading = _("Your settings")
        return styled_card(sample, preferences.style, f"**{heading}**\n{notice}", menus)


def _menu(field: str, current: object) -> ui.Select[Any]:
    name, choices = _MENUS[field]
    if current is None:  # never chosen
        current = next(iter(choices))
    options = [
        SelectOption(
            # Translators: such as "Theme: dark".
            label=_("{setting}: {choice}", setting=name, choice=label),
            value=str(value),
            description=str(about),
            default=value == current,
        )
        for value, (label, about) in choices.items()
    ]
    return ui.Select(custom_id=control_id("setting", field), placeholder=str(name), options=options)
