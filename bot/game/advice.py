"""What the solver has to say about a position or a sheet. Plain data, so that a saved game can hold it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.actions import Cell, Play
from bot.game.rules import Position


class Verdict(StrEnum):
    CLEAR = "clear"
    ADD_FIRST = "add_first"
    DEAD = "dead"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Plan:
    """A line that clears the sheet from `start`. Kept between hints, so a promised clear is never lost again."""

    start: Position
    line: tuple[Play, ...]


class Trap(NamedTuple):
    """An easy move to see, which would lose a clear that needs no Add."""

    cells: tuple[Cell, ...]
    stranded: tuple[Cell, ...]  # no play could cross these after it; there may be no such digit, or none was found


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint: the next play, and whether the sheet can still be cleared."""

    verdict: Verdict
    play: Play | None  # a Match names every cell; None when nothing can be played
    adds: int | None = None  # how many more the clear that was found needs
    score: int | None = None  # Doodle Digits: the final score of that clear
    undos: int | None = None  # when dead: this many bring back a clear
    plan: Plan | None = None
    trap: Trap | None = None


@dataclass(frozen=True, slots=True)
class Par:
    """The best line known for a sheet: fewest adds then fewest moves, or in Doodle Digits the lowest score."""

    line: tuple[Play, ...]
    adds: int
    moves: int
    score: int
    proved: bool
