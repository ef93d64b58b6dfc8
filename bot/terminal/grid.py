"""Draws a game's board, or a review's, as lines of styled text. Every state has a mark as well as a colour."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game.actions import LETTERS, Cell
from bot.game.board import WIDTH
from bot.terminal.controller import Controller, clamp
from bot.terminal.review import ReviewWalk
from renderers.view import BoardView, Mark, Row
from translation import _, ngettext

_MARGIN = 4  # for a row's number
_NARROW_CELL, _WIDE_CELL = 3, 5
_ROWS_ROUND_CURSOR = 2
NARROWEST = _MARGIN + _NARROW_CELL * WIDTH

_Marks = dict[Cell, tuple[str, str]]  # a pattern for the digit, and a style
_PLAYED, _BETTER, _BOTH, _ALONE = ("({})", "picked"), ("*{}*", "hint"), ("<{}>", "hint"), ("!{}!", "warning")


class Span(NamedTuple):
    text: str
    style: str = ""
    click: Callable[[], object] | None = None


StyledLine = list[Span]


def grid_lines(controller: Controller, width: int, room: int) -> list[StyledLine]:
    """Returns at most `room` lines, scrolled so that the cursor is among them."""
    rows = len(controller.board.numbers)
    if not rows:
        return [_all_crossed_out()]
    size = _WIDE_CELL if width >= _MARGIN + _WIDE_CELL * WIDTH else _NARROW_CELL
    is_spaced = size == _WIDE_CELL and 2 * rows < room
    scrolls = rows > room - 1
    places = _scroll(controller, rows, fit=max(1, room - 2) if scrolls else rows)

    lines = [_column_letters(size)]
    for row in _rows(controller, places, size):
        lines += [[], row] if is_spaced else [row]
    if scrolls:
        beyond = {"↑": places.start, "↓": rows - places.stop}
        counts = [f"{arrow} {_row_count(count)}" for arrow, count in beyond.items() if count]
        lines.append([Span((" " * (_MARGIN + 1) + "   ".join(counts))[:width], "label")])
    return lines[:room]


def _all_crossed_out() -> StyledLine:
    return [Span(" " * _MARGIN + _("All crossed out!"), "title")]


def _column_letters(cell_width: int) -> StyledLine:
    return [Span(" " * _MARGIN + "".join(letter.center(cell_width) for letter in LETTERS.upper()), "label")]


def _row_number(number: int) -> Span:
    return Span(f"{number:>{_MARGIN - 1}} "[:_MARGIN], "label")


def _row_count(rows: int) -> str:
    return ngettext("{count} row", "{count} rows", rows)


def _scroll(controller: Controller, rows: int, fit: int) -> range:
    """Scrolls as little as keeps the cursor and its neighbours in view. Returns the places of the rows shown."""
    at = controller.cursor_index // WIDTH
    spare = min(_ROWS_ROUND_CURSOR, (fit - 1) // 2)
    top = clamp(controller.top, at + spare - fit + 1, at - spare)
    controller.top = clamp(top, 0, rows - fit)
    return range(controller.top, min(controller.top + fit, rows))


def _rows(controller: Controller, places: range, size: int) -> list[StyledLine]:
    step, shown, board = controller.session.step, controller.session.board, controller.board
    game, last = shown.game, shown.game.last
    view = shown.picture(shown.preferences)
    hinted = [spot[:2] for spot in view.hint.spots] if view.hint else []
    stranded = [spot[:2] for spot in view.stranded]
    taken = last.cells if last and not last.cleared else ()
    held = shown.held.cell if shown.held else None
    first_fresh = len(board.digits) - (last.added if last else 0)
    cursor = None if step and step.solved else controller.cursor_index

    def span(index: int) -> Span:
        cell, digit = board.cell(index), board.digits[index]
        if cell == held or (game.missed and cell in game.missed.cells):
            text, style = f"({digit})", "picked"
        elif cell in stranded:
            text, style = f"!{digit}!", "warning"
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
        return [_row_number(board.numbers[place]), *map(span, indexes)]

    return [row(place) for place in places]


def review_grid(walk: ReviewWalk, room: int) -> list[StyledLine]:
    """Returns at most `room` lines, with the marked rows among them."""
    board = walk.board
    rows, marks = board.rows, _marks(board)
    if not rows:
        return [_all_crossed_out()]
    numbers = {cell.row for cell in marks}
    marked = next((place for place, row in enumerate(rows) if row.number in numbers), len(rows))
    first = clamp(marked - 1, 0, len(rows) - (room - 1))
    return [_column_letters(_NARROW_CELL), *(_marked_row(row, marks) for row in rows[first : first + room - 1])]


def legend(walk: ReviewWalk) -> str:
    """Explains the marks, where there are two moves on the board."""
    board = walk.board
    return _("(5) was played, *5* was better, and <5> is in both.") if board.last_move and board.hint else ""


def _marks(board: BoardView) -> _Marks:
    played, better = _cells(board.last_move), _cells(board.hint)
    marks = dict.fromkeys(played, _PLAYED) | dict.fromkeys(better, _BETTER) | dict.fromkeys(played & better, _BOTH)
    return marks | {Cell(spot.row, spot.column): _ALONE for spot in board.stranded}


def _cells(mark: Mark | None) -> set[Cell]:
    return {Cell(spot.row, spot.column) for spot in mark.spots} if mark else set()


def _marked_row(row: Row, marks: _Marks) -> StyledLine:
    line = [_row_number(row.number)]
    for column, digit in enumerate(row.digits):
        live_style = "fresh" if column >= row.fresh_from else "digit"
        pattern, style = marks.get(Cell(row.number, column), ("{}", live_style)) if digit else ("{}", "label")
        line.append(Span(pattern.format(digit or "·").center(_NARROW_CELL), style))
    return line
