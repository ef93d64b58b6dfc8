"""After a sheet: the play at which the clear, or the par, slipped away, and what would have kept it.

Whatever can be reached from a position could be reached from the one before it, so bisection finds the play.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from bot.game.actions import Add, Play
from bot.game.advice import Par, Verdict
from bot.game.line import Line
from bot.game.registry import game_of, rules_for
from bot.game.rules import ClearedSheet, Position, Setup
from bot.solver.budget import Budget
from bot.solver.interface import Plays, Solution, solver_of

_Probe = Callable[[Position, Budget], Solution]


@dataclass(frozen=True, slots=True)
class Slip:
    index: int  # which play of the line, from 0
    played: Play
    better: Play  # this one keeps it, for certain
    proved: bool  # False when time ran out, so that it may have been kept later
    line: Plays  # the player's up to there, then `better`, and on to the goal


@dataclass(frozen=True, slots=True)
class Review:
    """A slip is None when nothing was lost: the player got there, or stopped while it was still within reach."""

    clear_lost: Slip | None
    par_lost: Slip | None
    best: Plays  # the par's line, or one at least as good


class _Played:
    """The player's line, with every cell of each move named."""

    def __init__(self, setup: Setup, stage: int, plays: Plays) -> None:
        line = Line.of(setup, stage, plays)
        self.rules = rules_for(setup)
        self.position = line.position
        self.start = line.position(0)
        self.cleared = line.cleared is not None
        self.line = tuple(line)

    def continued(self, count: int, rest: Iterable[Play]) -> Plays:
        """Returns its first plays and then others, named in the same way so that two lines can be compared."""
        return self.line[:count] + tuple(effect.play for _, effect in self.rules.follow(self.position(count), rest))

    def shared_with(self, other: Plays) -> int:
        return sum(1 for _ in takewhile(lambda plays: plays[0] == plays[1], zip(self.line, other, strict=False)))

    def result(self, clear: Plays) -> ClearedSheet:
        """Returns what a line that clears the sheet takes."""
        adds = clear.count(Add())
        score = sum(effect.points for _, effect in self.rules.follow(self.start, clear))
        return ClearedSheet(self.start.stage, adds, len(clear) - adds, score)


def review(setup: Setup, stage: int, line: Plays, par: Par, seconds: float) -> Review:
    """Finds where the player's line, from the start of that sheet, lost the par and the clear."""
    budget, game = Budget(seconds), game_of(setup.variant)
    solver, played = solver_of(game), _Played(setup, stage, line)
    witness, target = played.continued(0, par.line), played.result(par.line)
    if played.cleared and game.cost(played.result(played.line)) <= game.cost(target):
        return Review(None, None, played.line)

    on_par_from = partial(solver.clear_on_par, setup, replace(par, score=target.score))
    clear_from = partial(solver.any_clear, setup)
    par_lost, on_par = _find_slip(played, witness, on_par_from, budget if played.cleared else budget.share(0.5))
    clear_lost, cleared = None, on_par
    # With unlimited adds, a game that was only given up could surely still be cleared.
    if not played.cleared and (game.adds is not None or _is_over(played, clear_from, budget)):
        clear_lost, cleared = _find_slip(played, on_par, clear_from, budget)
    best = min(on_par, witness, cleared, key=lambda clear: game.cost(played.result(clear)))
    return Review(clear_lost, par_lost, best)


def _is_over(played: _Played, clear_from: _Probe, budget: Budget) -> bool:
    end = played.position(len(played.line))
    return bool(end.ending) or clear_from(end, budget.share(0.2)).verdict is Verdict.DEAD


def _find_slip(played: _Played, witness: Plays, probe: _Probe, budget: Budget) -> tuple[Slip | None, Plays]:
    """Bisects for the play that lost the goal, starting from `witness`, a whole line that reaches it.

    Also returns the line to the goal that stays longest with the player's.
    """
    end = len(played.line)
    kept = played.shared_with(witness)  # after this many plays the goal was within reach
    lost = end if played.cleared else end + 1  # after this many it is proved not to be
    open_counts: set[int] = set()  # where a search ran out of time
    while lost - kept > 1 and not budget.spent:
        doubted = min([lost, *(count for count in open_counts if count > kept)])
        is_last_try = doubted == kept + 1
        count = doubted if is_last_try else (kept + doubted) // 2
        found = probe(played.position(count), budget.share(1 if is_last_try else 1 / (doubted - kept).bit_length()))
        if found.line:
            witness = played.continued(count, found.line)
            kept = played.shared_with(witness)
        elif found.verdict is Verdict.DEAD:
            lost = count
        elif is_last_try:
            break
        else:
            open_counts.add(count)
    if kept == end:
        return None, witness
    return Slip(kept, played.line[kept], witness[kept], proved=lost == kept + 1, line=witness), witness
