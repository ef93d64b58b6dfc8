"""A result's stars, and the cup for the best possible."""

import math

from renderers.canvas import Canvas
from renderers.sprites import Sketch, Sprite, cached_sprite
from renderers.tables import Stars
from renderers.themes import Colour, Colours


def stars_width(stars: Stars, size: int) -> int:
    return (stars.earned + stars.is_best) * (size + 2)


def draw_stars(canvas: Canvas, stars: Stars, left: int, y: int, size: int, ground: Colour) -> None:
    shapes = [_star] * stars.earned + [_cup] * stars.is_best
    for index, shape in enumerate(shapes):
        canvas.paste(shape(canvas.colours, size, ground), left + index * (size + 2) + size // 2 + 1, y)


@cached_sprite
def _star(colours: Colours, size: int, ground: Colour) -> Sprite:
    reaches = [(size * (0.24 if corner % 2 else 0.48), corner * math.pi / 5) for corner in range(11)]
    corners = [(reach * math.sin(angle), size * 0.04 - reach * math.cos(angle)) for reach, angle in reaches]
    sketch = Sketch(colours, size + 2, size + 2, ground)
    _draw_in_gold(sketch, colours, corners, size)
    return sketch.sprite()


@cached_sprite
def _cup(colours: Colours, size: int, ground: Colour) -> Sprite:
    sketch = Sketch(colours, size + 2, size + 2, ground)
    for side in (-size, size):
        handle = [(0.26 * side, -0.3 * size), (0.44 * side, -0.3 * size), (0.4 * side, -0.08 * size), (0, 0.08 * size)]
        sketch.stroke(handle, size / 11, colours.bronze)
    right = [(0.28, -0.42), (0.24, -0.05), (0.07, 0.12), (0.07, 0.28), (0.24, 0.32), (0.24, 0.43)]
    outline = [*right, *((-x, y) for x, y in reversed(right)), right[0]]
    _draw_in_gold(sketch, colours, [(x * size, y * size) for x, y in outline], size)
    return sketch.sprite()


def _draw_in_gold(sketch: Sketch, colours: Colours, outline: list[tuple[float, float]], size: int) -> None:
    """Fills a shape and gives it a dark edge, since the leader's row is pale."""
    sketch.polygon(outline, colours.hint_tile)
    sketch.stroke(outline, size / 18, colours.ink)
