"""The tap pad's keys: live digits in reading order, never sorted, hidden or disabled by whether they match."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.cogs.board.button_state import Key
from bot.cogs.messaging.cards import Rows, button, in_rows
from bot.game.board import WIDTH, Board, Cell

KEYS = 25
_OVERLAP = 10
_STEP = KEYS - _OVERLAP


class Keys(NamedTuple):
    keys: list[Key]
    page: int
    pages: int


def keys_on(board: Board, page: int | None, around: Cell | None = None) -> Keys:
    """Without a `page`, the last one that starts at or before the cell `around`."""
    live = [index for index, digit in enumerate(board.digits) if digit]
    pages = 1 + max(0, -(-(len(live) - KEYS) // _STEP))
    if page is None:
        before = board.digits[: board.place_of(around.row) * WIDTH + around.column] if around else b""
        page = 1 + (len(before) - before.count(0)) // _STEP
    page = min(max(page, 1), pages)
    first = max(0, min((page - 1) * _STEP, len(live) - KEYS))  # the last page is full too
    return Keys([Key(board.cell(index), board.digits[index]) for index in live[first : first + KEYS]], page, pages)


def pick_prompt(pick: Key) -> str:
    return f"Picked **{pick.cell.label}** ({pick.digit}). Tap the other end, or tap it again to cancel."


def key_rows(keys: Sequence[Key], pick: Key | None, id_of: Callable[[Key], str]) -> Rows:
    return in_rows(
        [
            button(
                f"{key.cell.label}·{key.digit}",
                id_of(key),
                ButtonStyle.primary if key == pick else ButtonStyle.secondary,
            )
            for key in keys
        ]
    )
