"""A cell's name on the grid."""

from typing import NamedTuple

LETTERS = "abcdefghi"


class Cell(NamedTuple):
    row: int  # the row's number, which it keeps for life
    column: int

    def __str__(self) -> str:
        return f"{LETTERS[self.column]}{self.row}"

    @property
    def label(self) -> str:
        """The name as players read it, such as "B3"."""
        return str(self).upper()
