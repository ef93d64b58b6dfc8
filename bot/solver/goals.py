"""A sheet's marks for stars, from seeded random games, and its best possible number."""

from itertools import islice
from random import Random

from bot.game.advice import Par
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.game.stars import Best, Goals, Marks
from bot.solver.budget import Budget
from bot.solver.interface import RandomClear, solver_of

RANDOM_GAMES = 400


def find_goals(setup: Setup, par: Par, seconds: float) -> Goals:
    """Finds the marks, then seeks the best possible in the time that is left.

    Every random game is played even if that overruns the time, so that the marks are the same on any machine.
    """
    budget = Budget(seconds)
    clears = random_clears(setup)
    marks = Marks.of([clear.number for clear in clears] or [Best.of(setup, par.line).number], RANDOM_GAMES)
    best = find_best(setup, par, budget.left)
    luckiest = min(clears, key=lambda clear: clear.number, default=None)
    if luckiest and luckiest.number < best.number:
        best = Best.of(setup, luckiest.line())
    return Goals(marks, best)


def random_clears(setup: Setup) -> list[RandomClear]:
    """Returns the clears among the `RANDOM_GAMES` games that set a sheet's marks."""
    games = solver_of(game_of(setup.variant)).random_games(setup, Random(1))
    return [clear for clear in islice(games, RANDOM_GAMES) if clear]


def find_best(setup: Setup, par: Par, seconds: float) -> Best:
    """Finds the first sheet's lowest number. It is never above that of the par's line."""
    return solver_of(game_of(setup.variant)).find_best(setup, par, Budget(seconds))
