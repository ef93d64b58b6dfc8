"""The immutable nine-column grid that both games share."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.game.errors import Illegal

WIDTH = 9
LETTERS = "abcdefghi"
MAX_CELLS = 3000

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_FROM_TEXT = bytes.maketrans(b".123456789", bytes(range(10)))


def digits_to_text(digits: bytes) -> str:
    return digits.translate(_TO_TEXT).decode()


def digits_from_text(text: str) -> bytes:
    return text.encode().translate(_FROM_TEXT)


class Cell(NamedTuple):
    row: int  # the row's number, which it keeps for life
    column: int

    def __str__(self) -> str:
        return f"{LETTERS[self.column]}{self.row}"

    @property
    def label(self) -> str:
        """As players read it."""
        return str(self).upper()


class NotLive(Illegal):
    """The cell was crossed out, perhaps with its whole row."""

    def __init__(self, cell: Cell, message: str) -> None:
        super().__init__(message)
        self.cell = cell


@dataclass(frozen=True, slots=True)
class Board:
    """Cells are indexed in reading order over the rows that are left; 0 is a crossed cell."""

    digits: bytes
    numbers: tuple[int, ...]
    next_number: int

    @classmethod
    def of(cls, digits: bytes) -> Self:
        rows = -(-len(digits) // WIDTH)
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

    def label(self, index: int) -> str:
        return self.cell(index).label

    def place_of(self, number: int) -> int:
        """Where that row stands or, if it has vanished, where the next one does."""
        return bisect_left(self.numbers, number)

    def digit_at(self, cell: Cell) -> int:
        """0 unless the cell is there and live."""
        try:
            return self.digits[self.live_index(cell)]
        except Illegal:
            return 0

    def live_index(self, cell: Cell) -> int:
        place = self.place_of(cell.row)
        if not 1 <= cell.row < self.next_number:
            span = f" Rows run from {self.numbers[0]} to {self.numbers[-1]}." if self.numbers else ""
            raise Illegal(f"There is no row {cell.row}.{span}")
        if place == len(self.numbers) or self.numbers[place] != cell.row:
            inside = 0 < place < len(self.numbers)
            then = f", so {self.numbers[place - 1]} and {self.numbers[place]} are now neighbours" if inside else ""
            raise NotLive(cell, f"Row {cell.row} is gone. Rows keep their numbers{then}.")
        index = place * WIDTH + cell.column
        if index >= len(self.digits):
            raise Illegal(f"There is no {cell.label}: row {cell.row} ends at {self.label(len(self.digits) - 1)}.")
        if not self.digits[index]:
            raise NotLive(cell, f"{cell.label} is already crossed out.")
        return index

    def crossed(self, indexes: Iterable[int], *, keep_short_row: bool) -> tuple["Board", tuple[int, ...]]:
        """The board without those cells, and the numbers of the rows that vanished."""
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
        end = self.next_number + -(-len(digits) // WIDTH) - len(self.numbers)
        return Board(digits, self.numbers + tuple(range(self.next_number, end)), end)
