"""A card under construction, as palette indexes."""

import struct
from enum import Enum

from isal import isal_zlib
from PIL import Image

from renderers import lettering
from renderers.lettering import Face
from renderers.palette import palette_of, ramp
from renderers.sprites import Sprite, cached_sprite
from renderers.themes import Colour, Colours

BORDER = 2
_COMPRESSION = 2  # level 3 takes six times as long, and is no smaller
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _PALETTE_MODE = 8, 3


class Align(Enum):
    LEFT = 0
    CENTRE = 1
    RIGHT = 2


@cached_sprite
def _words(colours: Colours, text: str, face: Face, colour: Colour, ground: Colour, halves: int) -> Sprite:
    """Draws a line of text, of which `halves` halves stand left of the point that it is pasted at."""
    line = lettering.letter(text, face)
    indexes = line.coverage.tobytes().translate(ramp(colours, colour, ground))
    picture = Image.frombytes("L", line.coverage.size, indexes)
    return Sprite(picture, line.left - line.advance * halves // 2, line.top + face.cap_height // 2)


class Canvas:
    """A bordered picture in one theme, on which sprites and text are pasted."""

    def __init__(self, colours: Colours, width: int, height: int) -> None:
        self.colours = colours
        self.width, self.height = width, height
        self.palette = palette_of(colours)
        self.indexes = Image.new("L", (width, height), self.palette.index[colours.card])
        for left in (0, width - BORDER):
            self.fill(left, 0, left + BORDER, height, colours.border)
        for top in (0, height - BORDER):
            self.fill(0, top, width, top + BORDER, colours.border)

    def fill(self, left: int, top: int, right: int, bottom: int, colour: Colour) -> None:
        self.indexes.paste(self.palette.index[colour], (left, top, right, bottom))

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        self.indexes.paste(sprite.indexes, (x + sprite.left, y + sprite.top), sprite.mask)

    def write(
        self, text: str, x: int, y: int, face: Face, colour: Colour, ground: Colour, align: Align = Align.LEFT
    ) -> None:
        """Writes on a plain `ground`, with the middle of the capitals at `y`."""
        if text:
            self.paste(_words(self.colours, text, face, colour, ground, align.value), x, y)

    def png(self) -> bytes:
        """Encodes the card, in a fifth of the time that Pillow's own compression takes."""
        # Each line starts with the number of its filter. Cropping past the edge puts 0 there, which means none.
        lines = self.indexes.crop((-1, 0, self.width, self.height)).tobytes()
        chunks = (
            _chunk(b"IHDR", struct.pack(">IIBB3x", self.width, self.height, _BITS_A_PIXEL, _PALETTE_MODE)),
            _chunk(b"PLTE", self.palette.data),
            _chunk(b"IDAT", isal_zlib.compress(lines, _COMPRESSION)),
            _chunk(b"IEND", b""),
        )
        return b"".join((_PNG_SIGNATURE, *chunks))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
