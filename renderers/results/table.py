"""A ranking as a picture."""

from typing import NamedTuple

from renderers import icons
from renderers.canvas import Align, Canvas
from renderers.footer import draw_footer
from renderers.header import TALL, draw_header
from renderers.lettering import MEDIUM, SEMIBOLD, Face, fit, width
from renderers.results.parts import EDGE, FOOTER, WIDTH, legible_name, write_notice
from renderers.stars import draw_stars, stars_width
from renderers.tables import Cell, Column, Stars, TableRow, TableView
from renderers.themes import THEMES, Colour, Colours
from translation import _

_TOP = TALL + 48
_ROW_HEIGHT, _ROW_PITCH = 48, 54
_GAP_HEIGHT = 16
_EMPTY_HEIGHT = 120
_PADDING = 18
_LEAST_NAME_ROOM, _LONG_NAME_ROOM = 210, 290
_STAR_SIZE = 34
_MEDAL = 36
_RANK, _NAME, _YOU_FACE = Face(24, SEMIBOLD), Face(28, MEDIUM), Face(23, MEDIUM)
_SHRUNK_NAME = Face(22, MEDIUM)
_YOU_GAP = 12


class _Style(NamedTuple):
    heading: Face
    plain: Face
    strong: Face
    gap: int

    def face(self, column: Column) -> Face:
        return self.strong if column.strong else self.plain


# From roomy to tight: a table takes the first that leaves room for names.
_STYLES = (
    _Style(Face(19, MEDIUM), Face(24), Face(28, SEMIBOLD), 32),
    _Style(Face(19, MEDIUM), Face(24), Face(28, SEMIBOLD), 20),
    _Style(Face(16, MEDIUM), Face(20), Face(24, SEMIBOLD), 16),
    _Style(Face(14, MEDIUM), Face(18), Face(22, SEMIBOLD), 12),
)


class _Grid(NamedTuple):
    style: _Style
    rank_x: int
    name: range
    columns: list[tuple[Column, range]]


class _Look(NamedTuple):
    fill: Colour
    edge: Colour
    text: Colour
    accent: Colour


