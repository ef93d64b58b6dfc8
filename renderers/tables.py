"""Frozen descriptions of the result cards: tables and a player's record."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from renderers.view import NO_CAPTION, Caption, Stat, Theme
from translation import _, later


class Stars(NamedTuple):
    earned: int
    is_best: bool = False  # the best possible, which adds a cup

    def __str__(self) -> str:
        return "⭐" * self.earned + "🏆" * self.is_best


Cell = str | Stars


class Column(NamedTuple):
    heading: str
    numeric: bool = False  # set to the right
    strong: bool = False  # in bold: the figure that decides the ranking


@dataclass(frozen=True, slots=True)
class TableRow:
    rank: int | None  # None for a player who is not ranked
    name: str
    username: str = ""  # drawn when the font cannot draw the name
    cells: tuple[Cell, ...] = ()  # one for each column
    you: bool = False
    apart: bool = False  # rows were left out above this one; a jump in rank before the asker's row says so too
    user_id: int = 0  # on a leaderboard, for a mention where the name may not be shown


@dataclass(frozen=True, slots=True)
class TableView:
    """A ranking: up to ten rows and the asker's. Rank and name come first, and are not among the `columns`."""

    title: str
    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    columns: tuple[Column, ...] = ()
    rows: tuple[TableRow, ...] = ()
    footer_left: Caption = NO_CAPTION  # such as Caption("/daily", note="to play", tone=Tone.HINT)
    footer_right: str = ""
    empty: str = field(default_factory=lambda: _("No results yet."))
    theme: Theme = Theme.DARK

    def follows_gap(self, index: int) -> bool:
        """Says whether rows were left out between this row and the one above it."""
        if index == 0:
            return False
        row, above = self.rows[index], self.rows[index - 1]
        if row.apart or not row.you or row.rank is None or above.rank is None:
            return row.apart
        # Players who tie share a rank, and the next rank skips as many.
        return row.rank > above.rank + sum(other.rank == above.rank for other in self.rows[:index])


class DayResult(StrEnum):
    CLEARED = "cleared"
    NOT_CLEARED = "not cleared"
    MISSED = "missed"

    @property
    def label(self) -> str:
        return str(_DAY_RESULTS[self])


_DAY_RESULTS = {
    DayResult.CLEARED: later("cleared"),
    DayResult.NOT_CLEARED: later("not cleared"),
    # Translators: the player did not play that day's daily.
    DayResult.MISSED: later("missed"),
}


class Day(NamedTuple):
    label: str  # short, such as "25" or "Fri"
    result: DayResult
    number: int = 0  # of a clear
    best: int | None = None  # the best possible number
    stars: Stars = Stars(0)


@dataclass(frozen=True, slots=True)
class StatsView:
    """A player's record, under their name."""

    name: str
    username: str = ""
    subtitle: str = ""
    stats: tuple[Stat, ...] = ()  # up to twenty, in boxes
    days: tuple[Day, ...] = ()  # oldest first; the last fourteen are drawn
    chart_title: str = field(default_factory=lambda: _("Recent dailies"))
    empty: str = field(default_factory=lambda: _("No dailies finished yet."))
    theme: Theme = Theme.DARK
