"""The line that joins a move's cells: traced on the page's grid, then drawn on each panel that it crosses."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from renderers.canvas import Canvas
from renderers.layout import Panel
from renderers.sprites import Sketch, Sprite, cached_sprite
from renderers.themes import Colour, Colours
from renderers.view import COLUMNS, BoardView, Mark, Route

_LEFT_EDGE, _RIGHT_EDGE = -0.58, len(COLUMNS) - 0.42


class Point(NamedTuple):
    place: float
    column: float


class Leg(NamedTuple):
    """A level stretch, or one that drops by half a row."""

    start: Point
    end: Point
    arrow: Point | None = None  # the end at which the route leaves the grid or comes back


def place_of(view: BoardView, number: int) -> float:
    """Returns a row's place: between two rows if it has vanished, and off the end if it is on another page."""
    place = bisect_left(view.rows, number, key=lambda row: row.number)
    if place == len(view.rows):
        return place if view.has_rows_below else place - 0.5
    if view.rows[place].number == number:
        return place
    return -1 if place == 0 and view.has_rows_above else place - 0.5


def _straight(start: Point, end: Point, rows: int) -> Iterator[Leg]:
    """Yields a row, column or diagonal, from its upper end."""
    if start.place == end.place:
        yield Leg(start, end)
        return
    slope = (end.column > start.column) - (end.column < start.column)
    # A diagonal moves one column a row. How far off another page's end lies is unknown, so count from the end in sight.
    places = range(math.floor(start.place) + 1, math.ceil(end.place))
    if start.place < -0.5:
        if end.place >= rows and slope:
            return
        columns = [end.column - slope * (len(places) - step) for step in range(len(places))]
        start = Point(start.place, end.column - slope * (len(places) + 1))
    else:
        reach = len(places) if end.place >= rows else abs(end.column - start.column)
        columns = [start.column + slope * min(step + 1, reach) for step in range(len(places))]
        if end.place >= rows:
            end = Point(end.place, start.column + slope * (len(places) + 1))
    stops = [start, *map(Point, places, columns), end]
    for upper, lower in pairwise(Point(p, min(max(c, _LEFT_EDGE), _RIGHT_EDGE)) for p, c in stops):
        if lower.place - upper.place == 1:
            middle = Point(upper.place + 0.5, (upper.column + lower.column) / 2)
            yield from (Leg(upper, middle), Leg(middle, lower))
        else:
            yield Leg(upper, lower)


def _out(point: Point, edge: float) -> Leg:
    end = Point(point.place, edge)
    return Leg(point, end, arrow=end)


def trace(view: BoardView, mark: Mark) -> list[Leg]:
    """Returns the legs of a move's route, in places and columns."""
    points = [Point(place_of(view, spot.row), spot.column) for spot in sorted(mark.spots)]
    if not points:
        return []
    first, last, rows = points[0], points[-1], len(view.rows)
    if mark.route in (Route.HEADS, Route.TAILS):
        edge = _LEFT_EDGE if mark.route is Route.HEADS else _RIGHT_EDGE
        link = _straight(Point(first.place, edge), Point(last.place, edge), rows)
        return [*(Leg(point, Point(point.place, edge)) for point in points), *link]
    if mark.route is Route.ENDS:
        return [_out(first, _LEFT_EDGE), _out(last, _RIGHT_EDGE)]
    if mark.route is Route.WRAP and len({spot.row for spot in mark.spots}) > 1:
        way_in = Point(last.place, _LEFT_EDGE)
        return [_out(first, _RIGHT_EDGE), Leg(way_in, last, arrow=way_in)]
    return [leg for start, end in pairwise(points) for leg in _straight(start, end, rows)]


def cells_passed(legs: list[Leg]) -> set[tuple[int, int]]:
    """Returns the place and column of each cell whose middle the route runs through."""
    cells = set()
    for start, end, _ in legs:
        stretches = [(start, end)] if start.place == end.place else [(start, start), (end, end)]
        for one, other in stretches:
            if one.place % 1 == 0:
                left, right = sorted((one.column, other.column))
                cells |= {(int(one.place), column) for column in range(math.ceil(left), math.floor(right) + 1)}
    return cells


@cached_sprite
def _slant(colours: Colours, across: int, down: int, thickness: int, colour: Colour) -> Sprite:
    """Draws a sloping band, cut level at the top and bottom so that one joins the next without a seam."""
    half = thickness / 2 * math.hypot(across, down) / down
    sketch = Sketch(colours, abs(across) + 2 * math.ceil(half) + 2, down, colours.well)
    middle = down / 2 - down // 2
    top, bottom = middle - down, middle + down
    corners = [(-across - half, top), (-across + half, top), (across + half, bottom), (across - half, bottom)]
    sketch.polygon(corners, colour)
    return sketch.sprite(cut_out=True)


@cached_sprite
def _arrowhead(colours: Colours, across: int, down: int, size: int, colour: Colour) -> Sprite:
    length = math.hypot(across, down)
    x, y = across / length * size, down / length * size
    sketch = Sketch(colours, 3 * size, 3 * size, colours.card)
    sketch.polygon([(x * 0.8, y * 0.8), (-x * 0.6 - y, -y * 0.6 + x), (-x * 0.6 + y, -y * 0.6 - x)], colour)
    return sketch.sprite(cut_out=True)


def _arrows(panel: Panel, legs: list[Leg]) -> Iterator[tuple[Point, int, int]]:
    """Yields where the route leaves the panel or comes into it, and how far across and down it is heading."""
    runs_on = {
        near
        for leg in legs
        for near, far in ((leg.start, leg.end), (leg.end, leg.start))
        if panel.shows(near.place) and not panel.shows(far.place)
    }
    for leg in filter(lambda leg: _is_on(panel, leg), legs):
        across = panel.x(leg.end.column) - panel.x(leg.start.column)
        down = panel.y(leg.end.place) - panel.y(leg.start.place)
        if leg.arrow:
            yield leg.arrow, 1 if across > 0 else -1, 0
        if down and leg.start in runs_on:
            yield leg.start, -across, -down
        if down and leg.end in runs_on:
            yield leg.end, across, down


def _is_on(panel: Panel, leg: Leg) -> bool:
    return panel.shows(leg.start.place) and panel.shows(leg.end.place)


def draw_route(canvas: Canvas, panel: Panel, legs: list[Leg], thickness: int, colour: Colour) -> None:
    colours, half = canvas.colours, thickness // 2
    # Arrowheads go first, or their soft edges would show as a crack across the line.
    for point, across, down in _arrows(panel, legs):
        arrowhead = _arrowhead(colours, across, down, half + panel.scale.label // 4, colour)
        canvas.paste(arrowhead, panel.x(point.column), panel.y(point.place))
    for leg in filter(lambda leg: _is_on(panel, leg), legs):
        x0, y0 = panel.x(leg.start.column), panel.y(leg.start.place)
        x1, y1 = panel.x(leg.end.column), panel.y(leg.end.place)
        if y0 == y1:
            corner = 0 if leg.arrow else half
            canvas.fill(min(x0, x1) - corner, y0 - half, max(x0, x1) + corner, y0 + half, colour)
        elif x0 == x1:
            canvas.fill(x0 - half, y0, x0 + half, y1 + 1, colour)
        else:
            canvas.paste(_slant(colours, x1 - x0, y1 - y0, thickness, colour), (x0 + x1) // 2, (y0 + y1) // 2)
