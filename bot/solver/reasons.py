"""Why some digits cannot be cleared without an Add. Each reason is a proved fact, as plain data."""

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
