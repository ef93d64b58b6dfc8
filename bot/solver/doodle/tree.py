"""What the Doodle Digits searches share: the tree of legs, and the best clear found in it.

Pairs are free: every live digit will be crossed and scored anyway. Only an Add or a bonus raises the final score.
So a line is a chain of legs, each a run of pairs on one field, joined by the turns that cost something.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.game.actions import Add, Match, Play
from bot.game.board import Board
from bot.game.doodle_digits import BONUS_PENALTY, DoodleDigits
from bot.game.rules import Position, Setup, Variant
from bot.solver.doodle.field import Field, indexes, kinds, odd_kinds

NO_CEILING = 1 << 30
ADD = 0

Trail = tuple[int, "Trail | None"]  # the live cells, and the trail up to the pair before
Work = Iterator[int]  # a search that pauses often, to say roughly how many states it has seen since it last did


class Leg(NamedTuple):
    start: Position
    total: int  # the final score, if pairs alone clear the field from here
    turn: "Junction | None"  # that led here

    @property
    def key(self) -> tuple[bytes, int, int, int]:
        """Equal for legs that have the same future."""
        return kinds(self.start.board.digits), self.start.moves, self.start.bonuses_spent, self.start.drawn


class Junction(NamedTuple):
    leg: Leg
    trail: Trail
    cells: int  # of the bonus, or ADD


class Tree:
    def __init__(self, setup: Setup, position: Position, *, peek: bool, ceiling: int = NO_CEILING) -> None:
        self.rules = DoodleDigits(setup)
        self.root = Leg(position, position.score + len(position.board.live), None)
        self.floor = self.root.total + odd_kinds(position.board.digits)  # no clear scores less
        self.ceiling = ceiling  # only a clear that scores less is wanted
        self.is_blind = setup.variant is Variant.RANDOM and not peek  # nothing is known beyond an Add
        self.is_exhausted = False  # every line that can be seen from here has been tried
        self.best: tuple[Leg, Trail] | None = None
        self.deepest: Trail | None = None  # the pairs from the root that leave fewest digits

    def field(self, leg: Leg) -> Field:
        return Field(leg.start.board.digits, self.rules.setup.level)

    def record(self, leg: Leg, trail: Trail) -> None:
        """Takes note of where some pairs have led."""
        if not trail[0] and leg.total < self.ceiling:
            self.ceiling, self.best = leg.total, (leg, trail)
        if leg is self.root and (self.deepest is None or trail[0].bit_count() < self.deepest[0].bit_count()):
            self.deepest = trail

    def bonus_from(self, leg: Leg) -> int:
        """Returns the number of live digits at or below which a bonus is in hand and may be worth its price."""
        if leg.total + BONUS_PENALTY < self.ceiling:
            live = len(leg.start.board.live)
            for pairs in range(live // 2):
                if self.rules.bonuses(replace(leg.start, moves=leg.start.moves + pairs)):
                    return live - 2 * pairs
        return 0

    def bonus_field(self, leg: Leg) -> Field:
        return Field.for_bonuses(leg.start.board.digits, self.rules.setup.level)

    def before(self, turn: Junction) -> Position:
        """Returns the position in which the turn is taken, with the leg's pairs all crossed at once."""
        start, (live, _) = turn.leg.start, turn.trail
        gone = [index for index, digit in enumerate(start.board.digits) if digit and not live >> index & 1]
        board, _ = start.board.crossed(gone, keep_short_row=self.rules.keeps_short_row)
        return replace(start, board=board, score=start.score + len(gone), moves=start.moves + len(gone) // 2)

    def after(self, turn: Junction) -> Leg | None:
        """Returns the leg that follows a turn, or None if that is an Add that loses."""
        position = self.before(turn)
        if turn.cells == ADD and self.rules.add_loses(position):
            return None
        position, _ = self.rules.play(position, _turn_play(turn))
        return Leg(position, position.score + len(position.board.live), turn)


def line_to(leg: Leg, trail: Trail) -> tuple[Play, ...]:
    """Returns every play from the root."""
    backwards: list[Play] = []
    while True:
        backwards += (match_of(leg.start.board, now ^ before) for now, before in pairwise(_states(trail)))
        if leg.turn is None:
            return tuple(reversed(backwards))
        backwards.append(_turn_play(leg.turn))
        leg, trail, _ = leg.turn


def match_of(board: Board, cells: int, *, bonus: bool = False) -> Match:
    return Match(tuple(map(board.cell, indexes(cells))), bonus)


def _turn_play(turn: Junction) -> Play:
    return Add() if turn.cells == ADD else match_of(turn.leg.start.board, turn.cells, bonus=True)


def _states(trail: Trail | None) -> Iterator[int]:
    while trail:
        live, trail = trail
        yield live
