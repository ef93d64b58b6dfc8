"""Par for a Number Match sheet, and how hard it is: the share of random playouts that clear within the par's adds."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from bot.game.advice import Par
from bot.game.registry import rules_for
from bot.game.rules import Setup
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.ladder import rung_of, share_of
from bot.solver.match.lines import BestLine, any_line, best_line
from bot.solver.match.sheet import ADD, Sheet, to_plays

PLAYOUTS = 2000
RUNG_ADDS = (1, 1, 1, 0, 0, 0, 0)  # Monday to Sunday
RUNG_SHARES = (1.0, 0.55, 0.42, 0.2, 0.05, 0.02, 0.005, 0.0)  # each day's share lies between two neighbours


def find_par(setup: Setup, stage: int, budget: Budget) -> Par | None:
    start = rules_for(setup).sheet(stage)
    cells = start.board.digits
    found = any_line(cells, start.adds_left or 0, budget)
    if not found.clears:
        return None
    best = best_line(cells, found.steps, budget.share(0.75))
    return par_of(setup, stage, best, share_of(list(playouts(cells, best.steps.count(ADD), budget))))


def par_of(setup: Setup, stage: int, best: BestLine, share: float) -> Par:
    rules = rules_for(setup)
    start = rules.sheet(stage)
    line, adds = to_plays(start.board, best.steps), best.steps.count(ADD)
    score = sum(effect.points for _, effect in rules.follow(start, line))
    return Par(line, adds, len(line) - adds, score, best.proved, share, difficulty(share))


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
