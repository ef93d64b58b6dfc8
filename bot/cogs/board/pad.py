"""The tap pad's keys: live digits in reading order, never sorted, hidden or disabled by whether they match."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.cogs.messaging.cards import Rows, button, in_rows
from bot.game.board import WIDTH, Board, Cell
from bot.game.picking import End
from translation import _

KEYS = 25

_OVERLAP = 10
_STEP = KEYS - _OVERLAP


class Keys(NamedTuple):
    keys: list[End]
    page: int
    pages: int


def keys_on(board: Board, page: int | None, around: Cell | None = None) -> Keys:
    """Returns a page of keys: without a `page`, the last one that starts at or before the cell `around`."""
    live = [index for index, digit in enumerate(board.digits) if digit]
    pages = 1 + max(0, math.ceil((len(live) - KEYS) / _STEP))
    if page is None:
        before = board.digits[: board.place_of(around.row) * WIDTH + around.column] if around else b""
        page = 1 + (len(before) - before.count(0)) // _STEP
    page = min(max(page, 1), pages)
    first = max(0, min((page - 1) * _STEP, len(live) - KEYS))  # the last page is full too
    return Keys([End(board.cell(index), board.digits[index]) for index in live[first : first + KEYS]], page, pages)


def pick_prompt(pick: End) -> str:
    return _(
        "Picked **{cell}** ({digit}). Tap the other end, or tap it again to cancel.",
        cell=pick.cell.label,
        digit=pick.digit,
    )


def key_rows(keys: Sequence[End], pick: End | None, id_of: Callable[[End], str]) -> Rows:
    buttons = []
    for key in keys:
        style = ButtonStyle.primary if key == pick else ButtonStyle.secondary
        buttons.append(button(f"{key.cell.label}·{key.digit}", id_of(key), style))
    return in_rows(buttons)
