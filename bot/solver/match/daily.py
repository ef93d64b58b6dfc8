"""Choosing a day's sheet: one that is proved clearable and sits on that weekday's rung of the ladder.

A sheet's rung is set by the adds that it needs, and by the share of random games that clear with no more than those.
"""

from itertools import count
from math import sqrt
from random import Random
from typing import NamedTuple

from bot.game.advice import Par
from bot.game.board import Board
from bot.game.number_match import MATCH
from bot.game.registry import new_setup
from bot.game.rules import Setup
from bot.solver.budget import Budget
from bot.solver.interface import candidate_seed
from bot.solver.match.lines import any_line, best_line
from bot.solver.match.par import par_of
from bot.solver.match.random_games import random_games
from bot.solver.match.sheet import SheetStep

RUNG_ADDS = (1, 1, 1, 0, 0, 0, 0)  # Monday to Sunday
RUNG_SHARES = (1.0, 0.55, 0.42, 0.2, 0.05, 0.02, 0.005, 0.0)  # each day's share lies between two neighbours

_GAMES = 2000
_LINE_NODES = 3000  # not seconds, so that a busy machine passes over the same sheets as an idle one
_LOOK_EVERY = 20  # games


class _Candidate(NamedTuple):
    miss: float  # how far its share lies from the rung
    setup: Setup
    steps: list[SheetStep]


def find_daily_sheet(seed: int, weekday: int, budget: Budget) -> tuple[Setup, Par]:
    """Returns the first sheet of a seeded series that is on the weekday's rung, or the nearest if time runs out."""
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
    return nearest.setup, par_of(nearest.setup, 1, best_line(nearest.setup.digits, nearest.steps, budget))


def rung_of(share: float) -> int:
    """Returns the weekday, from 0 for Monday, on whose rung a share lies."""
    return sum(share < edge for edge in RUNG_SHARES[1:-1])


def _rated(setup: Setup, weekday: int, budget: Budget) -> _Candidate | None:
    """Rates a sheet. Returns None unless it is proved to need just the rung's adds: an odd sum needs one."""
    adds = RUNG_ADDS[weekday]
    if sum(setup.digits) % 2 != adds:
        return None
    found = any_line(setup.digits, adds, Budget(_LINE_NODES, count().__next__))
    if not found.clears:
        return None
    games = random_games(Board.of(setup.digits), adds, Random(1))
    played = cleared = 0
    while played < _GAMES and not budget.spent:
        played += 1
        cleared += next(games) is not None
        if played % _LOOK_EVERY == 0 and _is_outside(cleared / played, played, weekday):
            break
    doubt = 0 if played == _GAMES else 1 / (1 + played)
    return _Candidate(abs(rung_of(cleared / max(played, 1)) - weekday) + doubt, setup, found.steps)


def _is_outside(share: float, played: int, weekday: int) -> bool:
    """Says whether the share is so far from the rung that more games are unlikely to bring it back."""
    high, low = RUNG_SHARES[weekday : weekday + 2]
    edge = min(max(share, low), high)
    return abs(share - edge) > sqrt(edge * (1 - edge) / played)
