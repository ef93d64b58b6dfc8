"""The words with which a player chooses their daily reminder."""

from translation import _


def clock_time(hour: int) -> str:
    return f"{hour:02}:00"


def reminder_option(hour: int | None) -> str:
    if hour is None:
        # Translators: At most 100 characters.
        return _("Daily reminder: off")
    # Translators: At most 100 characters.
    return _("Daily reminder: {time}", time=clock_time(hour))


def reminder_offer(zone_name: str) -> str:
    return _("A DM if you have not played. Time zone: {zone}", zone=zone_name.replace("_", " "))


def reminder_saved(hour: int | None, zone_name: str) -> str:
    if hour is None:
        return _("Reminders are off.")
    return _(
        "I'll send you one DM at {time} ({zone}) on days when you have not played. Your DMs must be open to me.",
        time=clock_time(hour),
        zone=zone_name.replace("_", " "),
    )
