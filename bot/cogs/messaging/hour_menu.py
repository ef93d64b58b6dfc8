"""Menus of the hours of a day."""

from typing import Any

from discord import SelectOption, ui

from bot.app.competition.reminders import Choice
from translation import _

OFF = "off"


def clock_time(hour: int) -> str:
    return f"{hour:02}:00"


def reminder_menu(custom_id: str, choice: Choice) -> ui.Select[Any]:
    off = SelectOption(label=_("Daily reminder: off"), value=OFF, default=choice.hour is None)
    about = _("A DM if you have not played. Time zone: {zone}", zone=choice.zone_name.replace("_", " "))
    hours = [
        SelectOption(
            label=_("Daily reminder: {time}", time=clock_time(hour)),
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


def reminder_saved(choice: Choice) -> str:
    if choice.hour is None:
        return _("Reminders are off.")
    return _(
        "I'll send you one DM at {time} ({zone}) on days when you have not played. Your DMs must be open to me.",
        time=clock_time(choice.hour),
        zone=choice.zone_name.replace("_", " "),
    )
