"""Dates, and when they begin and end. As in `datetime`, a zone of None is this computer's own."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import TypeAlias

from bot.game.errors import Refusal
from translation import Typed, dates_meant, day_and_month, later

Day: TypeAlias = int  # as `date.toordinal()` counts

FIRST_DAY = date(2026, 1, 1).toordinal()  # Daily #1
_EARLIEST_ZONE, _LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


def day_at(moment: float, zone: tzinfo | None = UTC) -> Day:
    return datetime.fromtimestamp(moment, zone).toordinal()


def end_of(day: Day, zone: tzinfo | None) -> float:
    """Returns the first moment of the next date."""
    return at_hour(day + 1, 0, zone)


def at_hour(day: Day, hour: int, zone: tzinfo | None) -> float:
    """Returns when an hour first begins. For one that a clock change skips, that is the moment of the change."""
    return datetime.combine(date.fromordinal(day), time(hour), zone).timestamp()


def end_everywhere(day: Day) -> float:
    return end_of(day, _LATEST_ZONE)


def live_days(moment: float) -> range:
    """Returns the two or three dates that are today somewhere."""
    return range(day_at(moment, _LATEST_ZONE), day_at(moment, _EARLIEST_ZONE) + 1)


def weekday(day: Day) -> int:
    """Returns 0 for a Monday, and 6 for a Sunday."""
    return date.fromordinal(day).weekday()


def week_of(day: Day) -> range:
    monday = day - weekday(day)
    return range(monday, monday + 7)


def month_until(day: Day) -> range:
    return range(day - date.fromordinal(day).day + 1, day + 1)


def number_of(day: Day) -> int:
    return day - FIRST_DAY + 1


def iso(day: Day) -> str:
    return date.fromordinal(day).isoformat()


def spelt(day: Day) -> str:
    """Formats a date, such as "25 December"."""
    return day_and_month(date.fromordinal(day))


def read_day(text: str, today: Day) -> Day:
    """Reads a daily's number, a word such as "yesterday", or a date as the player's language writes it."""
    if number := re.fullmatch(r"[#№]? ?(\d{1,5})", text.strip()):
        return FIRST_DAY + int(number[1]) - 1
    match dates_meant(text, date.fromordinal(today)):
        case [only]:
            return only.toordinal()
        case [first, *_, last]:
            values = {"one": day_and_month(first), "other": day_and_month(last), "example": Typed(last.isoformat())}
            raise Refusal(later("That could be {one} or {other}. Write the year first, like {example}.", **values))
    example = Typed(iso(today - 2))
    raise Refusal(later("I can't read that date. Write it like {example}, or as a daily's number.", example=example))
