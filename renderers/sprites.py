"""Small smooth pictures, drawn slowly once and then pasted many times."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image, ImageDraw

from renderers.lettering import Face, letter
from renderers.palette import palette_of
from renderers.themes import Colour, Colours

CACHE_BYTES = 4_000_000
_ENTRY_BYTES = 1000  # what a sprite costs besides its pixels
_OVERSAMPLING = 4

Point = tuple[float, float]
_Arguments = ParamSpec("_Arguments")


class Sprite(NamedTuple):
    """Palette indexes, and where their top left corner stands from the point that they are pasted at."""

    indexes: Image.Image
    left: int
    top: int
    mask: Image.Image | None = None


def _bytes_held(sprite: Sprite) -> int:
    return _ENTRY_BYTES + sprite.indexes.width * sprite.indexes.height * (1 if sprite.mask is None else 2)


_cache: LRUCache[Hashable, Sprite] = LRUCache(CACHE_BYTES, _bytes_held)
_cache_lock = threading.Lock()


def cached_sprite(draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
    """Caches a function's sprites in the one cache that all share, so that one limit bounds their memory."""
    return cached(_cache, key=partial(hashkey, draw), lock=_cache_lock)(draw)


class Sketch:
    """Shapes drawn large and then reduced, which smooths their edges. The point (0, 0) is the middle."""

    def __init__(self, colours: Colours, width: int, height: int, ground: Colour) -> None:
        self._colours = colours
        self._ground = ground
        self._left, self._top = -(width // 2), -(height // 2)
        self._large = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._large)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self._left) * _OVERSAMPLING), round((y - self._top) * _OVERSAMPLING)

    def box(self, width: float, height: float, radius: float, colour: Colour, at: Point = (0, 0)) -> None:
        left, top = self._at(at[0] - width / 2, at[1] - height / 2)
        right, bottom = self._at(at[0] + width / 2, at[1] + height / 2)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * _OVERSAMPLING), colour)

    def disc(self, radius: float, colour: Colour, at: Point = (0, 0)) -> None:
        self.box(2 * radius, 2 * radius, radius, colour, at)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon([self._at(*point) for point in points], colour)

    def stroke(self, points: Sequence[Point], thickness: float, colour: Colour) -> None:
        self._draw.line([self._at(*point) for point in points], colour, round(thickness * _OVERSAMPLING))
        for point in points:
            self.disc(thickness / 2, colour, point)

    def sprite(self, text: tuple[str, Face, Colour] | None = None, *, rise: int = 0, cut_out: bool = False) -> Sprite:
        """Returns the sprite, with any text `rise` pixels above its middle. A cut-out is pasted without its ground."""
        shapes = self._large.reduce(_OVERSAMPLING)
        picture = Image.new("RGB", shapes.size, self._ground)
        picture.paste(shapes, mask=shapes)
        if text:
            words, face, colour = text
            line = letter(words, face)
            x = line.left - line.advance // 2 - self._left
            y = line.top + face.cap_height // 2 - rise - self._top
            picture.paste(colour, (x, y), line.coverage)
        mask = shapes.getchannel("A").point(lambda alpha: 255 * (alpha > 40), "1") if cut_out else None
        return Sprite(palette_of(self._colours).indexes_of(picture), self._left, self._top, mask)
