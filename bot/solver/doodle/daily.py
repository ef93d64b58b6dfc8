"""Choosing a day's field: a Modern start at Advanced, with a line that clears it, as hard as its weekday."""

from itertools import count
from random import Random

from bot.game.advice import Par
from bot.game.board import WIDTH, Board
from bot.game.doodle_digits import MODERN
from bot.game.registry import new_setup
from bot.game.rules import Level, Setup
from bot.solver.budget import Budget
from bot.solver.doodle.field import Field, indexes
from bot.solver.doodle.par import find_par
from bot.solver.ladder import candidate_seed

PLAIN_SHARES = (0.85, 0.75, 0.65)  # of plain games that must clear, on Monday, Tuesday and Wednesday
_PLAIN_GAMES = 60
_MOST_FAILURES_AHEAD = 2  # of the clears so far; it spares most starts all but three games
_CHOOSING_SHARE = 0.8  # of the time
_CANDIDATE_SECONDS = 1.0
_UNPROVED_MISS = 3  # rungs: a start that resists proof can take far longer than five minutes to play

MOST_ROWS = 15
_MOST_ADDS = 12  # a field can also stay short for ever, as rows vanish


def find_daily_field(seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """Picks a field for that weekday (0 is Monday), or the nearest found in the time."""
    budget, candidate_seconds = Budget(seconds), min(seconds, _CANDIDATE_SECONDS)
    if weekday < len(PLAIN_SHARES):
        setup = _forgiving_start(seed, PLAIN_SHARES[weekday], budget.share(_CHOOSING_SHARE))
        if par := find_par(setup, Budget(candidate_seconds)):
            return setup, par
    return _on_rung(seed, weekday, budget, candidate_seconds)


def _candidate(seed: int, number: int) -> Setup:
    return new_setup(MODERN, Level.ADVANCED, seed=candidate_seed(seed, number))


def _forgiving_start(seed: int, share: float, budget: Budget) -> Setup:
    """Returns the first start that plain play clears so often, or else the one that it cleared most."""
    best, most_clears = _candidate(seed, 0), 0
    for number in count():
        setup = _candidate(seed, number)
        if (clears := _plain_clears(setup)) > most_clears:
            best, most_clears = setup, clears
        if most_clears >= share * _PLAIN_GAMES or budget.spent:
            break
    return best


def _plain_clears(setup: Setup) -> int:
    """Counts the clears in `_PLAIN_GAMES` games, and gives up early on a start that mostly fails."""
    chance = Random(1)
    clears = failures = 0
    while clears + failures < _PLAIN_GAMES and failures <= clears + _MOST_FAILURES_AHEAD:
        if clears_plainly(setup, chance):
            clears += 1
        else:
            failures += 1
    return clears


def _on_rung(seed: int, weekday: int, budget: Budget, candidate_seconds: float) -> tuple[Setup, Par]:
    found: list[tuple[Setup, Par]] = []

    def miss(candidate: tuple[Setup, Par]) -> int:
        par = candidate[1]
        return abs(par.difficulty - 1 - weekday) + (0 if par.proved else _UNPROVED_MISS)

    for number in count():
        setup = _candidate(seed, number)
        if par := find_par(setup, Budget(candidate_seconds)):
            found.append((setup, par))
        if found and (budget.spent or not miss(found[-1])):
            break
    return min(found, key=miss)


def clears_plainly(setup: Setup, chance: Random) -> bool:
    """Takes pairs at random, adding only when stuck, and says whether that cleared within `MOST_ROWS`."""
    digits = setup.digits
    for _ in range(_MOST_ADDS + 1):
        if len(digits) > MOST_ROWS * WIDTH:
            return False
        field = Field(digits, setup.level)
        live = field.start
        while pairs := sorted(set(field.pairs(live))):
            live ^= pairs[int(chance.random() * len(pairs))]
        if not live:
            return True
        board, _gone = Board.of(digits).crossed(indexes(field.start ^ live), keep_short_row=True)
        digits = board.digits + board.live
    return False
