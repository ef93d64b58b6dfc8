"""Why some Number Match digits cannot be cleared without an Add. Each reason is a proved fact, as plain data."""

from dataclasses import dataclass

from bot.game.actions import Cell
from bot.game.board import Board
from bot.solver.match.tally import splits_exactly


@dataclass(frozen=True, slots=True)
class NoPartner:
    """No other live digit equals this one, and no set of them makes 10 with it."""

    cell: Cell
    digit: int


@dataclass(frozen=True, slots=True)
class NoSplit:
    """Wherever they stood, the live digits could not all be grouped into equal pairs and tens."""


def why_add_is_needed(board: Board) -> NoPartner | NoSplit | None:
    """Returns what the digits alone say against a clear without an Add."""
    live = board.live
    for digit in range(9, 0, -1):
        if live.count(digit) == 1 and not _makes(10 - digit, live.replace(bytes([digit]), b"")):
            return NoPartner(board.cell(board.digits.index(digit)), digit)
    return None if splits_exactly(live) else NoSplit()


def _makes(total: int, digits: bytes) -> bool:
    """Says whether some of the digits sum to `total`."""
    sums = {0}
    for digit in digits:
        sums |= {each + digit for each in sums if each + digit <= total}
    return total in sums
