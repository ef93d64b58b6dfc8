"""Par for any game, and the choice of a daily sheet."""

from bot.game.advice import Par
from bot.game.registry import default_game, game_of, game_type
from bot.game.rules import Setup
from bot.solver.interface import solver_of


def find_par(setup: Setup, stage: int, seconds: float) -> Par | None:
    """Finds a sheet's best line. Returns None if no clear was found."""
    return solver_of(game_of(setup.variant)).find_par(setup, stage, seconds)


def proved_par(setup: Setup) -> Par | None:
    """Returns the par of a start that never changes, at once. Returns None for any other."""
    return solver_of(game_of(setup.variant)).proved_par(setup)


def find_daily(key: str, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """Picks a game's clearable sheet on that weekday's rung (0 is Monday), or the nearest found in the time."""
    game = game_type(key)
    return solver_of(game).find_daily(game, seed, weekday, seconds)


def find_daily_sheet(seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """Picks the default game's daily sheet."""
    return find_daily(default_game().key, seed, weekday, seconds)
