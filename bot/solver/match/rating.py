"""How hard a sheet is: the share of random playouts that clear it within the par's adds."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.ladder import rung_of
from bot.solver.match.sheet import Sheet

PLAYOUTS = 2000
RUNG_ADDS = (1, 1, 1, 0, 0, 0, 0)  # Monday to Sunday
RUNG_SHARES = (1.0, 0.55, 0.42, 0.2, 0.05, 0.02, 0.005, 0.0)  # each day's share lies between two neighbours


def playouts(cells: bytes, adds: int, budget: Budget) -> Iterator[bool]:
    """Yields whether each random game clears, adding only when stuck, until the budget or `PLAYOUTS` ends."""
    with suppress(OutOfTimeError):
        sheet, chance = Sheet(cells), Random(1)
        for _ in range(PLAYOUTS):
            yield _clears(sheet, adds, chance, budget)


def _clears(sheet: Sheet, adds: int, chance: Random, budget: Budget) -> bool:
    live = sheet.full
    while live:
        budget.check()
        if moves := sorted(sheet.moves(live)):
            live ^= moves[int(chance.random() * len(moves))]
        else:
            return adds > 0 and _clears(sheet.after_add(live), adds - 1, chance, budget)
    return True


def difficulty(share: float) -> int:
    return rung_of(share, RUNG_SHARES[1:-1])
