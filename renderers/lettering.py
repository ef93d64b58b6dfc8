"""Text in the bundled fonts. Lines are put together from cached glyphs, far faster than FreeType lays them out."""

import re
import threading
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

REGULAR, MEDIUM, SEMIBOLD, BOLD = 400, 500, 600, 700
ELLIPSIS = "…"

_MAIN_FONT = Path(__file__).parent / "fonts" / "Lexend.ttf"
_FALLBACK_FONT = _MAIN_FONT.with_name("NotoSans.ttf")
# Greek and Cyrillic. Lexend has four Greek letters, as symbols, which would stand out in a word.
_IN_FALLBACK = re.compile("[\u0370-\u052f\u1f00-\u1fff№]")
_CAP_HEIGHT = 0.7
_LONGEST_LINE = 200  # more characters than any picture has room for
_NO_SUCH_CHARACTER = "\uffff"
_FREETYPE = threading.Lock()  # a face serves one thread at a time


class Face(NamedTuple):
    size: int
    weight: int = REGULAR

    @property
    def cap_height(self) -> int:
        return round(self.size * _CAP_HEIGHT)


class Lettering(NamedTuple):
    """How much of each pixel the text covers, and where that picture stands from the start of the baseline."""

    coverage: Image.Image
    left: int
    top: int
    advance: int


@lru_cache(maxsize=6)
def _font(file: Path, face: Face) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so every host draws the same picture.
    font = ImageFont.truetype(file, face.size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([face.weight])
    return font


@lru_cache(maxsize=3072)
def _glyph(character: str, face: Face) -> Lettering:
    return _draw_glyph(character, _font_for(character), face)


def _font_for(character: str) -> Path:
    return _FALLBACK_FONT if _IN_FALLBACK.match(character) else _MAIN_FONT


def _draw_glyph(character: str, file: Path, face: Face) -> Lettering:
    with _FREETYPE:
        font = _font(file, face)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        coverage = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(coverage).text((-left, -top), character, 255, font, anchor="ls")
        return Lettering(coverage, left, top, round(font.getlength(character)))


@lru_cache(maxsize=1024)
def can_draw(character: str) -> bool:
    if " " <= character <= "~":
        return True
    if unicodedata.category(character)[0] in "CMZ":  # controls, stacking marks and odd spaces
        return False
    face = Face(16)
    drawn = _glyph(character, face).coverage
    return drawn.getbbox() is not None and drawn != _draw_glyph(_NO_SUCH_CHARACTER, _font_for(character), face).coverage


def drawable(text: str) -> str:
    """Returns the text on one line, without the characters that the fonts lack."""
    words = unicodedata.normalize("NFC", text[:_LONGEST_LINE]).split()
    return " ".join(filter(None, ("".join(filter(can_draw, word)) for word in words)))


def width(text: str, face: Face) -> int:
    return _width(text[:_LONGEST_LINE], face)


@lru_cache(maxsize=512)
def _width(text: str, face: Face) -> int:
    return sum(_glyph(character, face).advance for character in drawable(text))


def shorten(text: str, face: Face, room: int) -> str:
    """Returns the text, cut with an ellipsis if it is wider than `room`."""
    if width(text, face) <= room:
        return text
    room -= width(ELLIPSIS, face)
    kept = ""
    for character in drawable(text):
        room -= _glyph(character, face).advance
        if room < 0:
            break
        kept += character
    return kept.rstrip() + ELLIPSIS if kept else ""


def fit(text: str, face: Face, room: int) -> tuple[str, Face]:
    """Shrinks the text by up to a quarter to fit `room`, and then cuts it."""
    face = _shrunk(face, [text], room)
    return shorten(text, face, room), face


def wrap(text: str, face: Face) -> list[str]:
    """Breaks the text between words into two lines, as evenly as it can. A single word stays whole."""
    words = text[:_LONGEST_LINE].split(" ")
    breaks = [[" ".join(words[:index]), " ".join(words[index:])] for index in range(1, len(words))]
    return min(breaks, key=lambda lines: max(width(line, face) for line in lines), default=[text])


def fit_in_two_lines(text: str, face: Face, room: int) -> tuple[list[str], Face]:
    """Fits the text on one line if it shrinks by no more than a quarter, and else on two."""
    shrunk = _shrunk(face, [text], room)
    if width(text, shrunk) <= room:
        return [text], shrunk
    lines = wrap(text, shrunk)
    shrunk = _shrunk(shrunk, lines, room)
    return [shorten(line, shrunk, room) for line in lines], shrunk


def _shrunk(face: Face, lines: list[str], room: int) -> Face:
    smallest = face.size * 3 // 4
    while face.size - 2 >= smallest and max(width(line, face) for line in lines) > room:
        face = Face(face.size - 2, face.weight)
    return face


def letter(text: str, face: Face) -> Lettering:
    """Draws a line of text from cached glyphs."""
    placed = []
    pen = 0
    for character in drawable(text):
        glyph = _glyph(character, face)
        placed.append((glyph.coverage, pen + glyph.left, glyph.top))
        pen += glyph.advance
    left = min((x for _, x, _ in placed), default=0)
    top = min((y for _, _, y in placed), default=0)
    right = max((x + shape.width for shape, x, _ in placed), default=0)
    bottom = max((y + shape.height for shape, _, y in placed), default=0)
    coverage = Image.new("L", (right - left, bottom - top))
    draw = ImageDraw.Draw(coverage)
    for shape, x, y in placed:
        draw.bitmap((x - left, y - top), shape, 255)
    return Lettering(coverage, left, top, pen)
