"""What the result cards have in common."""

import unicodedata

from renderers.canvas import Align, Canvas
from renderers.lettering import Face, can_draw, fit_in_two_lines
from renderers.themes import Colour
from translation import _

WIDTH = 848
EDGE = 20  # from the side of the card to its boxes
FOOTER = 60


def legible_name(name: str, username: str) -> str:
    """Returns the first of the two that the fonts can draw whole."""
    for candidate in (name, username):
        # Folding turns ornamental alphabets, which are common in nicknames, into plain letters.
        plain = unicodedata.normalize("NFKC", candidate).strip(" ")
        if plain and all(map(can_draw, plain)):
            return plain
    return _("Player")


def write_centred(
    canvas: Canvas, text: str, at: tuple[int, int], face: Face, room: int, colour: Colour, ground: Colour
) -> None:
    """Writes text that shrinks to fit `room`, and takes two lines if that is not enough."""
    lines, face = fit_in_two_lines(text, face, room)
    x, y = at[0], at[1] - (len(lines) - 1) * face.size // 2
    for index, line in enumerate(lines):
        canvas.write(line, x, y + index * (face.size + 1), face, colour, ground, Align.CENTRE)


def write_notice(canvas: Canvas, text: str, y: int, ground: Colour) -> None:
    """Writes what a card says when it has nothing to show."""
    write_centred(canvas, text, (WIDTH // 2, y), Face(28), WIDTH - 4 * EDGE, canvas.colours.label, ground)
