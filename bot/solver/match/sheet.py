"""A sheet between two Adds, in the form that is quickest to search.

Its live digits are numbered in reading order, so a position, a row, a line and a move are each a set of bits. The
moves along a line depend only on which of its bits are live, so they are worked out once and then looked up.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress, pairwise
from math import ceil
from typing import NamedTuple, TypeVar

from bot.game.actions import Add, Match, Play
from bot.game.board import WIDTH, Board
from bot.game.number_match import CLEAR_POINTS, ROW_POINTS
from bot.solver.budget import OutOfTimeError

Value = TypeVar("Value")

SheetStep = tuple[int, ...]  # a move's cells, as indexes into the sheet as it stood after the latest Add
ADD: SheetStep = ()

MOST_DIGITS = 1200  # a search's memory grows with the square of this; a dealt sheet reaches 560

_LINE_CELLS = 1_000_000  # each cache's limit, in entries times the sheet's digits
_LAYOUT_CELLS = 60_000


class Memo(dict[int, Value]):
    """Computes a missing value, and starts afresh when it holds `limit`. Lighter than `lru_cache`."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[int], Value], limit: int) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: int) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class TooLargeError(OutOfTimeError):
    """Ends a search as the clock would: it proves nothing."""


class _Layout(NamedTuple):
    """What lines up while a given set of rows is left."""

    lines: list[int]
    links: list[int]  # each two neighbouring rows


def bits_of(mask: int) -> list[int]:
    """Returns the numbers of the set bits, lowest first."""
    found = []
    while mask:
        top = mask.bit_length() - 1
        found.append(top)
        mask ^= 1 << top
    found.reverse()
    return found


