"""The immutable nine-column grid that both games share."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Self

from bot.game.actions import Cell
from bot.game.errors import Foul, Illegal
from translation import Sentence, Text, later

WIDTH = 9
MAX_CELLS = 3000

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_FROM_TEXT = bytes.maketrans(b".123456789", bytes(range(10)))


def digits_to_text(digits: bytes) -> str:
    return digits.translate(_TO_TEXT).decode()


def digits_from_text(text: str) -> bytes:
    return text.encode().translate(_FROM_TEXT)


class NotLive(Illegal):
    """The cell was crossed out, perhaps with its whole row."""

    def __init__(self, cell: Cell, message: Text, cause: Foul = Foul.CROSSED_OUT) -> None:
        super().__init__(message, cause=cause, cells=[cell])
        self.cell = cell


@dataclass(frozen=True, slots=True)
class Board:
    """The rows that are left. A cell's index, and a row's place, count from 0 over these rows only."""

    digits: bytes  # in reading order; 0 is a crossed cell
    numbers: tuple[int, ...]  # each row's number, which it keeps when others vanish
    next_number: int  # for the next row that is added

    @classmethod
    def of(cls, digits: bytes) -> Self:
        rows = ceil(len(digits) / WIDTH)
        return cls(digits, tuple(range(1, rows + 1)), rows + 1)

    def __str__(self) -> str:
        return "/".join(self.rows().values())

    @property
    def live(self) -> bytes:
        return self.digits.replace(b"\0", b"")

    def row(self, place: int) -> bytes:
        return self.digits[place * WIDTH : (place + 1) * WIDTH]

    def rows(self) -> dict[int, str]:
        return {number: digits_to_text(self.row(place)) for place, number in enumerate(self.numbers)}

    def live_in_row(self, place: int) -> list[int]:
        return [place * WIDTH + column for column, digit in enumerate(self.row(place)) if digit]

    def cell(self, index: int) -> Cell:
        return Cell(self.numbers[index // WIDTH], index % WIDTH)

    def cells(self, indexes: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(self.cell, indexes))

    def label(self, index: int) -> str:
        return self.cell(index).label

    def place_of(self, number: int) -> int:
        """Returns where that row stands or, if it has vanished, where the next one does."""
        return bisect_left(self.numbers, number)

    def digit_at(self, cell: Cell) -> int:
        """Returns the cell's digit, or 0 if it is crossed out or not there."""
        try:
            return self.digits[self.live_index(cell)]
        except Illegal:
            return 0

    def live_index(self, cell: Cell) -> int:
        """Finds a live cell. Raises `Illegal` if it is crossed out or not there."""
        if not 1 <= cell.row < self.next_number:
            raise Illegal(self._no_such_row(cell.row), cause=Foul.NO_SUCH_CELL, cells=[cell])
        place = self.place_of(cell.row)
        if place == len(self.numbers) or self.numbers[place] != cell.row:
            raise NotLive(cell, self._row_gone(cell.row), Foul.ROW_GONE)
        index = place * WIDTH + cell.column
        if index >= len(self.digits):
            last = self.label(len(self.digits) - 1)
            message = later("There is no {cell}: row {row} ends at {last}.", cell=cell.label, row=cell.row, last=last)
            raise Illegal(message, cause=Foul.NO_SUCH_CELL, cells=[cell])
        if not self.digits[index]:
            raise NotLive(cell, later("{cell} is already crossed out.", cell=cell.label))
        return index

    def _no_such_row(self, row: int) -> Sentence:
        if not self.numbers:
            return later("There is no row {row}.", row=row)
        first, last = self.numbers[0], self.numbers[-1]
        return later("There is no row {row}. Rows run from {first} to {last}.", row=row, first=first, last=last)

    def _row_gone(self, row: int) -> Sentence:
        place = self.place_of(row)
        if not 0 < place < len(self.numbers):
            return later("Row {row} is gone. Rows keep their numbers.", row=row)
        return later(
            "Row {row} is gone. Rows keep their numbers, so {above} and {below} are now neighbours.",
            row=row,
            above=self.numbers[place - 1],
            below=self.numbers[place],
        )

    def crossed(self, indexes: Iterable[int], *, keep_short_row: bool) -> tuple["Board", tuple[int, ...]]:
        """Returns the board without those cells, and the numbers of the rows that vanished."""
        digits, numbers, places = bytearray(self.digits), self.numbers, set()
        for index in indexes:
            digits[index] = 0
            places.add(index // WIDTH)
        if digits.count(0) == len(digits):
            return Board(b"", (), self.next_number), numbers
        gone = []
        for place in sorted(places, reverse=True):
            row = digits[place * WIDTH : (place + 1) * WIDTH]
            if not any(row) and (len(row) == WIDTH or not keep_short_row):
                del digits[place * WIDTH : (place + 1) * WIDTH]
                gone.append(numbers[place])
                numbers = numbers[:place] + numbers[place + 1 :]
        return Board(bytes(digits), numbers, self.next_number), tuple(reversed(gone))

    def extended(self, more: bytes) -> "Board":
        digits = self.digits + more
        end = self.next_number + ceil(len(digits) / WIDTH) - len(self.numbers)
        return Board(digits, self.numbers + tuple(range(self.next_number, end)), end)
