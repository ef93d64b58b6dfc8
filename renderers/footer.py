"""The line along the bottom of a card: a caption on the left and a few words on the right."""

from renderers.canvas import BORDER, Align, Canvas
from renderers.header import MARGIN
from renderers.lettering import BOLD, REGULAR, Face, shorten, width
from renderers.view import Caption

_SIZES = (24, 22, 20)
_GAP = 20


def draw_footer(canvas: Canvas, height: int, caption: Caption, aside: str) -> None:
    colours = canvas.colours
    y, room = canvas.height - BORDER - height // 2, canvas.width - 2 * MARGIN
    parts = [
        (caption.lead, BOLD, colours.of_tone(caption.tone)),
        (caption.detail, REGULAR, colours.text),
        (caption.note, REGULAR, colours.label),
    ]
    parts = [part for part in parts if part[0]]
    for size in _SIZES:
        needed = sum(width(text, Face(size, weight)) + _GAP for text, weight, _ in parts)
        if needed + (width(aside, Face(size)) or -_GAP) <= room:
            break
    right = MARGIN + room
    if aside:
        aside = shorten(aside, Face(size), max(room // 2, room - needed))
        canvas.write(aside, right, y, Face(size), colours.label, colours.card, Align.RIGHT)
        right -= width(aside, Face(size)) + _GAP
    x = MARGIN
    for text, weight, colour in parts:
        face = Face(size, weight)
        canvas.write(shorten(text, face, right - x), x, y, face, colour, colours.card)
        x += width(text, face) + _GAP