class Sheet:
    """Lists the moves of any set of live digits. `cells` must have no wholly crossed row."""

    def __init__(self, cells: bytes) -> None:
        self.cells = cells
        self.digits = cells.replace(b"\0", b"")
        if len(self.digits) > MOST_DIGITS:
            raise TooLargeError
        self.indexes = list(compress(range(len(cells)), cells))
        self.full = (1 << len(self.digits)) - 1

        rows, columns = [0] * ceil(len(cells) / WIDTH), [0] * WIDTH
        row_cells: list[list[tuple[int, int]]] = [[] for _ in rows]
        for number, index in enumerate(self.indexes):
            place, column = divmod(index, WIDTH)
            bit = 1 << number
            rows[place] |= bit
            columns[column] |= bit
            row_cells[place].append((column, bit))
        self._row_of = [rows[index // WIDTH] for index in self.indexes]
        self._row_ends = sum(1 << row.bit_length() - 1 for row in rows)
        self._row_rests = self.full ^ self._row_ends

        size = len(self.digits) + 1
        self._layouts = Memo(partial(_layout, rows, row_cells, columns), _LAYOUT_CELLS // size)
        self._line_moves = Memo(partial(_line_moves, self.digits), _LINE_CELLS // size)
        self._link_moves = Memo(partial(_link_moves, self.digits, self._row_of), _LINE_CELLS // size)

    @property
    def cached(self) -> int:
        """Roughly how many numbers the caches hold."""
        return len(self._layouts) * len(self.digits) + 2 * (len(self._line_moves) + len(self._link_moves))

    def forget(self) -> None:
        for memo in (self._layouts, self._line_moves, self._link_moves):
            memo.clear()

    def rows_left(self, live: int) -> int:
        """Returns one bit, the row's last, for each row that has a live digit: any other bit carries into it."""
        return ((live & self._row_rests) + self._row_rests | live) & self._row_ends

    def moves(self, live: int) -> set[int]:
        lines, links = self._layouts[self.rows_left(live)]
        line_moves, link_moves = self._line_moves, self._link_moves
        found: list[int] = []
        for line in lines:
            found += line_moves[line & live]
        for link in links:
            found += link_moves[link & live]
        return set(found)

    def points(self, live: int, move: int) -> int:
        rows = self.rows_left(live)
        vanished = (rows ^ self.rows_left(live ^ move)).bit_count()
        return self._span(live, move, rows) + ROW_POINTS * vanished + CLEAR_POINTS * (live == move)

    def _span(self, live: int, move: int, rows: int) -> int:
        """Counts the cells that a move scores: as a line if it is one, and else as heads or as tails."""
        first, last = (move & -move).bit_length() - 1, move.bit_length() - 1
        down = (rows & (1 << last) - (1 << first)).bit_count()
        across = abs(self.indexes[last] % WIDTH - self.indexes[first] % WIDTH)
        if down != 1 or (across <= 1 and move.bit_count() == 2):
            return max(down, across) + 1
        arms = [(move & row, live & row) for row in (self._row_of[first], self._row_of[last])]
        if all(row & (1 << arm.bit_length()) - 1 == arm for arm, row in arms):
            return sum(self.indexes[arm.bit_length() - 1] % WIDTH + 1 for arm, _ in arms)
        inner = [self.indexes[(arm & -arm).bit_length() - 1] for arm, _ in arms]
        return sum(min(WIDTH - index % WIDTH, len(self.cells) - index) for index in inner)

    def step(self, move: int) -> SheetStep:
        return tuple([self.indexes[number] for number in bits_of(move)])

    def cells_left(self, live: int) -> bytes:
        cells = bytearray(self.cells)
        for index in self.step(self.full ^ live):
            cells[index] = 0
        rows = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
        return b"".join([row for row in rows if any(row)])

    def after_add(self, live: int) -> "Sheet":
        cells = self.cells_left(live)
        return Sheet(cells + cells.replace(b"\0", b""))


def to_plays(board: Board, steps: Iterable[SheetStep]) -> tuple[Play, ...]:
    """Names the cells of a line that starts on this board."""
    plays: list[Play] = []
    crossed: list[int] = []
    for step in steps:
        if step == ADD:
            board = board.crossed(crossed, keep_short_row=False)[0]
            board, crossed = board.extended(board.live), []
            plays.append(Add())
        else:
            crossed += step
            plays.append(Match(board.cells(step)))
    return tuple(plays)


def _layout(rows: list[int], row_cells: list[list[tuple[int, int]]], columns: list[int], rows_left: int) -> _Layout:
    left = [place for place, row in enumerate(rows) if row & rows_left]
    falling, rising = [0] * (len(left) + WIDTH), [0] * (len(left) + WIDTH)
    for height, place in enumerate(left):
        for column, bit in row_cells[place]:
            falling[height - column] |= bit
            rising[height + column] |= bit
    kept = [rows[place] for place in left]
    lines = [line for line in (*kept, *columns, *falling, *rising) if line & line - 1]
    return _Layout(lines, [upper | lower for upper, lower in pairwise(kept)])


def _line_moves(digits: bytes, line: int) -> tuple[int, ...]:
    found = []
    run = total = before = before_digit = 0  # `run` is the longest stretch up to here that sums to 10 or less
    while line:
        bit = line & -line
        line ^= bit
        digit = digits[bit.bit_length() - 1]
        run |= bit
        total += digit
        while total > 10:
            oldest = run & -run
            run ^= oldest
            total -= digits[oldest.bit_length() - 1]
        if total == 10:
            found.append(run)
        if digit == before_digit != 5:
            found.append(before | bit)
        before, before_digit = bit, digit
    return tuple(found)


def _link_moves(digits: bytes, row_of: list[int], both: int) -> tuple[int, ...]:
    lower_row = both & row_of[both.bit_length() - 1]
    upper, lower = bits_of(both ^ lower_row), bits_of(lower_row)
    found = []
    for top, bottom in ((upper, lower), (upper[::-1], lower[::-1])):
        one, other = digits[top[0]], digits[bottom[0]]
        corner = 1 << top[0] | 1 << bottom[0]
        if one == other or one + other == 10:
            found.append(corner)
        if one + other < 10:
            for arm in (top, bottom):
                move, total = corner, one + other
                for number in arm[1:]:
                    move |= 1 << number
                    total += digits[number]
                    if total >= 10:
                        break
                if total == 10:
                    found.append(move)
    return tuple(found)