def table_png(view: TableView) -> bytes:
    gaps = [view.follows_gap(index) for index in range(len(view.rows))]
    body = len(gaps) * _ROW_PITCH + sum(gaps) * _GAP_HEIGHT or _EMPTY_HEIGHT
    caption = view.footer_left
    has_footer = caption.lead or caption.detail or caption.note or view.footer_right
    colours = THEMES[view.theme]
    canvas = Canvas(colours, WIDTH, _TOP + body + (FOOTER if has_footer else EDGE) - (_ROW_PITCH - _ROW_HEIGHT))
    draw_header(canvas, TALL, view.title, view.subtitle, view.stats)
    draw_footer(canvas, FOOTER, view.footer_left, view.footer_right)
    if not view.rows:
        write_notice(canvas, view.empty, (TALL + _TOP + body) // 2, colours.card)
        return canvas.png()

    grid = _plan(view)
    _draw_headings(canvas, grid)
    top = _TOP
    for row, gap in zip(view.rows, gaps, strict=True):
        if gap:
            canvas.paste(icons.three_dots(colours, 3, colours.dot), grid.rank_x, top + _GAP_HEIGHT // 2 - 3)
            top += _GAP_HEIGHT
        _draw_row(canvas, grid, row, top)
        top += _ROW_PITCH
    return canvas.png()


def _rank_text(row: TableRow) -> str:
    return "–" if row.rank is None else str(row.rank)


def _cell_width(cell: Cell, face: Face) -> int:
    return stars_width(cell, _STAR_SIZE) if isinstance(cell, Stars) else width(cell, face)


def _you() -> str:
    # Translators: beside the reader's own name.
    return _("you")


def _you_room(row: TableRow) -> int:
    return _YOU_GAP + width(_you(), _YOU_FACE) if row.you else 0


def _plan(view: TableView) -> _Grid:
    """Makes each column as wide as what it holds, and gives names the rest."""
    rank_width = max(_MEDAL, *(width(_rank_text(row), _RANK) for row in view.rows))
    name_x, right = EDGE + 2 * _PADDING + rank_width, WIDTH - EDGE - _PADDING
    longest_name = max(width(legible_name(row.name, row.username), _SHRUNK_NAME) + _you_room(row) for row in view.rows)
    for style in _STYLES:
        widths = [width(column.heading.upper(), style.heading) for column in view.columns]
        for row in view.rows:
            for index, (cell, column) in enumerate(zip(row.cells, view.columns, strict=False)):
                widths[index] = max(widths[index], _cell_width(cell, style.face(column)))
        shared = right - name_x - style.gap * len(widths)
        if shared - sum(widths) >= min(max(longest_name, _LEAST_NAME_ROOM), _LONG_NAME_ROOM):
            break
    room = widest = max(0, shared - _LEAST_NAME_ROOM)
    while sum(min(each, widest) for each in widths) > room:
        widest -= 1
    spans: list[range] = []
    for each in reversed(widths):
        spans.insert(0, range(right - min(each, widest), right))
        right = spans[0].start - style.gap
    columns = list(zip(view.columns, spans, strict=True))
    return _Grid(style, EDGE + _PADDING + rank_width // 2, range(name_x, right), columns)


def _write_in(canvas: Canvas, text: str, column: Column, span: range, y: int, face: Face, look: _Look) -> None:
    x, align = (span.stop, Align.RIGHT) if column.numeric else (span.start, Align.LEFT)
    text, face = fit(text, face, len(span))
    canvas.write(text, x, y, face, look.text, look.fill, align)


def _draw_headings(canvas: Canvas, grid: _Grid) -> None:
    colours = canvas.colours
    look = _Look(colours.card, colours.card, colours.label, colours.label)
    for column, span in [(Column(_("Player")), grid.name), *grid.columns]:
        _write_in(canvas, column.heading.upper(), column, span, _TOP - 21, grid.style.heading, look)


def _look_of(colours: Colours, row: TableRow) -> _Look:
    if row.you:
        return _Look(colours.move_fill, colours.move, colours.text, colours.move)
    if row.rank == 1:
        edge = colours.shadow if colours.outlined else colours.tile
        return _Look(colours.tile, edge, colours.ink, colours.ink)
    return _Look(colours.well, colours.well, colours.text, colours.move)


def _draw_row(canvas: Canvas, grid: _Grid, row: TableRow, top: int) -> None:
    colours, y = canvas.colours, top + _ROW_HEIGHT // 2
    look = _look_of(colours, row)
    icons.draw_slab(canvas, (EDGE, top, WIDTH - EDGE, top + _ROW_HEIGHT), look.fill, edge=look.edge)

    colour, ground = look.text, look.fill
    if row.rank in (1, 2, 3):
        colour, ground, half = colours.ink, colours.medals[row.rank - 1], _MEDAL // 2
        box = (grid.rank_x - half, y - half, grid.rank_x + half, y + half)
        icons.draw_slab(canvas, box, ground, ground=look.fill, radius=8)
    canvas.write(_rank_text(row), grid.rank_x, y, _RANK, colour, ground, Align.CENTRE)

    name, face = fit(legible_name(row.name, row.username), _NAME, len(grid.name) - _you_room(row))
    canvas.write(name, grid.name.start, y, face, look.text, look.fill)
    if row.you:
        canvas.write(_you(), grid.name.start + width(name, face) + _YOU_GAP, y + 2, _YOU_FACE, look.accent, look.fill)

    for cell, (column, span) in zip(row.cells, grid.columns, strict=False):
        _draw_cell(canvas, cell, column, span, y, grid.style.face(column), look)


def _draw_cell(canvas: Canvas, cell: Cell, column: Column, span: range, y: int, face: Face, look: _Look) -> None:
    if isinstance(cell, Stars):
        size = next((size for size in range(_STAR_SIZE, 1, -1) if stars_width(cell, size) <= len(span)), 1)
        draw_stars(canvas, cell, span.start, y, size, look.fill)
    else:
        _write_in(canvas, cell, column, span, y, face, look)
