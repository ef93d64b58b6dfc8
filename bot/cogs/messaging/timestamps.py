"""Moments that Discord formats for each reader, in their own language and time zone."""

from datetime import UTC, datetime

from discord.utils import format_dt


def relative_time(moment: float) -> str:
    """Returns a moment that reads like "in 2 hours"."""
    return format_dt(datetime.fromtimestamp(moment, UTC), "R")


def date_and_time(moment: float) -> str:
    """Returns a moment that reads like "8 March 2027 12:00"."""
    return format_dt(datetime.fromtimestamp(moment, UTC), "f")
