"""What the Doodle Digits searches share: the tree of phases, and the best clear found in it.

Pairs are free: every live digit will be crossed and scored anyway. Only an Add or a bonus raises the final score.
So a line is a chain of phases, each a run of pairs on one field, joined by junctions: the Adds and bonuses.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.game.actions import Add, Match, Play
from bot.game.board import Board
from bot.game.doodle_digits import BONUS_PENALTY, DoodleDigits
from bot.game.registry import game_of
from bot.game.rules import Position, Setup
from bot.solver.doodle.field import Field, indexes, kinds, odd_kinds

NO_CEILING = 1 << 30
ADD = 0

Trail = tuple[int, "Trail | None"]  # the live cells, and the trail up to the pair before
Work = Iterator[int]  # a search that pauses often, to say roughly how many states it has seen since it last did


class Phase(NamedTuple):
    """A run of pairs on one field, up to the next Add or bonus."""

    start: Position
    total: int  # the final score, if pairs alone clear the field from here
    junction: "Junction | None"  # that led here

    @property
    def key(self) -> tuple[bytes, int, int, int]:
        """Equal for phases that have the same future."""
        return kinds(self.start.board.digits), self.start.moves, self.start.bonuses_spent, self.start.drawn


class Junction(NamedTuple):
    """An Add or a bonus, taken after some of a phase's pairs."""

    phase: Phase
    trail: Trail
    cells: int  # of the bonus, or ADD


class Tree:
    """The state that both searches share: the root, the bounds on the score, and the best clear."""

    def __init__(self, setup: Setup, position: Position, *, peek: bool, ceiling: int = NO_CEILING) -> None:
        """`peek` lets the search see the digits that random Adds will deal. Without it, it is blind beyond an Add."""
        self.rules = DoodleDigits(setup)
        self.root = Phase(position, position.score + len(position.board.live), None)
        self.floor = self.root.total + odd_kinds(position.board.digits)  # no clear scores less
        self.ceiling = ceiling  # only a clear that scores less is wanted
        self.is_blind = not peek and game_of(setup.variant).has_random_adds(setup.variant)
        self.is_exhausted = False  # every line that can be seen from here has been tried
        self.best: tuple[Phase, Trail] | None = None
        self.deepest: Trail | None = None  # the pairs from the root that leave fewest digits

    def field(self, phase: Phase) -> Field:
        return Field(phase.start.board.digits, self.rules.setup.level)

    def record(self, phase: Phase, trail: Trail) -> None:
        """Keeps the trail if it is the best clear so far, or leaves the fewest digits from the root."""
        if not trail[0] and phase.total < self.ceiling:
            self.ceiling, self.best = phase.total, (phase, trail)
        if phase is self.root and (self.deepest is None or trail[0].bit_count() < self.deepest[0].bit_count()):
            self.deepest = trail

    def bonus_from(self, phase: Phase) -> int:
        """Returns the number of live digits at or below which a bonus is available and may be worth its price."""
        if phase.total + BONUS_PENALTY < self.ceiling:
            live = len(phase.start.board.live)
            for pairs in range(live // 2):
                if self.rules.bonuses(replace(phase.start, moves=phase.start.moves + pairs)):
                    return live - 2 * pairs
        return 0

    def bonus_field(self, phase: Phase) -> Field:
        return Field.for_bonuses(phase.start.board.digits, self.rules.setup.level)

    def before(self, junction: Junction) -> Position:
        """Returns the position in which the junction is taken, with the phase's pairs all crossed at once."""
        start, (live, _) = junction.phase.start, junction.trail
        gone = [index for index, digit in enumerate(start.board.digits) if digit and not live >> index & 1]
        board, _ = start.board.crossed(gone, keep_short_row=self.rules.keeps_short_row)
        return replace(start, board=board, score=start.score + len(gone), moves=start.moves + len(gone) // 2)

    def after(self, junction: Junction) -> Phase | None:
        """Returns the phase that follows a junction, or None if that is an Add that loses."""
        position = self.before(junction)
        if junction.cells == ADD and self.rules.add_loses(position):
            return None
        position, _ = self.rules.play(position, _junction_play(junction))
        return Phase(position, position.score + len(position.board.live), junction)


def line_to(phase: Phase, trail: Trail) -> tuple[Play, ...]:
    """Returns every play from the root."""
    backwards: list[Play] = []
    while True:
        backwards += (match_of(phase.start.board, now ^ before) for now, before in pairwise(_states(trail)))
        if phase.junction is None:
            return tuple(reversed(backwards))
        backwards.append(_junction_play(phase.junction))
        phase, trail, _ = phase.junction


def match_of(board: Board, cells: int, *, bonus: bool = False) -> Match:
    return Match(board.cells(indexes(cells)), bonus)


def _junction_play(junction: Junction) -> Play:
    return Add() if junction.cells == ADD else match_of(junction.phase.start.board, junction.cells, bonus=True)


def _states(trail: Trail | None) -> Iterator[int]:
    while trail:
        live, trail = trail
        yield live
