"""A frozen description of one page of a board: all that a renderer is told."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

COLUMNS = "ABCDEFGHI"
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
