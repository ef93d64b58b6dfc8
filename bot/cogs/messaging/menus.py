"""The menus that several features share: a reminder's hour, and the language of a player or a server."""

from typing import Any

from discord import SelectOption, ui

from bot.app.competition.reminders import ReminderChoice
from bot.app.languages import require_available
from bot.app.present.reminder_words import reminder_offer, reminder_option
from translation import _, languages, own_name

_OFF = "off"
_AUTOMATIC = "auto"


def reminder_menu(custom_id: str, choice: ReminderChoice) -> ui.Select[Any]:
    off = SelectOption(label=reminder_option(None), value=_OFF, default=choice.hour is None)
    about = reminder_offer(choice.zone_name)
    hours = [
        SelectOption(
            label=reminder_option(hour),
            value=str(hour),
            description=about[:100],
            default=hour == choice.hour,
        )
        for hour in range(24)
    ]
    return ui.Select(custom_id=custom_id, placeholder=_("Daily reminder"), options=[off, *hours])


def read_reminder(value: str) -> int | None:
    """Returns the hour that was chosen in a `reminder_menu`, or None for off."""
    return None if value == _OFF else int(value)


def language_menu(custom_id: str, chosen: str | None, *, automatic: str) -> ui.Select[Any]:
    """Lists each language under its own name, after the choice of none, which `automatic` explains."""
    options = [SelectOption(label=_language_label(None), value=_AUTOMATIC, description=automatic)]
    options += [SelectOption(label=_language_label(language), value=language) for language in languages()]
    for option in options:
        option.default = option.value == (chosen if chosen in languages() else _AUTOMATIC)
        option.emoji = "🌐"  # marks the menu for someone who cannot read the rest
    return ui.Select(custom_id=custom_id, placeholder=_("Language"), options=options)


def _language_label(language: str | None) -> str:
    return _("Language: {language}", language=own_name(language)) if language else _("Language: automatic")


def language_chosen(value: str) -> str | None:
    """Reads the menu's value. None leaves the language to Discord."""
    language = None if value == _AUTOMATIC else value
    require_available(language)
    return language
