"""One fixed palette a theme. Pictures are built from its indexes, so saving one needs no search for colours."""

import math
from functools import lru_cache

from PIL import Image

from renderers.themes import THEMES, Colour, Colours

# The distance in RGB between shades of one edge. Finer steps cost bytes and cannot be seen.
_SHADE_STEP = 56
# Pillow matches colours to a palette only roughly, and would confuse entries any closer than this.
_LEAST_DISTANCE = 12


def _shades(front: Colour, back: Colour) -> list[Colour]:
    """Returns even steps from `back` to `front`, both included."""
    steps = max(1, round(math.dist(front, back) / _SHADE_STEP))
    return [
        Colour(*(round(b + (f - b) * step / steps) for f, b in zip(front, back, strict=True)))
        for step in range(steps + 1)
    ]


class Palette:
    def __init__(self, colours: Colours) -> None:
        pairs = colours.pairs()
        self.entries = list(dict.fromkeys(colour for pair in pairs for colour in pair))
        for pair in pairs:
            for shade in _shades(*pair):
                if all(math.dist(shade, entry) >= _LEAST_DISTANCE for entry in self.entries):
                    self.entries.append(shade)
        self.index = {entry: index for index, entry in enumerate(self.entries)}
        self.data = bytes(channel for entry in self.entries for channel in entry)

    def nearest(self, colour: Colour) -> int:
        return self.index[min(self.entries, key=lambda entry: math.dist(entry, colour))]

    def indexes_of(self, picture: Image.Image) -> Image.Image:
        """Turns an RGB picture into an "L" picture of indexes."""
        model = Image.new("P", (1, 1))
        model.putpalette(self.data)
        matched = picture.quantize(palette=model, dither=Image.Dither.NONE)
        return Image.frombytes("L", picture.size, matched.tobytes())


@lru_cache(maxsize=len(THEMES))
def palette_of(colours: Colours) -> Palette:
    return Palette(colours)


@lru_cache(maxsize=256)
def ramp(colours: Colours, front: Colour, back: Colour) -> bytes:
    """Returns a table from coverage (0 to 255) to the index of that much `front` over `back`."""
    indexes = [palette_of(colours).nearest(shade) for shade in _shades(front, back)]
    return bytes(indexes[round(coverage * (len(indexes) - 1) / 255)] for coverage in range(256))
