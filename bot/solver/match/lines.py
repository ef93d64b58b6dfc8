"""Clearing lines, from any line at all to the best."""

from contextlib import suppress
from typing import NamedTuple

from bot.game.advice import Verdict
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.match.search import Search
from bot.solver.match.sheet import ADD, Sheet, Step
from bot.solver.solution import Progress


class Finding(NamedTuple):
    verdict: Verdict
    steps: list[Step]  # the line; or, when the verdict is unknown, the likeliest first step

    @property
    def clears(self) -> bool:
        return self.verdict in (Verdict.CLEAR, Verdict.ADD_FIRST)


class Best(NamedTuple):
    steps: list[Step]
    proved: bool


def any_line(cells: bytes, adds: int, budget: Budget) -> Finding:
    """Every Add in the line stands where no match would have kept the clear."""
    search = Search(Sheet(cells), adds)
    try:
        steps = search.run(budget)
    except OutOfTimeError:
        return Finding(Verdict.UNKNOWN, [search.likeliest()])
    if steps is None:
        return Finding(Verdict.DEAD, [])
    return Finding(Verdict.ADD_FIRST if steps[0] == ADD else Verdict.CLEAR, steps)


def fewer_adds(cells: bytes, adds: int, budget: Budget) -> tuple[list[Step] | None, bool]:
    """The line with the fewest adds below `adds`, if one is found, and whether no line has fewer still."""
    steps = None
    while adds:
        found = any_line(cells, adds - 1, budget)
        if not found.clears:
            return steps, found.verdict is Verdict.DEAD
        steps, adds = found.steps, found.steps.count(ADD)
    return steps, True


def best_line(cells: bytes, steps: list[Step], budget: Budget, progress: Progress | None = None) -> Best:
    """Improves on a clearing line: fewest adds, then fewest moves."""
    fewer, adds_proved = fewer_adds(cells, steps.count(ADD), budget.share(0.6))
    steps = fewer or steps
    search = Search(Sheet(cells), steps.count(ADD), count_moves=True)
    with suppress(OutOfTimeError):
        while True:
            adds = steps.count(ADD)
            if progress:
                progress(f"Best so far: adds {adds}, moves {len(steps) - adds}. Looking for better.")
            shorter = search.run(budget, len(steps) - adds - 1)
            if shorter is None:
                return Best(steps, adds_proved)
            if shorter.count(ADD) < adds:
                return best_line(cells, shorter, budget, progress)
            steps = shorter
    return Best(steps, False)
