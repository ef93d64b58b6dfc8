"""A hint for any game."""

from bot.game.advice import Advice
from bot.game.history import Game
from bot.game.registry import game_of
from bot.solver.interface import solver_of

HINT_SECONDS = 1.0


def advise(game: Game, seconds: float) -> Advice:
    return solver_of(game_of(game.setup.variant)).advise(game, seconds)
