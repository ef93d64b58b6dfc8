"""Where everything stands on the picture of a board."""

from collections.abc import Sequence
from typing import NamedTuple

from renderers import header
from renderers.view import COLUMNS, LARGE_CELL_ROWS, ONE_PANEL_ROWS, TWO_PANEL_ROWS, BoardView

_CLEARED_ROWS = 4  # the room that a cleared board's card takes
_GUTTER_DIGITS = 2  # row numbers with more digits widen the picture
_DIVIDER_GAP = 19


class Scale(NamedTuple):
    """Sizes in pixels. A cell is its tile and the gap around it."""

    cell_width: int
    cell_height: int
    gap: int
    corner: int
    shadow: int
    digit: int
    label: int
    gutter: int
    header: int
    letters: int  # the height of the line of column letters
    footer: int
    line: int  # the thickness of the last move's route


LARGE = Scale(80, 70, gap=8, corner=11, shadow=4, digit=46, label=28, gutter=64,
              header=header.TALL, letters=48, footer=58, line=6)  # fmt: skip
MEDIUM = LARGE._replace(cell_height=54, gap=6, corner=9, shadow=3, digit=41)
SMALL = Scale(55, 36, gap=3, corner=6, shadow=0, digit=33, label=23, gutter=58,
              header=header.SHORT, letters=38, footer=52, line=4)  # fmt: skip


class Panel(NamedTuple):
    """A block of rows. A row's place counts from the top of the page; a place ending in .5 is between two rows."""

    scale: Scale
    left: int
    places: range
    number_xs: tuple[int, ...]

    @property
    def right(self) -> int:
        return self.left + len(COLUMNS) * self.scale.cell_width

    def x(self, column: float) -> int:
        return self.left + int((column + 0.5) * self.scale.cell_width)

    def y(self, place: float) -> int:
        scale = self.scale
        return scale.header + scale.letters + int((place - self.places.start + 0.5) * scale.cell_height)

    def shows(self, place: float) -> bool:
        return self.places.start - 0.5 <= place <= self.places.stop - 0.5


class Layout(NamedTuple):
    scale: Scale
    panel_rows: int
    gutter: int

    @property
    def split(self) -> bool:
        return self.scale is SMALL

    @property
    def width(self) -> int:
        grid = len(COLUMNS) * self.scale.cell_width
        return 2 * (self.gutter + grid + _DIVIDER_GAP) if self.split else grid + 2 * self.gutter

    @property
    def height(self) -> int:
        scale = self.scale
        return scale.header + scale.letters + self.panel_rows * scale.cell_height + scale.footer

    def panels(self, rows: int) -> list[Panel]:
        """Returns one panel, or two that share a row."""
        number_x = self.gutter // 2 - 2
        first = range(min(rows, self.panel_rows))
        if not self.split:
            return [Panel(self.scale, self.gutter, first, (number_x, self.width - number_x))]
        panels = [Panel(self.scale, self.gutter, first, (number_x,))]
        if rows > self.panel_rows:
            start = self.width // 2 + 2
            panels.append(Panel(self.scale, start + self.gutter, range(first.stop - 1, rows), (start + number_x,)))
        return panels


def layout_for(views: Sequence[BoardView]) -> Layout:
    """Returns the one layout with room for each of the views."""
    rows = max(len(view.rows) for view in views) or _CLEARED_ROWS
    if rows > TWO_PANEL_ROWS:
        raise ValueError(f"A picture holds at most {TWO_PANEL_ROWS} rows, not {rows}: split the board into pages.")
    if not all(view.rows for view in views):
        rows = max(rows, _CLEARED_ROWS)
    if rows <= LARGE_CELL_ROWS:
        scale = LARGE
    elif rows <= ONE_PANEL_ROWS or any(view.window for view in views):  # a pad is for a phone: never two panels
        scale = MEDIUM
    else:
        scale = SMALL
    digits = len(str(max((row.number for view in views for row in view.rows), default=1)))
    gutter = scale.gutter + max(0, digits - _GUTTER_DIGITS) * round(scale.label * 0.64)
    return Layout(scale, rows // 2 + 1 if scale is SMALL else rows, gutter)
