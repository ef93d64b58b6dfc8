"""Why a clear, or the par, is out of reach from a position. Each reason is a proved fact, as plain data."""

from dataclasses import dataclass

from bot.game.actions import Cell


@dataclass(frozen=True, slots=True)
class OddSum:
    """Every move takes an even sum, so these digits cannot be cleared without an Add."""

    total: int


@dataclass(frozen=True, slots=True)
class NoPartner:
    """No other live digit equals this one, and no set of them makes 10 with it."""

    cell: Cell
    digit: int


@dataclass(frozen=True, slots=True)
class NoSplit:
    """Wherever they stood, the live digits could not all be grouped into equal pairs and tens."""


@dataclass(frozen=True, slots=True)
class Stuck:
    """No move and no add is left."""


@dataclass(frozen=True, slots=True)
class AddSpent:
    """The play was one Add more than par takes."""

    par_adds: int


@dataclass(frozen=True, slots=True)
class AddNeeded:
    """Every clear from here takes more adds than par."""


@dataclass(frozen=True, slots=True)
class MoreMoves:
    """The sheet still clears within par's adds, but takes at least `least` moves in all."""

    least: int
    par_moves: int


@dataclass(frozen=True, slots=True)
class HigherScore:
    """No clear from here ends with a score under `least`."""

    least: int
    par_score: int


@dataclass(frozen=True, slots=True)
class FieldFull:
    """The Add took the field past its limit."""

    limit: int


Reason = OddSum | NoPartner | NoSplit | Stuck | AddSpent | AddNeeded | MoreMoves | HigherScore | FieldFull
