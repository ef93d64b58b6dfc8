"""A verdict and a clearing line for a position of any game."""

from bot.game.registry import game_of
from bot.game.rules import Position, Setup
from bot.solver.interface import solver_of
from bot.solver.solution import Progress, Solution


def solve(
    setup: Setup, position: Position, seconds: float, *, best: bool = False, progress: Progress | None = None
) -> Solution:
    """Searches for a clear. In Number Match, `add_first` means that no winning line starts with a match."""
    return solver_of(game_of(setup.variant)).solve(setup, position, seconds, best=best, progress=progress)
