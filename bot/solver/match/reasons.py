"""Why a Number Match position has lost the clear, or the par."""

from math import ceil

from bot.game.advice import Par, Verdict
from bot.game.board import Board
from bot.game.match_moves import legal_moves
from bot.game.rules import Position
from bot.solver.budget import Budget
from bot.solver.match.lines import any_line
from bot.solver.match.tally import MOVE_WEIGHT, splits_exactly, weight_of
from bot.solver.reasons import AddNeeded, AddSpent, MoreMoves, NoPartner, NoSplit, OddSum, Reason, Stuck


def why_no_clear(position: Position) -> Reason | None:
    """Returns a plain reason why the sheet cannot be cleared, if there is one."""
    if position.adds_left or not position.board.digits:
        return None
    if reason := why_add_is_needed(position.board):
        return reason
    return None if next(legal_moves(position.board), None) else Stuck()


def why_no_par(par: Par, position: Position, budget: Budget) -> Reason | None:
    """Returns why par is out of reach, in a position where that has been proved."""
    board, spare_adds = position.board, par.adds - position.adds
    if spare_adds < 0:
        return AddSpent(par.adds)
    if not board.digits:
        return MoreMoves(position.moves, par.moves)
    if not spare_adds and (reason := why_add_is_needed(board)):
        return reason
    found = any_line(board.digits, spare_adds, budget)
    if found.clears:
        by_weight = position.moves + ceil(weight_of(board.live) / MOVE_WEIGHT)
        return MoreMoves(max(by_weight, par.moves + 1), par.moves)
    return AddNeeded() if found.verdict is Verdict.DEAD else None


def why_add_is_needed(board: Board) -> OddSum | NoPartner | NoSplit | None:
    """Returns what the digits alone say against a clear without an Add."""
    live = board.live
    if sum(live) % 2:
        return OddSum(sum(live))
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
