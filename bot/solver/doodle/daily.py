"""Choosing a day's field: a Modern start at Advanced that plain play usually clears, but seldom at the best score."""

from itertools import count, islice
from random import Random

from bot.game.advice import Par
from bot.game.doodle_digits import MODERN
from bot.game.registry import new_setup
from bot.game.rules import Level, Setup
from bot.game.stars import Marks
from bot.solver.budget import Budget
from bot.solver.doodle.par import improve, par_of
from bot.solver.doodle.random_games import random_games
from bot.solver.goals import RANDOM_GAMES, random_clears
from bot.solver.interface import RandomClear, candidate_seed

MOST_MOVES = 60

# The aim is half and a quarter. These are stricter, because the first of many candidates to pass is often a lucky one.
_FEWEST_CLEARS = 0.58
_MOST_AT_BEST = 0.19
_GAMES = 400
_FAILURES_AHEAD = 2  # a start is dropped once its failures outnumber its clears by this, most after two games
_SEARCH_STEPS = 300  # not seconds, so that a busy machine passes over the same fields as an idle one
_CHOOSING_SHARE = 0.6  # of the time

# Suitable starts are rare, and take seconds to find. These seeds deal some, as a test checks.
SPARE_SEEDS = (3854, 11783, 13217, 14738, 17555, 18033, 19356, 22370, 22659, 24005)


def find_daily_field(seed: int, budget: Budget) -> tuple[Setup, Par]:
    """Returns the first suitable field of a seeded series, or a spare one in new digits if time runs out."""
    choosing, numbers = budget.share(_CHOOSING_SHARE), count()
    while not choosing.spent:
        setup = new_setup(MODERN, Level.ADVANCED, seed=candidate_seed(seed, next(numbers)))
        if par := par_if_suitable(setup):
            return setup, par
    setup = _spare(candidate_seed(seed, 0))
    return setup, _par(setup, _plain_clears(setup))


def par_if_suitable(setup: Setup) -> Par | None:
    """Returns the field's par, or None if it is too hard, too easy, or has the same mark for two stars as for three."""
    clears = _plain_clears(setup)
    if len(clears) < _FEWEST_CLEARS * _GAMES:
        return None
    par = _par(setup, clears)
    if sum(clear.number == par.score for clear in clears) > _MOST_AT_BEST * _GAMES:
        return None
    marks = Marks.of([clear.number for clear in random_clears(setup)], RANDOM_GAMES)
    return par if marks.three < marks.two else None


def _plain_clears(setup: Setup) -> list[RandomClear]:
    """Returns the clears among `_GAMES` random games, and gives up early on a start that mostly fails."""
    clears: list[RandomClear] = []
    for played, clear in enumerate(islice(random_games(setup, Random(2), MOST_MOVES), _GAMES), 1):
        if clear:
            clears.append(clear)
        elif played - len(clears) >= len(clears) + _FAILURES_AHEAD:
            break
    return clears


def _par(setup: Setup, clears: list[RandomClear]) -> Par:
    luckiest = min(clears, key=lambda clear: clear.number)
    return par_of(improve(setup, luckiest.line(), Budget(_SEARCH_STEPS, count().__next__)))


def _spare(seed: int) -> Setup:
    """Returns a spare field with its digits swapped so that the same cells pair. It plays just as the original does."""
    chance = Random(seed)
    original = new_setup(MODERN, Level.ADVANCED, seed=chance.choice(SPARE_SEEDS))
    kinds = chance.sample(range(1, 6), 5)
    swapped = [kinds[min(digit, 10 - digit) - 1] for digit in original.digits]
    digits = bytes(chance.choice((digit, 10 - digit)) for digit in swapped)
    return new_setup(MODERN, Level.ADVANCED, seed=seed, digits=digits)
