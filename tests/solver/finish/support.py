"""A brute force on the rules alone, which shares nothing with the solver, and the check of a reason."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from bot.game.registry import rules_for
from bot.solver.finish.judging import CannotMeet, Stranded
from bot.solver.reasons import NoPartner, NoSplit


def live_cells(board):
    return frozenset(board.cell(index) for index, digit in enumerate(board.digits) if digit)


class Brute:
    def __init__(self, setup):
        self.rules = rules_for(setup)
        self.moves, self.clears, self.chance, self.futures = map(
            cache, (self._moves, self._clears, self._chance, self._futures)
        )

    def _moves(self, board):
        """The board after each set of cells that can be crossed."""
        keep = self.rules.keeps_short_row
        return {
            frozenset(board.cells(move.indexes)): board.crossed(move.indexes, keep_short_row=keep)[0]
            for move in self.rules.moves(board)
        }

    def _clears(self, board):
        """Every clear, apart from order."""
        if not board.digits:
            return {frozenset()}
        return {rest | {cells} for cells, after in self.moves(board).items() for rest in self.clears(after)}

    def _chance(self, board):
        if not board.digits:
            return Fraction(1)
        return Fraction(sum(map(self.chance, self.moves(board).values())), len(self.moves(board)) or 1)

    def _futures(self, board):
        return {board}.union(*map(self.futures, self.moves(board).values()))

    def after(self, board, line):
        for match in line:
            board = self.moves(board)[frozenset(match.cells)]
        return board

    def check(self, board, miss):
        """Fails unless all that a miss says is true."""
        after, played = self.after(board, [miss.played]), set(miss.played.cells)
        assert not self.clears(after)
        assert not self.after(board, miss.finish).digits
        assert miss.better in miss.finish
        assert set(miss.needed) == played & set(miss.better.cells)
        assert miss.too_early == any(played in clear for clear in self.clears(board)) == (not miss.needed)
        if miss.too_early:
            assert miss.finish.index(miss.better) < miss.finish.index(miss.played)
        assert set(miss.marked) == self._check_reason(after, miss.reason)

    def _check_reason(self, board, reason):
        """Returns the cells that the reason is about."""
        match reason:
            case NoPartner(cell, digit):
                others = [board.digit_at(other) for other in live_cells(board) - {cell}]
                assert board.digit_at(cell) == digit
                assert digit not in others
                assert not any(_picks(others, 10 - digit))
                return {cell}
            case NoSplit():
                assert not _splits(tuple(sorted(board.live)))
                return live_cells(board)
            case CannotMeet(cells, in_the_way):
                digits = [board.digit_at(cell) for cell in cells]
                assert all(digits)
                assert sum(digits) == 10 or digits == [digits[0]] * 2
                assert not any(frozenset(cells) in self.moves(future) for future in self.futures(board))
                assert not in_the_way or set(in_the_way) == _on_the_line(board, min(cells), max(cells)) - set(cells)
                return set(cells)
            case Stranded(cells, line):
                left = list(map(live_cells, self.futures(board)))
                assert live_cells(self.after(board, line)) == set(cells)
                assert len(cells) == min(map(len, left))
                return set(cells)
        raise AssertionError(f"no reason: {reason}")


def _on_the_line(board, first, last):
    def offset(cell):
        return board.place_of(cell.row) - board.place_of(first.row), cell.column - first.column

    down, right = offset(last)
    assert 0 in (down, right) or down == abs(right)
    between = (cell for cell in live_cells(board) if first <= cell <= last)
    return {cell for cell in between if offset(cell)[0] * right == offset(cell)[1] * down}


def _picks(digits, total):
    return {pick for size in range(1, total + 1) for pick in combinations(digits, size) if sum(pick) == total}


@cache
def _splits(digits):
    if not digits:
        return True
    *others, last = digits
    for pick in _picks([digit for digit in others if digit + last <= 10], 10 - last) | (
        {(last,)} if last in others else set()
    ):
        rest = others.copy()
        for digit in pick:
            rest.remove(digit)
        if _splits(tuple(rest)):
            return True
    return False
