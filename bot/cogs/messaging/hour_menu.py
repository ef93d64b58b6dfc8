"""The menu of the hours at which a player can be reminded."""

from typing import Any

from discord import SelectOption, ui

from bot.app.competition.reminders import ReminderChoice
from bot.app.views.reminder_words import reminder_offer, reminder_option
from translation import _

OFF = "off"


def reminder_menu(custom_id: str, choice: ReminderChoice) -> ui.Select[Any]:
    off = SelectOption(label=reminder_option(None), value=OFF, default=choice.hour is None)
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
    return None if value == OFF else int(value)
