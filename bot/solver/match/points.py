"""Banking points on a sheet that cannot be cleared: a beam search, widened while there is time."""

from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from bot.game.board import Board
from bot.game.match_moves import legal_moves
from bot.solver.budget import Budget
from bot.solver.match.sheet import ADD, MOST_DIGITS, Sheet, SheetStep

_WIDTHS = (1, 8, 64)
_GLANCE = 500  # moves compared on a sheet too large to search


class _Branch(NamedTuple):
    """A line in the beam: what it has earned, its first step, and where it has led."""

    points: int
    first: SheetStep | None
    sheet: Sheet
    live: int
    adds: int


def richest_step(cells: bytes, adds: int, budget: Budget) -> SheetStep | None:
    """Returns the first step of the line that earns the most. None when no line earns anything."""
    if len(cells) - cells.count(0) > MOST_DIGITS:
        move = max(islice(legal_moves(Board.of(cells)), _GLANCE), key=lambda move: move.points, default=None)
        return move and move.indexes
    sheet = Sheet(cells)
    start = best = _Branch(0, None, sheet, sheet.full, adds)
    for width in _WIDTHS:
        beam, was_cut = [start], False
        while beam:
            lines = _extended(beam)
            was_cut |= len(lines) > width
            beam = nlargest(width, lines, key=_points)
            best = max([best, *beam[:1]], key=_points)
            if budget.spent and best.points:
                return best.first
        if not was_cut:
            break
    return best.first


def _points(line: _Branch) -> int:
    return line.points


def _extended(beam: list[_Branch]) -> list[_Branch]:
    """Returns each line with one more step, and only the richest way to each position."""
    lines: dict[tuple[Sheet, int], _Branch] = {}
    for points, first, sheet, live, adds in beam:
        for move in sheet.moves(live):
            total, key = points + sheet.points(live, move), (sheet, live ^ move)
            if key not in lines or lines[key].points < total:
                lines[key] = _Branch(total, sheet.step(move) if first is None else first, sheet, live ^ move, adds)
        if adds and 0 < 2 * live.bit_count() <= MOST_DIGITS:
            grown = sheet.after_add(live)
            lines[grown, grown.full] = _Branch(points, ADD if first is None else first, grown, grown.full, adds - 1)
    return list(lines.values())
