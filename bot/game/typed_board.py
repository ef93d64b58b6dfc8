"""Reads a board as people type or paste it, such as "3..791827/45"."""

import re
import unicodedata
from itertools import pairwise

from bot.game.board import MAX_CELLS, WIDTH, digits_from_text
from bot.game.errors import Unreadable
from bot.game.notation import without_styles
from bot.game.unreadable import Flaw, require_decoded
from translation import Typed, later, later_plural

MAX_BOARD_LENGTH = 10 * MAX_CELLS

_CROSSED = str.maketrans("·•∙⋅", "....")
_PADDING = re.compile(r"[\s!`'\"‘’“”\u200b\ufeff]")  # the text style puts "!" after a stranded digit
_COMMA_BETWEEN_CELLS = re.compile(r"(?<=[^, ]) ?,(?= ?[^, ])")  # any other marks an empty cell, and is refused
_CELLS_WITH_NO_SEMICOLON = re.compile(r"[1-9.][^1-9.;\r\n]*[1-9.]")
_ROW_END = re.compile(r"[/;\r\n]")
_COLUMN_LETTERS = re.compile(r"[\s,]*a\s+b\s+c\s+d\s+e\s+f\s+g\s+h\s+i\s", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"[1-9][0-9]{0,4}")
_NUMBERED_WIDTH = 1 + WIDTH
_MOST_ROWS_SHOWN = 8

Words = list[str]  # what stands between the spaces of one row


def parse_board(text: str) -> bytes:
    """Returns a board's digits in reading order, with 0 for a crossed cell. Raises `Unreadable`."""
    if len(text) > MAX_BOARD_LENGTH:
        message = later("That board is too long: a board holds {most} cells.", most=MAX_CELLS)
        raise Unreadable(message, cause=Flaw.TOO_LONG)
    require_decoded(text)
    rows = ["".join(words) for words in _rows_of_cells(without_styles(unicodedata.normalize("NFKC", text)))]
    for number, row in enumerate(rows, 1):
        _check_characters(row, number)
        if len(rows) > 1:
            _check_length(row, number, is_last=number == len(rows))
    digits = digits_from_text("".join(rows))
    if len(digits) > MAX_CELLS:
        message = later_plural(
            "That board has {count} cell, and a board holds {most}.",
            "That board has {count} cells, and a board holds {most}.",
            len(digits),
            most=MAX_CELLS,
        )
        raise Unreadable(message, cause=Flaw.TOO_LONG)
    if not any(digits):
        message = later("That board has no digit to cross out. Type rows like {board}.", board=Typed("3..791827/45"))
        raise Unreadable(message, cause=Flaw.EMPTY)
    return digits


def _rows_of_cells(text: str) -> list[Words]:
    """Splits the text into rows. The text style's column letters and row numbers are left out."""
    has_dots = "·" in text  # as the text style draws a crossed cell
    text = text.translate(_CROSSED)
    if not _CELLS_WITH_NO_SEMICOLON.search(text):  # a spreadsheet's semicolons stand between cells, and end no row
        text = text.replace(";", ",")
    lines = (" ".join(_PADDING.sub(" ", line).split()).rstrip(", ") for line in _ROW_END.split(text))
    text = "\n".join(_COMMA_BETWEEN_CELLS.sub(" ", line) for line in lines)
    letters = _COLUMN_LETTERS.match(text)
    if letters:
        text = text[letters.end() :]
    rows = [line.split() for line in text.splitlines() if line.strip()]
    if len(rows) == 1 and _are_numbered(cut := _cut_into_numbered_rows(rows[0])):
        if letters:
            return [words[1:] for words in cut]
        _refuse_if_in_doubt(cut, has_dots=has_dots)
    elif letters or (len(rows) > 1 and _are_numbered(rows)):
        return [words[1:] if len(words) > 1 and _ROW_NUMBER.fullmatch(words[0]) else words for words in rows]
    return rows


def _cut_into_numbered_rows(words: Words) -> list[Words]:
    """Undoes what a one-line box does to the text style when it is pasted in."""
    return [words[start : start + _NUMBERED_WIDTH] for start in range(0, len(words), _NUMBERED_WIDTH)]


def _are_numbered(rows: list[Words]) -> bool:
    """Tells whether each row is a rising number and then single cells, nine in all rows but the last."""
    if any(len(words) != _NUMBERED_WIDTH for words in rows[:-1]) or not 1 < len(rows[-1]) <= _NUMBERED_WIDTH:
        return False
    if not all(_ROW_NUMBER.fullmatch(number) and all(len(cell) == 1 for cell in cells) for number, *cells in rows):
        return False
    return all(int(above[0]) < int(below[0]) for above, below in pairwise(rows))


def _refuse_if_in_doubt(rows: list[Words], *, has_dots: bool) -> None:
    """Refuses one line of cells that looks just as much like the text style without its column letters."""
    cells = "/".join("".join(words[1:]) for words in rows)
    if re.search(r"[^1-9./]", cells):
        return  # no board in either reading
    numbers = [int(words[0]) for words in rows]
    counts_from_one = numbers == list(range(1, len(rows) + 1))
    if len(rows) == 1:
        in_doubt = has_dots and counts_from_one and len(rows[0]) == _NUMBERED_WIDTH
    else:
        in_doubt = has_dots or counts_from_one or numbers[-1] > 9
    if in_doubt:
        message = later(
            "I can't tell row numbers from cells in that. Leave out any row numbers, and join the rows like {board}.",
            board=Typed(cells if len(rows) <= _MOST_ROWS_SHOWN else f"{cells[: 2 * _NUMBERED_WIDTH]}…"),
        )
        raise Unreadable(message, cause=Flaw.MAYBE_ROW_NUMBERS)


def _check_characters(row: str, number: int) -> None:
    if stray := re.search(r",,|[^1-9.]", row):
        message = later(
            "Row {row} has {character}. A board has the digits 1 to 9, and {dot} for a crossed cell.",
            row=number,
            character=Typed(stray[0]) if stray[0].isprintable() else f"U+{ord(stray[0]):04X}",
            dot=Typed("."),
        )
        raise Unreadable(message, cause=Flaw.STRAY_TEXT)


def _check_length(row: str, number: int, *, is_last: bool) -> None:
    if len(row) > WIDTH or (len(row) < WIDTH and not is_last):
        message = later_plural(
            "Row {row} has {count} cell. Rows have {width}, and only the last may be short.",
            "Row {row} has {count} cells. Rows have {width}, and only the last may be short.",
            len(row),
            row=number,
            width=WIDTH,
        )
        raise Unreadable(message, cause=Flaw.WRONG_ROW_LENGTH)
