"""Why a Doodle Digits position has lost the clear, or the par."""

from bot.game.advice import Par
from bot.game.board import MAX_CELLS
from bot.game.rules import Position, Setup, Status
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import NO_CEILING, Tree
from bot.solver.reasons import FieldFull, HigherScore, Reason


def why_no_clear(position: Position) -> Reason | None:
    """Returns a plain reason why the field cannot be cleared, if there is one."""
    return FieldFull(MAX_CELLS) if position.ending is Status.LOST else None


def why_no_par(setup: Setup, par: Par, position: Position, budget: Budget) -> Reason | None:
    """Returns the lowest score that the search could not rule out, if that is over par."""
    if position.ending is Status.LOST:
        return FieldFull(MAX_CELLS)
    if position.ending is Status.WON:
        return HigherScore(position.score, par.score)
    tree = Tree(setup, position, peek=True)
    search(tree, budget)
    least = min(tree.floor, tree.ceiling)
    return HigherScore(least, par.score) if par.score < least < NO_CEILING else None
