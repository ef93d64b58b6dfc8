"""Time for searches that does not depend on the machine, and lines to review."""

from itertools import count
from random import Random

from hypothesis import strategies as st

from bot.game.actions import Add
from bot.game.advice import Par
from bot.solver.budget import Budget
from bot.solver.interface import solve
from tests.support.games import random_play

AMPLE = 3600.0  # seconds: these searches end because they are finished, on any machine

seeds = st.integers(0, 2**32)


def ticks(limit):
    """A budget that ends after so many looks at the clock."""
    return Budget(limit, count().__next__)


def unrated_par(game):
    """The review reads only its line and its proof."""
    line = solve(game.setup, game.position, AMPLE, best=True).line
    adds = line.count(Add())
    return Par(line, adds, len(line) - adds, score=0, proved=True)


def played_at_random(game, seed, most):
    """The line, and the game before each play and after the last."""
    chance, line, games = Random(seed), [], [game]
    while len(line) < most and (play := random_play(games[-1], chance)):
        line.append(play)
        games.append(games[-1].played(play))
    return tuple(line), games
