"""Choosing a day's field: a Modern start at Advanced, with a line that clears it, as hard as its weekday."""

from itertools import count

from bot.game.advice import Par
from bot.game.rules import Level, Setup, Variant
from bot.game.variants import new_setup
from bot.solver.budget import Budget
from bot.solver.doodle.par import find_par
from bot.solver.ladder import candidate_seed

_CANDIDATE_SECONDS = 1.0
_UNPROVED_MISS = 3  # rungs: a start that resists proof can take far longer than five minutes to play


def find_daily_field(seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """Picks a field on that weekday's rung (0 is Monday), or the nearest found in the time."""
    budget, found = Budget(seconds), list[tuple[Setup, Par]]()

    def miss(candidate: tuple[Setup, Par]) -> int:
        par = candidate[1]
        return abs(par.difficulty - 1 - weekday) + (0 if par.proved else _UNPROVED_MISS)

    for number in count():
        setup = new_setup(Variant.MODERN, Level.ADVANCED, seed=candidate_seed(seed, number))
        if par := find_par(setup, min(seconds, _CANDIDATE_SECONDS)):
            found.append((setup, par))
        if found and (budget.spent or not miss(found[-1])):
            break
    return min(found, key=miss)
