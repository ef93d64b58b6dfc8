"""Streaks of cleared dailies. One missed day in each week, Monday to Sunday, is forgiven but not counted."""

from collections.abc import Collection
from typing import NamedTuple

from bot.contest.days import Day, week_of


class Streak(NamedTuple):
    length: int = 0  # of the latest
    best: int = 0
    last_chance: Day = 0  # the latest ends unless a day up to this one is cleared

    def on(self, today: Day) -> int:
        return self.length if today <= self.last_chance else 0


def streak_of(cleared: Collection[Day]) -> Streak:
    length = best = last_chance = previous = 0
    forgiven: range | None = None  # the last week in which this streak missed a day
    for day in sorted(set(cleared)):
        if day > last_chance:
            length, forgiven = 0, None
        elif day > previous + 1:
            forgiven = week_of(day - 1)
        length, previous = length + 1, day
        best, last_chance = max(best, length), _first_unforgivable(day + 1, forgiven)
    return Streak(length, best, last_chance)


def _first_unforgivable(day: Day, forgiven: range | None) -> Day:
    """Returns the day on which a streak ends if every day from this one on is missed."""
    while week_of(day) != forgiven:
        day, forgiven = day + 1, week_of(day)
    return day
