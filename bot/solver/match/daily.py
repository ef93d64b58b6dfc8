"""Choosing a day's sheet: one that is proved clearable and sits on that weekday's rung of the ladder."""

from itertools import count
from math import sqrt
from typing import NamedTuple

from bot.game.advice import Par
from bot.game.number_match import MATCH
from bot.game.registry import new_setup
from bot.game.rules import Setup
from bot.solver.budget import Budget
from bot.solver.ladder import candidate_seed, share_of
from bot.solver.match.lines import any_line, best_line
from bot.solver.match.par import PLAYOUTS, RUNG_ADDS, RUNG_SHARES, difficulty, par_of, playouts
from bot.solver.match.sheet import SheetStep

_LINE_NODES = 3000  # not seconds, so that a busy machine passes over the same sheets as an idle one
_LOOK_EVERY = 20  # playouts


class _Candidate(NamedTuple):
    miss: float  # how far its share lies from the rung
    setup: Setup
    steps: list[SheetStep]
    share: float


def find_daily_sheet(seed: int, weekday: int, budget: Budget) -> tuple[Setup, Par]:
    choosing = budget.share(0.6)
    nearest = None
    for number in count():
        setup = new_setup(MATCH, seed=candidate_seed(seed, number), one_sheet=True)
        candidate = _rated(setup, weekday, choosing)
        if candidate and (nearest is None or candidate.miss < nearest.miss):
            nearest = candidate
        if nearest and (not nearest.miss or choosing.spent):
            break
    assert nearest
    best = best_line(nearest.setup.digits, nearest.steps, budget)
    return nearest.setup, par_of(nearest.setup, 1, best, nearest.share)


def _rated(setup: Setup, weekday: int, budget: Budget) -> _Candidate | None:
    """Rates a sheet. Returns None unless it is proved to need just the rung's adds: an odd sum needs one."""
    adds = RUNG_ADDS[weekday]
    if sum(setup.digits) % 2 != adds:
        return None
    found = any_line(setup.digits, adds, Budget(_LINE_NODES, count().__next__))
    if not found.clears:
        return None
    high, low = RUNG_SHARES[weekday : weekday + 2]
    results: list[bool] = []
    for cleared in playouts(setup.digits, adds, budget):
        results.append(cleared)
        if len(results) % _LOOK_EVERY == 0 and _is_outside(results, low, high):
            break
    share = share_of(results)
    doubt = 0 if len(results) == PLAYOUTS else 1 / (1 + len(results))
    return _Candidate(abs(difficulty(share) - 1 - weekday) + doubt, setup, found.steps, share)


def _is_outside(results: list[bool], low: float, high: float) -> bool:
    """Says whether the share is so far from the rung that more playouts are unlikely to bring it back."""
    share = share_of(results)
    edge = min(max(share, low), high)
    return abs(share - edge) > sqrt(edge * (1 - edge) / len(results))
