"""All that a review shows: the lines to compare, where the player's went wrong, and why."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.game.advice import Par
from bot.game.line import Line
from bot.game.registry import game_of
from bot.solver.budget import Budget
from bot.solver.interface import solver_of
from bot.solver.reasons import Reason
from bot.solver.review import Review, Slip, review

REVIEW_SECONDS = 4.0
_REASON_SECONDS = 0.5  # for each slip


class Goal(StrEnum):
    PAR = auto()
    CLEAR = auto()


@dataclass(frozen=True, slots=True)
class Mistake:
    goal: Goal  # what was lost
    index: int  # which play of the player's line, from 0
    better: Line  # the same plays up to there, and then on to the goal
    proved: bool  # False when time ran out, so that the goal may have been kept for longer
    reason: Reason | None  # None where the search is the only proof


@dataclass(frozen=True, slots=True)
class Coaching:
    played: Line
    par: Par | None  # None if the solver found no clear
    best: Line | None  # None if the player found none either
    mistakes: tuple[Mistake, ...] = ()  # in the order of play, and at most one for each goal
    obstacle: Reason | None = None  # why the sheet as dealt has no clear, or none without an Add

    def mistake(self, goal: Goal | None = None) -> Mistake | None:
        """Returns the mistake that lost that goal, or else the gravest."""
        by_goal = {mistake.goal: mistake for mistake in self.mistakes}
        return next((by_goal[each] for each in (goal, Goal.CLEAR, Goal.PAR) if each in by_goal), None)


def coach(played: Line, par: Par | None, seconds: float) -> Coaching:
    """Reviews a line. Finding the reasons may take a second more than `seconds`."""
    setup, stage = played.setup, played.stage
    solver, start = solver_of(game_of(setup.variant)), played.position(0)
    if par is None:
        return Coaching(played, None, played if played.cleared else None, obstacle=solver.why_no_clear(start))
    found = review(setup, stage, tuple(played), par, seconds)
    mistakes = tuple(_explained(played, par, goal, slip) for goal, slip in _slips(found).items())
    obstacle = solver.why_no_clear(replace(start, adds_left=0)) if par.adds else None
    return Coaching(played, par, Line.of(setup, stage, found.best), mistakes, obstacle)


def _slips(found: Review) -> dict[Goal, Slip]:
    """Returns the slips by what they lost. A play that lost both goals counts once."""
    par_lost, clear_lost = found.par_lost, found.clear_lost
    if not (par_lost and clear_lost and par_lost.index == clear_lost.index):
        return {goal: slip for goal, slip in ((Goal.PAR, par_lost), (Goal.CLEAR, clear_lost)) if slip}
    if par_lost.proved and not clear_lost.proved:
        return {Goal.PAR: par_lost}
    return {Goal.CLEAR: replace(par_lost, proved=clear_lost.proved)}  # the move that keeps the par keeps the clear too


def _explained(played: Line, par: Par, goal: Goal, slip: Slip) -> Mistake:
    setup, after = played.setup, played.position(slip.index + 1)
    solver, reason = solver_of(game_of(setup.variant)), None
    if slip.proved and goal is Goal.CLEAR:
        reason = solver.why_no_clear(after)
    elif slip.proved:
        reason = solver.why_no_par(setup, par, after, Budget(_REASON_SECONDS))
    return Mistake(goal, slip.index, Line.of(setup, played.stage, slip.line), slip.proved, reason)
