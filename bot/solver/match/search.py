"""The exact search: a line that clears within so many adds and, if asked, so many moves; or proof that none does.

It is depth first with noisy move ordering, and restarts on Luby's schedule so that no early mistake holds it for
long. Positions that failed are stored whole and kept across restarts, so a restart loses little of a proof.
"""

from collections.abc import Iterator
from itertools import count, pairwise
from random import Random

from bot.solver.budget import Budget
from bot.solver.match.sheet import ADD, Sheet, SheetStep
from bot.solver.match.stretch import Stretch
from bot.solver.match.tally import MOVE_WEIGHT, weight_of

_RUN_NODES = 100
_MEMORY = 170_000  # numbers held in all of a search's tables
_WEIGH_EVERY = 256  # nodes
_ROW_COST = 8
_NOISE = 32


class _RestartError(Exception):
    """This run has had its nodes."""


class Search:
    """Searches one sheet. An Add is tried only once every match has failed, so a line has no Add that it can delay."""

    def __init__(self, sheet: Sheet, adds: int, *, count_moves: bool = False) -> None:
        self._root = Stretch(sheet, adds, count_moves)
        self._noise = Random(1).random
        self._runs = _luby()

    def run(self, budget: Budget, moves: int = 0) -> list[SheetStep] | None:
        """Returns a clearing line, or None when there is none. After `OutOfTimeError`, another call carries on."""
        digits = self._root.sheet.digits
        slack = MOVE_WEIGHT * moves - weight_of(digits) if self._root.count_moves else 0
        self._budget, self._nodes = budget, 0
        while True:
            self._limit = self._nodes + (_RUN_NODES + len(digits)) * next(self._runs)
            try:
                return self._descend(self._root, slack)
            except _RestartError:
                continue

    def likeliest(self) -> SheetStep:
        """Returns the most promising first step that has not been refuted."""
        root = self._root
        options = self._options(root, root.sheet.full, root.tally, 0)
        return root.sheet.step(options[-1]) if options else ADD

    def _descend(self, stretch: Stretch, slack: int) -> list[SheetStep] | None:
        """Searches depth first. `slack` is the waste that the line can still afford, or 0 if moves are not counted."""
        sheet, failed, traits = stretch.sheet, stretch.failed, stretch.traits
        live, tally = sheet.full, stretch.tally
        if stretch.outlooks[tally].waste > slack:
            return None
        path: list[tuple[int, int, int, list[int]]] = []
        options = self._options(stretch, live, tally, slack)
        rest: list[SheetStep] | None = []
        while live:
            if options:
                move = options.pop()
                counts, odds, waste, _ = traits[move]
                if failed.get(live ^ move, -1) < slack - waste:
                    self._count_node()
                    path.append((live, tally, slack, options))
                    live, tally, slack = live ^ move, (tally - counts) ^ odds, slack - waste
                    options = self._options(stretch, live, tally, slack)
            elif stretch.adds and (rest := self._add(stretch, live, slack)):
                break
            else:
                failed[live] = slack
                if not path:
                    return None
                live, tally, slack, options = path.pop()
        trail = [position for position, *_ in path] + [live]
        return [sheet.step(before ^ after) for before, after in pairwise(trail)] + (rest or [])

    def _options(self, stretch: Stretch, live: int, tally: int, slack: int) -> list[int]:
        """Returns the matches that may still lead to a clear, the most promising last."""
        failure, traits, outlooks, noise = stretch.failed.get, stretch.traits, stretch.outlooks, self._noise
        rows_left = stretch.sheet.rows_left
        costs = {}
        for move in stretch.sheet.moves(live):
            after = live ^ move
            if (failed_at := failure(after, -1)) < slack:
                counts, odds, waste, cost = traits[move]
                least_waste, prospect = outlooks[(tally - counts) ^ odds]
                if least_waste <= slack - waste > failed_at:
                    costs[move] = cost + prospect + _NOISE * noise() + _ROW_COST * rows_left(after).bit_count()
        return sorted(costs, key=costs.__getitem__, reverse=True)

    def _add(self, stretch: Stretch, live: int, slack: int) -> list[SheetStep] | None:
        if stretch.count_moves:
            slack -= stretch.weight(live)
            if slack < 0:
                return None
        self._count_node()
        rest = self._descend(stretch.behind_add(live), slack)
        stretch.open_adds.pop(live, None)
        return None if rest is None else [ADD, *rest]

    def _count_node(self) -> None:
        self._budget.check()
        self._nodes += 1
        if self._nodes > self._limit:
            raise _RestartError
        if not self._nodes % _WEIGH_EVERY and self._root.size() > _MEMORY:
            self._root.forget()


def _luby() -> Iterator[int]:
    """Yields the Luby sequence: 1, 1, 2, 1, 1, 2, 4, 1, …"""
    for run in count(1):
        yield from (1 << power for power in range((run & -run).bit_length()))
