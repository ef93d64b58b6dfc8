"""After a sheet: the play at which the clear, or the par, slipped away, and what would have kept it.

Whatever can be reached from a position could be reached from the one before it, so bisection finds the play.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from bot.game.actions import Add, Play
from bot.game.advice import Par, Verdict
from bot.game.rules import Position, Rules, Setup, Variant
from bot.game.variants import rules_for
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.doodle.best import clear_within
from bot.solver.match.lines import any_line
from bot.solver.match.search import Search
from bot.solver.match.sheet import Sheet, to_plays
from bot.solver.solution import Solution

_CHECKPOINT = 32  # plays between the positions that are kept: a Doodle Digits line has no limit

Line = tuple[Play, ...]
_Rank = tuple[int, int]  # of a clearing line, lower is better: adds and moves; in Doodle Digits, 0 and the score
_Probe = Callable[[Position, Budget], Solution]
_DEAD = Solution(Verdict.DEAD, (), optimal=False)
_UNKNOWN = Solution(Verdict.UNKNOWN, (), optimal=False)


@dataclass(frozen=True, slots=True)
class Slip:
    index: int  # which play of the line, from 0
    played: Play
    better: Play  # this one keeps it, for certain
    proved: bool  # False when time ran out, so that it may have been kept later


@dataclass(frozen=True, slots=True)
class Review:
    """A slip is None when nothing was lost: the player got there, or stopped while it was still within reach."""

    clear_lost: Slip | None
    par_lost: Slip | None
    best: Line  # the par's line, or one at least as good


class _Played:
    """The player's line, with every cell of each move named."""

    def __init__(self, rules: Rules, stage: int, line: Line) -> None:
        self.rules = rules
        self.start = rules.sheet(stage)
        self.cleared = False
        self._checkpoints = [self.start]
        plays = []
        for position, effect in rules.follow(self.start, line):
            plays.append(effect.play)
            self.cleared = effect.cleared is not None
            if len(plays) % _CHECKPOINT == 0:
                self._checkpoints.append(position)
        self.line = tuple(plays)

    def position(self, count: int) -> Position:
        """After that many plays."""
        position = self._checkpoints[count // _CHECKPOINT]
        for play in self.line[count - count % _CHECKPOINT : count]:
            position, _ = self.rules.play(position, play)
        return position

    def continued(self, count: int, rest: Iterable[Play]) -> Line:
        """Its first plays and then others, named in the same way so that the two lines can be compared."""
        return self.line[:count] + tuple(effect.play for _, effect in self.rules.follow(self.position(count), rest))

    def shared_with(self, other: Line) -> int:
        return sum(1 for _ in takewhile(lambda plays: plays[0] == plays[1], zip(self.line, other, strict=False)))

    def rank(self, clear: Line) -> _Rank:
        if self.rules.setup.variant is Variant.MATCH:
            adds = clear.count(Add())
            return adds, len(clear) - adds
        return 0, sum(effect.points for _, effect in self.rules.follow(self.start, clear))


def review(setup: Setup, stage: int, line: Line, par: Par, seconds: float) -> Review:
    """`line` is the player's, from the start of that sheet."""
    budget = Budget(seconds)
    played = _Played(rules_for(setup), stage, line)
    witness, target = played.continued(0, par.line), played.rank(par.line)
    if played.cleared and played.rank(played.line) <= target:
        return Review(None, None, played.line)

    probe = partial(_par_from, setup, target, par.proved)
    par_lost, on_par = _find_slip(played, witness, probe, budget if played.cleared else budget.share(0.5))
    clear_lost, cleared = None, on_par
    # With unlimited adds, a game that was only given up could surely still be cleared.
    if not played.cleared and (setup.variant is Variant.MATCH or _is_over(played, budget)):
        clear_lost, cleared = _find_slip(played, on_par, partial(_clear_from, setup), budget)
    return Review(clear_lost, par_lost, min(witness, on_par, cleared, key=played.rank))


def _is_over(played: _Played, budget: Budget) -> bool:
    end = played.position(len(played.line))
    return bool(end.ending) or _clear_from(played.rules.setup, end, budget.share(0.2)).verdict is Verdict.DEAD


def _find_slip(played: _Played, witness: Line, probe: _Probe, budget: Budget) -> tuple[Slip | None, Line]:
    """`witness` is a whole line that reaches the goal. Also returns the one that stays longest with the player's."""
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
    return Slip(kept, played.line[kept], witness[kept], proved=lost == kept + 1), witness


def _clear_from(setup: Setup, position: Position, budget: Budget) -> Solution:
    if setup.variant is not Variant.MATCH:
        return clear_within(setup, position, None, budget)
    return _match_clear(position, position.adds_left or 0, budget)


def _par_from(setup: Setup, target: _Rank, is_proved: bool, position: Position, budget: Budget) -> Solution:
    """A line from here that ends no worse than the par."""
    if setup.variant is not Variant.MATCH:
        return clear_within(setup, position, target[1], budget)
    adds, moves = target[0] - position.adds, target[1] - position.moves
    if adds < 0:
        return _DEAD
    # Saving an add beats the par, however many moves that takes.
    thriftier = _match_clear(position, adds - 1, budget.share(0.3)) if adds and not is_proved else _DEAD
    if thriftier.line or moves <= 0:
        return thriftier
    try:
        steps = Search(Sheet(position.board.digits), adds, count_moves=True).run(budget, moves)
    except OutOfTimeError:
        return _UNKNOWN
    return Solution(Verdict.CLEAR, to_plays(position.board, steps), optimal=False) if steps else thriftier


def _match_clear(position: Position, adds: int, budget: Budget) -> Solution:
    found = any_line(position.board.digits, adds, budget)
    return Solution(found.verdict, to_plays(position.board, found.steps) if found.clears else (), optimal=False)
