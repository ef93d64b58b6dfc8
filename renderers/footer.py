"""The bottom of a card: a caption on the left and a few words on the right. A long caption takes two lines."""

from typing import NamedTuple

from renderers.canvas import BORDER, Align, Canvas
from renderers.header import MARGIN
from renderers.lettering import BOLD, REGULAR, Face, fit, width, wrap
from renderers.themes import Colour
from renderers.view import Caption

_SIZES = (24, 22, 20)
_TWO_LINE_SIZES = (19, 17, 15)
_LINE_PITCH = 22
_GAP = 20


class _Part(NamedTuple):
    text: str
    weight: int
    colour: Colour


def draw_footer(canvas: Canvas, height: int, caption: Caption, aside: str) -> None:
    colours = canvas.colours
    y, room = canvas.height - BORDER - height // 2, canvas.width - 2 * MARGIN
    parts = [
        _Part(caption.lead, BOLD, colours.of_tone(caption.tone)),
        _Part(caption.detail, REGULAR, colours.text),
        _Part(caption.note, REGULAR, colours.label),
    ]
    lines, size = _lay_out([part for part in parts if part.text], aside, room)
    right = MARGIN + room
    if aside:
        aside, face = fit(aside, Face(size), max(room // 2, room - _widest(lines, size) - _GAP))
        canvas.write(aside, right, y, face, colours.label, colours.card, Align.RIGHT)
        right -= width(aside, face) + _GAP
    y -= _LINE_PITCH // 2 * (len(lines) - 1)
    for line in lines:
        x = MARGIN
        for part in line:
            text, face = fit(part.text, Face(size, part.weight), right - x)
            canvas.write(text, x, y, face, part.colour, colours.card)
            x += width(text, face) + _GAP
        y += _LINE_PITCH


def _lay_out(parts: list[_Part], aside: str, room: int) -> tuple[list[list[_Part]], int]:
    """Returns the caption's lines, and the largest size at which they fit beside `aside`."""
    for size in (*_SIZES, *_TWO_LINE_SIZES):
        lines = [parts] if size in _SIZES else _in_two_lines(parts, size)
        if _widest(lines, size) + (width(aside, Face(size)) + _GAP if aside else 0) <= room:
            break
    return lines, size


def _in_two_lines(parts: list[_Part], size: int) -> list[list[_Part]]:
    """Breaks between two parts, as evenly as it can. A lone part is broken between words."""
    if len(parts) == 1:
        return [[parts[0]._replace(text=line)] for line in wrap(parts[0].text, Face(size, parts[0].weight))]
    breaks = [[parts[:index], parts[index:]] for index in range(1, len(parts))]
    return min(breaks, key=lambda lines: _widest(lines, size), default=[parts])


def _widest(lines: list[list[_Part]], size: int) -> int:
    return max(sum(width(part.text, Face(size, part.weight)) + _GAP for part in line) for line in lines) - _GAP
