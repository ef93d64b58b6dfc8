"""The exact search of a small board with no Add, in either game. A position and a move are each a set of bits."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Self

from bot.game.actions import Cell, Match
from bot.game.board import Board
from bot.game.doodle_digits import DoodleDigits
from bot.game.number_match import NumberMatch
from bot.game.rules import Level, Rules
from bot.solver.budget import Budget
from bot.solver.doodle.field import Field, odd_kinds
from bot.solver.match.sheet import Sheet, bits_of
from bot.solver.match.tally import COUNT, can_split

Moves = tuple[int, ...]


class Endgame:
    """Answers questions about a board's positions, and caches them. Any search may raise `OutOfTimeError`."""

    def __init__(
        self,
        board: Board,
        indexes: Sequence[int],
        legal: Callable[[int], Collection[int]],
        may_clear: Callable[[int], bool],
        budget: Budget,
    ) -> None:
        """`indexes` gives each bit's place on the board. `may_clear` is false only where no clear can remain."""
        self.board = board
        self._indexes, self._legal, self._may_clear, self._budget = indexes, legal, may_clear, budget
        self.start = sum(1 << bit for bit, index in enumerate(indexes) if board.digits[index])
        self._moves: dict[int, list[int]] = {}
        self._clears = {0: True}
        self._chances = {0: Fraction(1)}

    @classmethod
    def of_sheet(cls, board: Board, budget: Budget) -> Self:
        sheet, places = Sheet(board.digits), [0] * 10
        for bit, digit in enumerate(sheet.digits):
            places[digit] |= 1 << bit
        by_digit = [(digit, bits, COUNT[digit]) for digit, bits in enumerate(places) if bits]

        def splits(live: int) -> bool:
            tally = 0
            for digit, bits, unit in by_digit:
                count = (live & bits).bit_count()
                tally += count * unit + ((count & 1) << digit)
            return can_split(tally)

        return cls(board, sheet.indexes, sheet.moves, splits, budget)

    @classmethod
    def of_field(cls, board: Board, level: Level | None, budget: Budget) -> Self:
        field, pairs_off = Field(board.digits, level), not odd_kinds(board.digits)  # no pair changes that
        return cls(board, range(len(board.digits)), lambda live: set(field.pairs(live)), lambda _: pairs_off, budget)

    @classmethod
    def of(cls, rules: Rules, board: Board, budget: Budget) -> Self:
        if isinstance(rules, NumberMatch):
            return cls.of_sheet(board, budget)
        assert isinstance(rules, DoodleDigits)
        return cls.of_field(board, rules.setup.level, budget)

    def cells(self, bits: int) -> tuple[Cell, ...]:
        return self.board.cells(self._indexes[bit] for bit in bits_of(bits))

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._indexes.index(self.board.live_index(cell)) for cell in cells)

    def matches(self, moves: Iterable[int]) -> tuple[Match, ...]:
        return tuple(Match(self.cells(move)) for move in moves)

    def moves(self, live: int) -> list[int]:
        """Returns the distinct legal moves, in the same order on every machine."""
        if live not in self._moves:
            self._budget.check()
            self._moves[live] = sorted(self._legal(live))
        return self._moves[live]

    def may_clear(self, live: int) -> bool:
        """Returns False if the digits alone rule out a clear."""
        return self._may_clear(live)

    def clears(self, live: int) -> bool:
        if live not in self._clears:
            self._clears[live] = self._may_clear(live) and any(self.clears(live ^ move) for move in self.moves(live))
        return self._clears[live]

    def right_moves(self, live: int) -> list[int]:
        return [move for move in self.moves(live) if self.clears(live ^ move)]

    def finish(self, live: int) -> Moves:
        """Returns a clear of a position that has one."""
        if not live:
            return ()
        move = next(move for move in self.moves(live) if self.clears(live ^ move))
        return (move, *self.finish(live ^ move))

    def chance(self, live: int) -> Fraction:
        """Returns the probability that random play clears the position."""
        if live not in self._chances:
            onward = [self.chance(live ^ move) for move in self.right_moves(live)]
            self._chances[live] = sum(onward, Fraction(0)) / (len(self.moves(live)) or 1)
        return self._chances[live]

    def lines(self, live: int, moves: Callable[[int], Iterable[int]]) -> Iterator[tuple[int, Moves]]:
        """Yields each position that those moves reach, nearest first, with a shortest line to it."""
        seen = {live}
        waiting: deque[tuple[int, Moves]] = deque([(live, ())])
        while waiting:
            self._budget.check()
            position, line = waiting.popleft()
            yield position, line
            for move in moves(position):
                if position ^ move not in seen:
                    seen.add(position ^ move)
                    waiting.append((position ^ move, (*line, move)))
