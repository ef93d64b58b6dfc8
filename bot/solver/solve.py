"""A verdict and a clearing line for a position of any game."""

from bot.game.advice import Verdict
from bot.game.rules import Position, Setup, Variant
from bot.solver.budget import Budget
from bot.solver.doodle import best as doodle
from bot.solver.match.lines import any_line, best_line
from bot.solver.match.sheet import to_plays
from bot.solver.solution import Progress, Solution


def solve(
    setup: Setup, position: Position, seconds: float, *, best: bool = False, progress: Progress | None = None
) -> Solution:
    """In Number Match, `add_first` means that no winning line starts with a match, however many adds it spends."""
    if setup.variant is not Variant.MATCH:
        return doodle.best_line(setup, position, seconds, progress=progress, peek=True, first=not best)
    board, budget = position.board, Budget(seconds)
    if not board.digits:
        return Solution(Verdict.CLEAR, (), optimal=True)
    found = any_line(board.digits, position.adds_left or 0, budget)
    if not found.clears:
        return Solution(found.verdict, (), optimal=False)
    steps, proved = best_line(board.digits, found.steps, budget, progress) if best else (found.steps, False)
    return Solution(found.verdict, to_plays(board, steps), proved)
