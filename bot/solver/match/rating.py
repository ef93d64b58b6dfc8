"""How hard a sheet is: the share of random playouts that clear it within the par's adds."""

from collections.abc import Iterator
from random import Random

from bot.solver.budget import Budget
from bot.solver.match.sheet import Sheet

PLAYOUTS = 2000
RUNG_ADDS = (1, 1, 1, 0, 0, 0, 0)  # Monday to Sunday
RUNG_SHARES = (1.0, 0.55, 0.42, 0.2, 0.05, 0.02, 0.005, 0.0)  # each day's share lies between two neighbours


def playouts(cells: bytes, adds: int, budget: Budget) -> Iterator[bool]:
    """Whether each random game clears, adding only when stuck. Ends with the budget, or after `PLAYOUTS`."""
    first, chance = Sheet(cells), Random(1).random
    for _ in range(PLAYOUTS):
        sheet, live, adds_left = first, first.full, adds
        while live:
            if budget.spent:
                return
            if moves := sorted(sheet.moves(live)):
                live ^= moves[int(chance() * len(moves))]
            elif adds_left:
                sheet = sheet.after_add(live)
                live, adds_left = sheet.full, adds_left - 1
            else:
                break
        yield not live


def share_of(results: list[bool]) -> float:
    return sum(results) / len(results) if results else 0.0


def difficulty(share: float) -> int:
    """1 (Monday) to 7 (Sunday)."""
    return 1 + sum(share < edge for edge in RUNG_SHARES[1:-1])
