"""Draws the board as lines of styled text. Every state has a mark as well as a colour."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game.actions import LETTERS, Match
from bot.game.board import WIDTH
from bot.terminal.controller import Controller
from bot.terminal.cursor import clamp
from translation import _, ngettext

_MARGIN = 4  # for a row's number
NARROW_CELL, _WIDE_CELL = 3, 5
_ROWS_ROUND_CURSOR = 2
NARROWEST = _MARGIN + NARROW_CELL * WIDTH


class Span(NamedTuple):
    text: str
    style: str = ""
    click: Callable[[], object] | None = None


StyledLine = list[Span]


def grid_lines(controller: Controller, width: int, room: int) -> list[StyledLine]:
    """Returns at most `room` lines, scrolled so that the cursor is among them."""
    rows = len(controller.board.numbers)
    if not rows:
        return [all_crossed_out()]
    size = _WIDE_CELL if width >= _MARGIN + _WIDE_CELL * WIDTH else NARROW_CELL
    is_spaced = size == _WIDE_CELL and 2 * rows < room
    scrolls = rows > room - 1
    places = _scroll(controller, rows, fit=max(1, room - 2) if scrolls else rows)

    lines = [column_letters(size)]
    for row in _rows(controller, places, size):
        lines += [[], row] if is_spaced else [row]
    if scrolls:
        beyond = {"↑": places.start, "↓": rows - places.stop}
        counts = [f"{arrow} {_row_count(count)}" for arrow, count in beyond.items() if count]
        lines.append([Span((" " * (_MARGIN + 1) + "   ".join(counts))[:width], "label")])
    return lines[:room]


def all_crossed_out() -> StyledLine:
    return [Span(" " * _MARGIN + _("All crossed out!"), "title")]


def column_letters(cell_width: int) -> StyledLine:
    return [Span(" " * _MARGIN + "".join(letter.center(cell_width) for letter in LETTERS.upper()), "label")]


def row_number(number: int) -> Span:
    return Span(f"{number:>{_MARGIN - 1}} "[:_MARGIN], "label")


def _row_count(rows: int) -> str:
    return ngettext("{count} row", "{count} rows", rows)


def _scroll(controller: Controller, rows: int, fit: int) -> range:
    """Scrolls as little as keeps the cursor and its neighbours in view. Returns the places of the rows on show."""
    at = controller.cursor_index // WIDTH
    spare = min(_ROWS_ROUND_CURSOR, (fit - 1) // 2)
    top = clamp(controller.top, at + spare - fit + 1, at - spare)
    controller.top = clamp(top, 0, rows - fit)
    return range(controller.top, min(controller.top + fit, rows))


def _rows(controller: Controller, places: range, size: int) -> list[StyledLine]:
    step, game, board = controller.session.step, controller.session.shown, controller.board
    last = game.last
    advised = game.advice.play if game.advice else None
    hinted = advised.cells if isinstance(advised, Match) else ()
    taken = last.cells if last and not last.cleared else ()
    held = controller.held.cell if controller.held else None
    first_fresh = len(board.digits) - (last.added if last else 0)
    cursor = None if step and step.solved else controller.cursor_index

    def span(index: int) -> Span:
        cell, digit = board.cell(index), board.digits[index]
        if cell == held:
            text, style = f"({digit})", "picked"
        elif cell in hinted:
            text, style = f"*{digit}*", "hint"
        elif digit:
            text, style = str(digit), "fresh" if index >= first_fresh else "digit"
        elif cell in taken:
            text, style = "x", "taken"
        else:
            text, style = "·", "label"
        if index == cursor:
            text = f"[{text.center(size - 2)}]" if len(text) < size else text
            style += ",cursor"
        return Span(text.center(size), style, partial(controller.touch, cell))

    def row(place: int) -> StyledLine:
        indexes = range(place * WIDTH, min((place + 1) * WIDTH, len(board.digits)))
        return [row_number(board.numbers[place]), *map(span, indexes)]

    return [row(place) for place in places]
