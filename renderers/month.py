"""A month of one player's dailies, as plain data."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from renderers.view import Theme


class DayState(StrEnum):
    TO_COME = auto()
    NOT_PLAYED = auto()
    UNFINISHED = auto()
    NOT_CLEARED = auto()
    CLEARED = auto()


@dataclass(frozen=True, slots=True)
class MonthDay:
    date: date
    state: DayState
    stars: int = 0
    is_best: bool = False
    is_today: bool = False


@dataclass(frozen=True, slots=True)
class MonthView:
    title: str
    subtitle: str
    days: tuple[MonthDay, ...]  # from the first of the month to the last
    theme: Theme = Theme.DARK

    @property
    def weeks(self) -> list[list[MonthDay | None]]:
        """The rows of the grid. They start on Monday, as the tables' weeks do."""
        first = self.days[0].date
        weeks = Calendar().monthdayscalendar(first.year, first.month)
        return [[self.days[number - 1] if number else None for number in week] for week in weeks]
