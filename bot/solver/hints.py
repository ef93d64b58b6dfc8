"""A hint for any game."""

from bot.game.advice import Advice
from bot.game.history import Game
from bot.game.rules import Variant
from bot.solver.budget import Budget
from bot.solver.doodle import advice as doodle
from bot.solver.match import advice as match

HINT_SECONDS = 1.0


def advise(game: Game, seconds: float) -> Advice:
    if game.setup.variant is Variant.MATCH:
        return match.advise(game, Budget(seconds))
    return doodle.advise(game, seconds)
