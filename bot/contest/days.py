"""Dates, and when they begin and end."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import TypeAlias

from bot.game.errors import Refusal

Day: TypeAlias = int  # as `date.toordinal()` counts

FIRST_DAY = date(2026, 1, 1).toordinal()  # Daily #1
_EARLIEST_ZONE, _LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


def day_at(moment: float, zone: tzinfo = UTC) -> Day:
    return datetime.fromtimestamp(moment, zone).toordinal()


def end_of(day: Day, zone: tzinfo) -> float:
    """Where a clock change skips or repeats midnight, the first moment of the next date."""
    return datetime.combine(date.fromordinal(day + 1), time.min, zone).timestamp()


def end_everywhere(day: Day) -> float:
    return end_of(day, _LATEST_ZONE)


def live_days(moment: float) -> range:
    """The two or three dates that are today somewhere."""
    return range(day_at(moment, _LATEST_ZONE), day_at(moment, _EARLIEST_ZONE) + 1)


def weekday(day: Day) -> int:
    """Monday is 0."""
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
    """Such as "25 December"."""
    return f"{date.fromordinal(day).day} {date.fromordinal(day):%B}"


def read_day(text: str, today: Day) -> Day:
    word = text.strip().lower()
    if word in ("today", "yesterday"):
        return today - (word == "yesterday")
    if number := re.fullmatch(r"#?([0-9]{1,5})", word):
        return FIRST_DAY + int(number[1]) - 1
    try:
        year, month, day = map(int, re.split(r"[-/. ]+", word))
        if year < 1000:
            raise ValueError(word)
        return date(year, month, day).toordinal()
    except (ValueError, OverflowError):
        raise Refusal(f"I can't read that date. Write it like `{iso(today - 2)}`, or as a daily's number.") from None
