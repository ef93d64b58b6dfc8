"""A board as people type or paste it, such as "3..791827/45", to its digits."""

import re
import unicodedata

from bot.game.board import MAX_CELLS, WIDTH, digits_from_text
from bot.game.errors import Unreadable

MAX_BOARD_LENGTH = 10 * MAX_CELLS

_CROSSED = str.maketrans("·•∙⋅", "....")
_PADDING = re.compile(r"[\s,`'\"‘’“”\u200b\ufeff]")
_COLUMN_HEADER = re.compile(r"[`\s]*a +b +c +d +e +f +g +h +i\s+", re.IGNORECASE)


def parse_board(text: str) -> bytes:
    if len(text) > MAX_BOARD_LENGTH:
        raise Unreadable(f"That board is too long: a board holds {MAX_CELLS} cells.")
    text = unicodedata.normalize("NFKC", text).translate(_CROSSED)
    if header := _COLUMN_HEADER.match(text):  # the text style, pasted back with its row numbers
        text = re.sub(r"(?m)^ *[0-9]+ ", "", text[header.end() :])
    rows = [row for line in re.split(r"[/;\r\n]", text) if (row := _PADDING.sub("", line))]
    for number, row in enumerate(rows, 1):
        if stray := re.search(r"[^1-9.]", row):
            shown = f"`{stray[0]}`" if stray[0].isprintable() else f"U+{ord(stray[0]):04X}"
            raise Unreadable(f"Row {number} has {shown}. A board has the digits 1 to 9, and `.` for a crossed cell.")
        if len(rows) > 1 and (len(row) > WIDTH or (len(row) < WIDTH and number < len(rows))):
            cells = f"{len(row)} cell{'s' * (len(row) > 1)}"
            raise Unreadable(f"Row {number} has {cells}. Rows have {WIDTH}, and only the last may be short.")
    digits = digits_from_text("".join(rows))
    if len(digits) > MAX_CELLS:
        raise Unreadable(f"That board has {len(digits)} cells, and a board holds {MAX_CELLS}.")
    if not any(digits):
        raise Unreadable("That board has no live digit. Type rows like `3..791827/45`.")
    return digits
