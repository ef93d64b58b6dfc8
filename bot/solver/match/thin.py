"""Thinning a large sheet out, greedily and a few rows at a time, until the exact search can finish it quickly.

A move among neighbouring rows is legal whatever lies above and below them, so each costs the same on any sheet.
"""

from collections.abc import Callable

from bot.game.board import WIDTH
from bot.solver.budget import Budget
from bot.solver.match.sheet import ADD, Sheet, SheetStep
from bot.solver.match.stretch import Stretch

_THIN_DIGITS = 55
_FRESH_ROWS = 3  # taken in at a time
_WINDOW_ROWS = 24
_WINDOW_DIGITS = 40  # left standing, to give the next rows partners
_ROW_COST = 40


class Thinned:
    """Plays greedy moves on a sheet as it is made. `cells` is what they leave."""

    def __init__(self, cells: bytes, noise: Callable[[], float], budget: Budget) -> None:
        self._cells, self._noise = bytearray(cells), noise
        self._steps: list[SheetStep] = []
        fresh = list(range(0, len(cells), WIDTH))  # rows, each named by its first cell
        worked: list[int] = []
        while fresh and len(cells) - self._cells.count(0) > _THIN_DIGITS:
            budget.check()
            window = worked[-_WINDOW_ROWS:] + fresh[:_FRESH_ROWS]
            del fresh[:_FRESH_ROWS]
            worked[-_WINDOW_ROWS:] = self._played(window)
        self._rows = worked + fresh
        self.cells = self._joined(self._rows)

    def continued(self, steps: list[SheetStep]) -> list[SheetStep]:
        """Returns the whole line, given one that clears `cells`."""
        first_add = [*steps, ADD].index(ADD)
        return self._steps + [_placed(step, self._rows) for step in steps[:first_add]] + steps[first_add:]

    def _played(self, rows: list[int]) -> list[int]:
        """Plays moves among these rows, and returns those that are left."""
        sheet = Sheet(self._joined(rows))
        traits, live = Stretch(sheet, 0, count_moves=False).traits, sheet.full

        def cost(move: int) -> float:
            return traits[move].cost + self._noise() + _ROW_COST * sheet.rows_left(live ^ move).bit_count()

        while live.bit_count() > _WINDOW_DIGITS and (moves := sheet.moves(live)):
            move = min(moves, key=cost)
            live ^= move
            self._steps.append(_placed(sheet.step(move), rows))
            for index in self._steps[-1]:
                self._cells[index] = 0
        return [row for row in rows if any(self._cells[row : row + WIDTH])]

    def _joined(self, rows: list[int]) -> bytes:
        return b"".join([self._cells[row : row + WIDTH] for row in rows])


def _placed(step: SheetStep, rows: list[int]) -> SheetStep:
    return tuple([rows[index // WIDTH] + index % WIDTH for index in step])
