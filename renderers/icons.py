"""The small shapes that boards and result cards share."""

from math import cos, pi, sin

from renderers.canvas import Canvas
from renderers.sprites import Sketch, Sprite, cached_sprite
from renderers.themes import Colour, Colours

PIP_PITCH = 31
_PIP_RADIUS = 13
_MOST_PIPS = 9


@cached_sprite
def _pip(colours: Colours, colour: Colour, ground: Colour, spent: bool) -> Sprite:
    sketch = Sketch(colours, 2 * _PIP_RADIUS + 2, 2 * _PIP_RADIUS + 2, ground)
    sketch.disc(_PIP_RADIUS, colour)
    if spent:
        sketch.disc(_PIP_RADIUS - 2.5, ground)
    else:
        sketch.box(16, 4, 1.5, ground)
        sketch.box(4, 16, 1.5, ground)
    return sketch.sprite()


def pips_width(adds: tuple[int, int]) -> int:
    return (min(adds[1], _MOST_PIPS) - 1) * PIP_PITCH + 2 * _PIP_RADIUS


def draw_pips(
    canvas: Canvas, adds: tuple[int, int], left: int, y: int, colour: Colour, ring: Colour, ground: Colour
) -> None:
    """Draws a plus for each add that is left, and an empty ring for each that is spent."""
    remaining, total = adds
    for place in range(min(total, _MOST_PIPS)):
        spent = place >= remaining
        pip = _pip(canvas.colours, ring if spent else colour, ground, spent)
        canvas.paste(pip, left + _PIP_RADIUS + place * PIP_PITCH, y)


@cached_sprite
def three_dots(colours: Colours, radius: int, colour: Colour) -> Sprite:
    sketch = Sketch(colours, 8 * radius + 2, 2 * radius + 2, colours.card)
    for step in (-3, 0, 3):
        sketch.disc(radius, colour, (step * radius, 0))
    return sketch.sprite()


@cached_sprite
def tick(colours: Colours, size: int, colour: Colour, ground: Colour) -> Sprite:
    sketch = Sketch(colours, size + 2, size, ground)
    points = [(-0.42, 0.03), (-0.14, 0.3), (0.42, -0.3)]
    sketch.stroke([(x * size, y * size) for x, y in points], size / 6.5, colour)
    return sketch.sprite()


@cached_sprite
def cross(colours: Colours, size: int, colour: Colour, ground: Colour) -> Sprite:
    sketch = Sketch(colours, size, size, ground)
    reach = size * 0.32
    for side in (-reach, reach):
        sketch.stroke([(-reach, side), (reach, -side)], size / 6.5, colour)
    return sketch.sprite()


@cached_sprite
def flag(colours: Colours, size: int, colour: Colour, ground: Colour) -> Sprite:
    """Draws a chequered flag."""
    sketch, square = Sketch(colours, size, size, ground), size / 5.5
    left, top = -size * 0.34, -size * 0.4
    sketch.stroke([(left, top), (left, -top)], size / 14, colour)
    sketch.box(4 * square + 4, 3 * square + 4, 1, colour, (left + 2 * square + 2, top + 1.5 * square))
    for row in range(3):
        for column in range(row % 2, 4, 2):
            sketch.box(square, square, 0, ground, (left + (column + 0.5) * square + 2, top + (row + 0.5) * square))
    return sketch.sprite()


@cached_sprite
def warning_sign(colours: Colours, size: int) -> Sprite:
    sketch = Sketch(colours, size, size, colours.well)
    reach = size / 2 - 2
    corners = [(0, 1 - reach), (reach, reach - 1), (-reach, reach - 1), (0, 1 - reach)]
    sketch.polygon(corners, colours.warning)
    sketch.stroke(corners, 3, colours.warning)
    sketch.stroke([(0, -size * 0.13), (0, size * 0.08)], size / 8, colours.well)
    sketch.disc(size / 14, colours.well, (0, size * 0.27))
    return sketch.sprite()


@cached_sprite
def sparkle(colours: Colours, radius: int, colour: Colour) -> Sprite:
    sketch = Sketch(colours, 2 * radius, 2 * radius, colours.card)
    far, near = radius, radius / 4
    sketch.polygon(
        [(0, -far), (near, -near), (far, 0), (near, near), (0, far), (-near, near), (-far, 0), (-near, -near)], colour
    )
    return sketch.sprite()


@cached_sprite
def star(colours: Colours, radius: int, *, is_earned: bool) -> Sprite:
    """Draws a gold star, or an empty one."""
    sketch = Sketch(colours, 2 * radius + 8, 2 * radius + 8, colours.card)
    reaches = (radius, radius / 2) * 5
    corners = [(reach * sin(turn * pi / 5), -reach * cos(turn * pi / 5)) for turn, reach in enumerate(reaches)]
    sketch.polygon(corners, colours.hint_tile if is_earned else colours.well)
    sketch.stroke([*corners, corners[0]], 5, colours.hint if is_earned else colours.dot)
    return sketch.sprite(cut_out=True)


@cached_sprite
def trophy(colours: Colours, size: int) -> Sprite:
    sketch, gold, unit = Sketch(colours, size, size, colours.card), colours.hint, size / 16
    for side in (-unit, unit):
        handle = [(4, -5), (7, -5), (6.5, -2), (3, 0)]
        sketch.stroke([(x * side, y * unit) for x, y in handle], 1.2 * unit, gold)
    sketch.box(9 * unit, 5 * unit, unit / 2, gold, (0, -4.5 * unit))
    sketch.disc(4.5 * unit, gold, (0, -2 * unit))
    sketch.box(2 * unit, 5 * unit, 0, gold, (0, 4 * unit))
    sketch.box(8 * unit, 2 * unit, unit / 2, gold, (0, 6.5 * unit))
    return sketch.sprite()


@cached_sprite
def disc(colours: Colours, radius: int, fill: Colour, edge: Colour, thickness: int) -> Sprite:
    sketch = Sketch(colours, 2 * radius + 2, 2 * radius + 2, colours.card)
    sketch.disc(radius, edge)
    sketch.disc(radius - thickness, fill)
    return sketch.sprite(cut_out=True)


@cached_sprite
def _slab_sample(colours: Colours, radius: int, fill: Colour, edge: Colour, ground: Colour) -> Sprite:
    side = 2 * radius + 2
    sketch = Sketch(colours, side, side, ground)
    sketch.box(side, side, radius, edge)
    sketch.box(side - 4, side - 4, radius - 2, fill)
    return sketch.sprite()


def draw_slab(
    canvas: Canvas,
    box: tuple[int, int, int, int],
    fill: Colour,
    *,
    edge: Colour | None = None,
    ground: Colour | None = None,
    radius: int = 10,
) -> None:
    """Draws a rounded box of any size. Only its corners need smoothing, and they come from one small sample."""
    left, top, right, bottom = box
    edge = edge or fill
    sample = _slab_sample(canvas.colours, radius, fill, edge, ground or canvas.colours.card).indexes
    canvas.fill(left, top, right, bottom, edge)
    canvas.fill(left + 2, top + 2, right - 2, bottom - 2, fill)
    for x, from_x in ((left, 0), (right - radius, radius + 2)):
        for y, from_y in ((top, 0), (bottom - radius, radius + 2)):
            canvas.paste(Sprite(sample.crop((from_x, from_y, from_x + radius, from_y + radius)), 0, 0), x, y)
