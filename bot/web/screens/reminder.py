"""The choice of a daily reminder, which Discord then delivers."""

from bot.app.competition.reminders import ReminderChoice
from bot.app.present.reminder_words import reminder_offer, reminder_option, reminder_saved
from bot.web.screens.blocks import Json, button, panel, select, text
from translation import _


def reminder_panel(choice: ReminderChoice) -> Json:
    hours = [
        button(reminder_option(hour), {"type": "remind_at", "hour": hour}, chosen=hour == choice.hour)
        for hour in (None, *range(24))
    ]
    said = reminder_offer(choice.zone_name) if choice.hour is None else reminder_saved(choice.hour, choice.zone_name)
    return panel(_("Daily reminder"), [text(said), select(_("Remind me"), hours)])
