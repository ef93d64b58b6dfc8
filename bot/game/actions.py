"""What a player can ask of a game, and the cells that they name. `str(action)` is how it is typed and stored."""

from dataclasses import dataclass, field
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


@dataclass(frozen=True, slots=True)
class Match:
    cells: tuple[Cell, ...]
    bonus: bool = False
    # Another reading of what was typed: Cyrillic "с1 в1" looks like C1 B1, and is on the keys of C1 D1.
    by_keys: "Match | None" = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return ("bonus " if self.bonus else "") + " ".join(map(str, self.cells))


@dataclass(frozen=True, slots=True)
class Add:
    def __str__(self) -> str:
        return "add"


@dataclass(frozen=True, slots=True)
class Undo:
    steps: int = 1

    def __str__(self) -> str:
        return "undo" if self.steps == 1 else f"undo {self.steps}"


@dataclass(frozen=True, slots=True)
class Restart:
    def __str__(self) -> str:
        return "restart"


@dataclass(frozen=True, slots=True)
class Hint:
    def __str__(self) -> str:
        return "hint"


@dataclass(frozen=True, slots=True)
class Show:
    def __str__(self) -> str:
        return "board"


@dataclass(frozen=True, slots=True)
class ReadRow:
    number: int

    def __str__(self) -> str:
        return f"row {self.number}"


@dataclass(frozen=True, slots=True)
class ReadColumn:
    column: int

    def __str__(self) -> str:
        return f"column {LETTERS[self.column]}"


@dataclass(frozen=True, slots=True)
class LookFrom:
    """Asks for a cell's nearest live digit in each direction."""

    cell: Cell

    def __str__(self) -> str:
        return f"look {self.cell}"


Query = ReadRow | ReadColumn | LookFrom  # asks about the board, and changes nothing
Play = Match | Add  # what a line of play is made of
Action = Play | Undo | Restart | Hint | Show | Query
