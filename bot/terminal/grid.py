"""The board as lines of styled text. Every state has a mark as well as a colour."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game.actions import Match
from bot.game.board import LETTERS, WIDTH
from bot.terminal.controller import Controller

_MARGIN = 4  # for a row's number
NARROWEST = _MARGIN + 3 * WIDTH
_ROOMY = _MARGIN + 5 * WIDTH


class Span(NamedTuple):
    text: str
    style: str = ""
    click: Callable[[], object] | None = None


Line = list[Span]


def grid_lines(controller: Controller, width: int, room: int) -> list[Line]:
    """At most `room` lines, scrolled so that the cursor is among them."""
    board = controller.session.shown.position.board
    rows, size = len(board.numbers), 5 if width >= _ROOMY else 3
    if not rows:
        return [[Span(" " * _MARGIN + "All crossed out!", "title")]]
    scrolls = rows > room - 1
    fit = max(1, room - 1 - scrolls)
    at, context = controller.cursor // WIDTH, min(2, (fit - 1) // 2)
    top = min(max(controller.top, at + context - fit + 1), at - context)
    controller.top = top = max(0, min(top, rows - fit))
    lines = [[Span(" " * _MARGIN + "".join(letter.center(size) for letter in LETTERS.upper()), "label")]]
    for row in _rows(controller, range(top, min(top + fit, rows)), size):
        lines += [[], row] if size == 5 and 2 * rows < room else [row]
    if scrolls:
        beyond = {"↑": top, "↓": rows - top - fit}
        said = "   ".join(f"{arrow} {count} more" for arrow, count in beyond.items() if count > 0)
        lines.append([Span(" " * (_MARGIN + 1) + said, "label")])
    return lines[:room]


def _rows(controller: Controller, places: range, size: int) -> list[Line]:
    step, game = controller.session.step, controller.session.shown
    board, last, play = game.position.board, game.last, game.advice and game.advice.play
    hinted = play.cells if isinstance(play, Match) else ()
    taken = last.cells if last and not last.cleared else ()
    first_fresh = len(board.digits) - (last.added if last else 0)
    cursor = None if step and step.solved else controller.cursor

    def span(index: int) -> Span:
        cell, digit = board.cell(index), board.digits[index]
        if cell == controller.pick:
            text, style = f"({digit})", "picked"
        elif cell in hinted:
            text, style = f"*{digit}*", "hint"
        elif digit:
            text, style = str(digit), "fresh" if index >= first_fresh else "digit"
        else:
            text, style = ("x", "taken") if cell in taken else ("·", "label")
        if index == cursor:
            text = f"[{text.center(size - 2)}]" if len(text) < size else text
            style += ",cursor"
        return Span(text.center(size), style, partial(controller.touch, cell))

    return [
        [
            Span(f"{board.numbers[place]:>{_MARGIN - 1}} "[:_MARGIN], "label"),
            *map(span, range(place * WIDTH, min((place + 1) * WIDTH, len(board.digits)))),
        ]
        for place in places
    ]
