"""Clearing lines, from any line at all to the best."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.game.advice import Verdict
from bot.game.board import Board
from bot.game.match_moves import legal_moves
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.interface import Progress
from bot.solver.match.search import Search
from bot.solver.match.sheet import ADD, MOST_DIGITS, Sheet, SheetStep
from bot.solver.match.tally import can_split, tally_of
from bot.solver.match.thin import Thinned

_LARGE_DIGITS = 110
_THINNINGS = 8
_THINNING_NOISE = 8


class Finding(NamedTuple):
    verdict: Verdict
    steps: list[SheetStep]  # the line; or, when the verdict is unknown, the likeliest first step

    @property
    def clears(self) -> bool:
        return self.verdict in (Verdict.CLEAR, Verdict.ADD_FIRST)


class BestLine(NamedTuple):
    steps: list[SheetStep]
    proved: bool


def any_line(cells: bytes, adds: int, budget: Budget) -> Finding:
    """Finds a line that clears. Every Add in it stands where no match would have kept the clear."""
    digits = cells.replace(b"\0", b"")
    if not adds and not can_split(tally_of(digits)):
        return Finding(Verdict.DEAD, [])
    if len(digits) > _LARGE_DIGITS and (steps := _thinned_line(cells, adds, budget)):
        return _cleared_by(steps)
    if len(digits) <= MOST_DIGITS:
        return _searched(cells, adds, budget)
    if move := next(legal_moves(Board.of(cells)), None):
        return Finding(Verdict.UNKNOWN, [move.indexes])
    return Finding(Verdict.UNKNOWN, [ADD]) if adds else Finding(Verdict.DEAD, [])


def _thinned_line(cells: bytes, adds: int, budget: Budget) -> list[SheetStep] | None:
    """Tries a short cut to a clear on a large sheet. Failing proves nothing."""
    chance = Random(1).random
    with suppress(OutOfTimeError):
        for _ in range(_THINNINGS):
            thinned = Thinned(cells, lambda: _THINNING_NOISE * chance(), budget)
            found = _searched(thinned.cells, adds, budget.share(0.25))
            if found.clears:
                return thinned.continued(found.steps)
    return None


def _searched(cells: bytes, adds: int, budget: Budget) -> Finding:
    search = Search(Sheet(cells), adds)
    try:
        steps = search.run(budget)
    except OutOfTimeError:
        return Finding(Verdict.UNKNOWN, [search.likeliest()])
    return Finding(Verdict.DEAD, []) if steps is None else _cleared_by(steps)


def _cleared_by(steps: list[SheetStep]) -> Finding:
    return Finding(Verdict.ADD_FIRST if steps[:1] == [ADD] else Verdict.CLEAR, steps)


def fewer_adds(cells: bytes, adds: int, budget: Budget) -> tuple[list[SheetStep] | None, bool]:
    """Returns the line with the fewest adds below `adds`, if one is found, and whether no line has fewer still."""
    steps = None
    while adds:
        found = any_line(cells, adds - 1, budget)
        if not found.clears:
            return steps, found.verdict is Verdict.DEAD
        steps, adds = found.steps, found.steps.count(ADD)
    return steps, True


def best_line(cells: bytes, steps: list[SheetStep], budget: Budget, progress: Progress | None = None) -> BestLine:
    """Improves on a clearing line: fewest adds, then fewest moves."""
    fewer, adds_proved = fewer_adds(cells, steps.count(ADD), budget.share(0.6))
    steps = fewer or steps
    with suppress(OutOfTimeError):
        search = Search(Sheet(cells), steps.count(ADD), count_moves=True)
        while True:
            adds = steps.count(ADD)
            if progress:
                progress(f"Best so far: adds {adds}, moves {len(steps) - adds}. Looking for better.")
            shorter = search.run(budget, len(steps) - adds - 1)
            if shorter is None:
                return BestLine(steps, adds_proved)
            if shorter.count(ADD) < adds:
                return best_line(cells, shorter, budget, progress)
            steps = shorter
    return BestLine(steps, False)
