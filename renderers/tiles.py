"""What a cell can look like. Each state has a shape of its own as well as a colour."""

from functools import lru_cache

from renderers.layout import Scale
from renderers.lettering import BOLD, MEDIUM, SEMIBOLD, Face
from renderers.sprites import Sketch, Sprite, cached_sprite
from renderers.themes import Colour, Colours
from renderers.view import Row

_MIDDLE_COLUMNS = range(3, 6)
# Room for every one, in 1.5 MB. They are fetched for each cell, so they skip the slower shared cache.
_PLAIN_TILES = 324


def of_cell(colours: Colours, scale: Scale, row: Row, column: int) -> Sprite:
    if digit := row.digits[column]:
        return _live(colours, scale, digit, column in _MIDDLE_COLUMNS, column >= row.fresh_from)
    return crossed(colours, scale)


def _cell(colours: Colours, scale: Scale, ground: Colour) -> Sketch:
    return Sketch(colours, scale.cell_width, scale.cell_height, ground)


def _tile_size(scale: Scale) -> tuple[int, int]:
    # Even, so that the straight edges fall between pixels and stay sharp.
    return (scale.cell_width - scale.gap) // 2 * 2, (scale.cell_height - scale.gap) // 2 * 2


@lru_cache(maxsize=_PLAIN_TILES)
def crossed(colours: Colours, scale: Scale) -> Sprite:
    sketch = _cell(colours, scale, colours.card)
    sketch.box(*_tile_size(scale), scale.corner, colours.well)
    sketch.disc(scale.line / 2, colours.dot)
    return sketch.sprite()


@lru_cache(maxsize=_PLAIN_TILES)
def _live(colours: Colours, scale: Scale, digit: int, middle: bool, fresh: bool) -> Sprite:
    """Draws a tile on its shadow. One that was just added has a dark corner."""
    width, height = _tile_size(scale)
    column_fill = colours.middle_tile if middle else colours.tile
    fill = colours.fresh_tile if fresh else column_fill
    edge = int(colours.outlined)
    sketch = _cell(colours, scale, colours.card)
    if edge or scale.shadow:
        sketch.box(width, height, scale.corner, colours.shadow)
    sketch.box(width - 2 * edge, height - 2 * edge - scale.shadow, scale.corner - edge, fill, (0, -scale.shadow / 2))
    if fresh:
        inset, side = scale.corner // 2 + 1, scale.digit * 0.27
        x, y = inset - width / 2, inset - height / 2
        sketch.polygon([(x, y), (x + side, y), (x, y + side)], colours.ink)
    return sketch.sprite((str(digit), Face(scale.digit, SEMIBOLD), colours.ink), rise=scale.shadow // 2)


def _raised(colours: Colours, scale: Scale, fill: Colour, edge: Colour) -> tuple[Sketch, int, int]:
    """Returns a tile that fills its whole cell, and its size."""
    width, height = (side + scale.gap // 3 * 2 for side in _tile_size(scale))
    sketch = _cell(colours, scale, colours.card)
    sketch.box(width, height, scale.corner + 2, edge)
    sketch.box(width - 4, height - 4, scale.corner, fill)
    return sketch, width, height


@cached_sprite
def hinted(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a hinted tile, which has a double outline."""
    sketch, width, height = _raised(colours, scale, colours.hint_tile, colours.hint)
    outer, inner = (4, 7) if scale.shadow else (2, 4)
    sketch.box(width - 2 * outer, height - 2 * outer, scale.corner + 2 - outer, colours.ink)
    sketch.box(width - 2 * inner, height - 2 * inner, scale.corner + 2 - inner, colours.hint_tile)
    size = min(scale.digit, scale.cell_height - 6)
    return sketch.sprite((str(digit), Face(size, BOLD), colours.ink), cut_out=True)


@cached_sprite
def picked(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a picked tile, which has a bracket in each corner."""
    sketch, width, height = _raised(colours, scale, colours.picked_tile, colours.move)
    inset, arm = scale.corner * 0.7 + 1, scale.cell_height / 6
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = across * (width / 2 - inset), down * (height / 2 - inset)
            sketch.stroke([(x - across * arm, y), (x, y), (x, y - down * arm)], scale.digit / 13, colours.ink)
    return sketch.sprite((str(digit), Face(scale.digit, BOLD), colours.ink), cut_out=True)


@cached_sprite
def partner(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a tile that the picked one can be played with, which has a thick frame."""
    sketch, width, height = _raised(colours, scale, colours.picked_tile, colours.move)
    sketch.box(width - 16, height - 16, scale.corner - 3, colours.ink)
    sketch.box(width - 20, height - 20, scale.corner - 5, colours.tile)
    return sketch.sprite((str(digit), Face(scale.digit - 4, BOLD), colours.ink), cut_out=True)


@cached_sprite
def stranded(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a digit that can no longer be crossed out, on an eight-sided stop sign."""
    x, y = (side / 2 for side in _tile_size(scale))
    cut = y * 0.6
    right = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)]
    sketch = _cell(colours, scale, colours.card)
    sketch.polygon([*right, *((-across, -down) for across, down in right)], colours.warning)
    return sketch.sprite((str(digit), Face(scale.digit, BOLD), colours.card))


@cached_sprite
def out_of_play(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a live digit that cannot be tapped just now: shaded, and flat."""
    width, height = _tile_size(scale)
    sketch = _cell(colours, scale, colours.card)
    sketch.box(width, height, scale.corner, colours.dot)
    sketch.box(width - 4, height - 4, scale.corner - 2, colours.well)
    return sketch.sprite((str(digit), Face(scale.digit, MEDIUM), colours.label))


@cached_sprite
def ring(colours: Colours, scale: Scale, digit: int) -> Sprite:
    """Draws a digit that the last move took."""
    radius = min(27, _tile_size(scale)[1] // 2)
    sketch = _cell(colours, scale, colours.well)
    sketch.disc(radius, colours.move)
    sketch.disc(radius - max(2, radius / 9), colours.move_fill)
    return sketch.sprite((str(digit), Face(max(23, radius + 4), MEDIUM), colours.move), cut_out=True)


@cached_sprite
def joining_number(colours: Colours, scale: Scale, number: int, width: int) -> Sprite:
    """Draws the number of the row that is in both panels, in a pill."""
    sketch = Sketch(colours, width, scale.cell_height - 8, colours.card)
    sketch.box(width, scale.cell_height - 8, 9, colours.label)
    return sketch.sprite((str(number), Face(scale.label, SEMIBOLD), colours.card))
