"""A frozen description of one page of a board: all that a renderer is told."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from translation import _

COLUMNS = "ABCDEFGHI"
LARGE_CELL_ROWS = 8
ONE_PANEL_ROWS = 14
TWO_PANEL_ROWS = 33


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    CONTRAST = "contrast"


class Route(StrEnum):
    """How the cells of a move are joined."""

    LINE = "line"
    HEADS = "heads"  # out to the left edge and back
    TAILS = "tails"  # out to the right edge and back
    WRAP = "wrap"  # off the right edge, and in from the left on a later row
    ENDS = "ends"  # the field's first digit to the left edge, its last to the right


class Tone(StrEnum):
    PLAIN = "plain"
    MOVE = "move"
    HINT = "hint"
    WARNING = "warning"


class Spot(NamedTuple):
    row: int  # the row's number, not its place on the page
    column: int  # 0 to 8
    digit: int


@dataclass(frozen=True, slots=True)
class Mark:
    """A move's cells, from one end to the other. Some may be on another page, or in a row that has vanished."""

    spots: tuple[Spot, ...]
    route: Route


@dataclass(frozen=True, slots=True)
class Row:
    """A jump in `number` from one row to the next means that the rows between have vanished."""

    number: int
    digits: bytes  # up to nine values, 0 for a crossed cell
    fresh_from: int = len(COLUMNS)  # cells from this column on were just added


class Stat(NamedTuple):
    label: str
    value: str
    warning: bool = False
    is_score: bool = False  # the figure that a message states anyway


class Caption(NamedTuple):
    """The line under the grid, such as "F1 I5", "2 + 5 + 3 = 10", "+4 points"."""

    lead: str = ""
    detail: str = ""
    note: str = ""
    tone: Tone = Tone.PLAIN


NO_CAPTION = Caption()


class Banner(NamedTuple):
    """How a sheet or a game ended, such as "Stage 1 cleared!", "no adds · 14 moves", "Best possible!"."""

    headline: str
    result: str = ""
    remark: str = ""
    celebrates: bool = True  # if not, the game is over with digits left
    stars: int = 0  # of three, in place of the medal
    is_best: bool = False  # puts trophies beside the remark


class Window(NamedTuple):
    """Marks a view that holds the rows around a tap pad's keys, in place of a page."""

    top_row: int  # of the whole board
    bottom_row: int
    first_key: tuple[int, int]  # a row's number, and a column
    last_key: tuple[int, int]


@dataclass(frozen=True, slots=True)
class BoardView:
    title: str
    subtitle: str
    stats: tuple[Stat, ...]
    rows: tuple[Row, ...]  # empty once the board is cleared
    adds: tuple[int, int] | None = None  # left, and out of how many
    last_move: Mark | None = None
    hint: Mark | None = None
    picked: Spot | None = None  # the first end of a move being tapped
    caption: Caption = NO_CAPTION
    page: int = 1
    pages: int = 1
    theme: Theme = Theme.DARK
    banner: Banner | None = None  # above the rows, or in their place
    window: Window | None = None
    partners: tuple[Spot, ...] = ()  # what the picked digit can be played with
    stranded: tuple[Spot, ...] = ()  # what a wrong move leaves with no way to be crossed out

    @property
    def has_rows_above(self) -> bool:
        return self.window.top_row < self.rows[0].number if self.window else self.page > 1

    @property
    def has_rows_below(self) -> bool:
        return self.window.bottom_row > self.rows[-1].number if self.window else self.page < self.pages

    @property
    def whereabouts(self) -> str:
        """Which part of a long board this is, such as "page 2 of 3". It is empty if the whole board is in view."""
        if not (self.has_rows_above or self.has_rows_below):
            return ""
        if self.window is None:
            return _("page {page} of {pages}", page=self.page, pages=self.pages)
        first, last = self.rows[0].number, self.rows[-1].number
        return _("rows {first} to {last} of {total}", first=first, last=last, total=self.window.bottom_row)

    @property
    def has_digits_without_keys(self) -> bool:
        cells = ((row.number, column) for row in self.rows for column, digit in enumerate(row.digits) if digit)
        return self.window is not None and any(self.is_out_of_play(*cell) for cell in cells)

    def is_out_of_play(self, row: int, column: int) -> bool:
        """Whether the game is over, or this is a tap pad's view and the cell's key is on another page."""
        if self.banner and not self.banner.celebrates:
            return True
        return self.window is not None and not self.window.first_key <= (row, column) <= self.window.last_key
