"""The exact search: a line that clears within so many adds and, if asked, so many moves; or proof that none does.

It is depth first with noisy move ordering, and restarts on Luby's schedule so that no early mistake holds it for
long. Positions that failed are stored whole and kept across restarts, so a restart loses little of a proof.
"""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import count, pairwise
from random import Random
from typing import NamedTuple

from bot.solver.budget import Budget
from bot.solver.match import tally as tallies
from bot.solver.match.memo import Memo
from bot.solver.match.sheet import ADD, Sheet, Step, bits_of

_RUN_NODES = 100
_MEMORY = 170_000  # numbers held in all of a search's tables
_WEIGH_EVERY = 256  # nodes
_OPEN_ADDS = 12  # unfinished searches behind an Add that each search keeps
_TRAITS = 8_000
_OUTLOOKS = 15_000

# Move ordering. Large digits have the fewest partners, so they go first and are best left in pairs.
_DIGIT_APPEAL = (0, -6, -2, 0, 2, 4, 6, 8, 10, 12)
_ODD_LARGE_COST = 20
_ROW_COST = 8
_LOW_APPEAL = 60
_NOISE = 32
_WASTE_COST = 12


class _RestartError(Exception):
    """This run has had its nodes."""


class _Traits(NamedTuple):
    counts: int
    odds: int
    waste: int
    cost: float


_Option = tuple[float, int, int, int]  # the cost of a move, then the live digits, tally and slack that it leaves


class Search:
    """An Add is tried only once every match has failed, so each Add in a line is one that the line had to make."""

    def __init__(self, sheet: Sheet, adds: int, *, count_moves: bool = False) -> None:
        self._stretch = _Stretch(sheet, adds, count_moves)
        self._count_moves = count_moves
        self._noise = Random(1).random
        self._runs = _luby()

    def run(self, budget: Budget, moves: int = 0) -> list[Step] | None:
        """A clearing line, or None when there is none. After `OutOfTimeError`, another call carries on."""
        sheet = self._stretch.sheet
        slack = tallies.MOVE_WEIGHT * moves - tallies.weight_of(sheet.digits) if self._count_moves else 0
        self._budget, self._nodes = budget, 0
        while True:
            self._limit = self._nodes + (_RUN_NODES + len(sheet.digits)) * next(self._runs)
            try:
                return self._descend(self._stretch, slack)
            except _RestartError:
                continue

    def likeliest(self) -> Step:
        """The most promising first step that has not been refuted."""
        root = self._stretch
        options = self._options(root, root.sheet.full, root.tally, 0)
        return root.sheet.step(root.sheet.full ^ options[-1][1]) if options else ADD

    def _descend(self, stretch: "_Stretch", slack: int) -> list[Step] | None:
        """`slack` is the waste that the line can still afford; it stays 0 when moves are not counted."""
        sheet, failed, live = stretch.sheet, stretch.failed, stretch.sheet.full
        if stretch.outlooks[stretch.tally][0] > slack:
            return None
        path: list[tuple[int, int, list[_Option]]] = []
        options = self._options(stretch, live, stretch.tally, slack)
        rest: list[Step] | None = []
        while live:
            if options:
                _, after, tally, spare = options.pop()
                if failed.get(after, -1) < spare:
                    self._count_node()
                    path.append((live, slack, options))
                    live, slack, options = after, spare, self._options(stretch, after, tally, spare)
            elif stretch.adds and (rest := self._add(stretch, live, slack)):
                break
            else:
                failed[live] = slack
                if not path:
                    return None
                live, slack, options = path.pop()
        trail = [position for position, _, _ in path] + [live]
        return [sheet.step(before ^ after) for before, after in pairwise(trail)] + (rest or [])

    def _options(self, stretch: "_Stretch", live: int, tally: int, slack: int) -> list[_Option]:
        """The matches that may still lead to a clear, the most promising last."""
        failure, traits, outlooks, noise = stretch.failed.get, stretch.traits, stretch.outlooks, self._noise
        rows_left = stretch.sheet.rows_left
        options = []
        for move in stretch.sheet.moves(live):
            after = live ^ move
            if (failed_at := failure(after, -1)) < slack:
                counts, odds, waste, cost = traits[move]
                left, spare = (tally - counts) ^ odds, slack - waste
                least_waste, prospect = outlooks[left]
                if least_waste <= spare > failed_at:
                    cost += prospect + _NOISE * noise() + _ROW_COST * rows_left(after).bit_count()
                    options.append((cost, after, left, spare))
        options.sort(reverse=True)
        return options

    def _add(self, stretch: "_Stretch", live: int, slack: int) -> list[Step] | None:
        if self._count_moves:
            slack -= sum((live & cells).bit_count() for cells in stretch.at_least)
            if slack < 0:
                return None
        self._count_node()
        later = stretch.behind_add(live)
        rest = self._descend(later, slack)
        stretch.open_adds.pop(live, None)
        return None if rest is None else [ADD, *rest]

    def _count_node(self) -> None:
        self._budget.check()
        self._nodes += 1
        if self._nodes > self._limit:
            raise _RestartError
        if not self._nodes % _WEIGH_EVERY and self._stretch.size() > _MEMORY:
            self._stretch.forget()


class _Stretch:
    """What a search knows about one sheet: the stretch of play between two Adds."""

    def __init__(self, sheet: Sheet, adds: int, count_moves: bool) -> None:
        self.sheet = sheet
        self.adds = adds
        self.tally = tallies.tally_of(sheet.digits)
        self.failed: dict[int, int] = {}  # live digits, to the most slack with which they could not be cleared
        self.open_adds: dict[int, _Stretch] = {}
        self.traits = Memo(partial(_traits, sheet, count_moves), _TRAITS)
        self.outlooks = _outlooks(bool(adds), count_moves)
        self._count_moves = count_moves

    @cached_property
    def at_least(self) -> list[int]:
        """For each weight, the digits that weigh that much or more."""
        numbered = list(enumerate(self.sheet.digits))
        return [sum(1 << number for number, digit in numbered if digit >= weight) for weight in range(1, 6)]

    def behind_add(self, live: int) -> "_Stretch":
        later = self.open_adds.pop(live, None) or _Stretch(self.sheet.after_add(live), self.adds - 1, self._count_moves)
        if len(self.open_adds) >= _OPEN_ADDS:
            del self.open_adds[next(iter(self.open_adds))]
        self.open_adds[live] = later
        return later

    def size(self) -> int:
        own = len(self.failed) + 3 * len(self.traits) + self.sheet.cached + 4 * len(self.sheet.digits)
        return own * (1 + len(self.sheet.digits) // 500) + sum(later.size() for later in self.open_adds.values())

    def forget(self) -> None:
        """Frees about half of the tables. Positions with the fewest digits are the quickest to work out again."""
        if self.failed:
            middle = sorted(map(int.bit_count, self.failed))[len(self.failed) // 2]
            kept = [live for live in self.failed if live.bit_count() > middle]
            slacks = [self.failed[live] for live in kept]
            self.failed.clear()
            self.failed.update(zip(kept, slacks, strict=True))
        self.traits.clear()
        self.sheet.forget()
        for live in list(self.open_adds)[:-1]:
            del self.open_adds[live]
        for later in self.open_adds.values():
            later.forget()


def _traits(sheet: Sheet, count_moves: bool, move: int) -> _Traits:
    numbers = bits_of(move)
    digits = bytes(map(sheet.digits.__getitem__, numbers))
    waste = tallies.MOVE_WEIGHT - tallies.weight_of(digits) if count_moves else 0
    appeal = sum(map(_DIGIT_APPEAL.__getitem__, digits)) + _LOW_APPEAL * sheet.indexes[numbers[0]] / len(sheet.cells)
    return _Traits(*tallies.counts_and_odds(digits), waste, _WASTE_COST * waste - appeal)


@cache
def _outlooks(can_add: bool, count_moves: bool) -> Memo[tuple[int, int]]:
    """For each tally: the waste that a clear cannot avoid, and a cost for move ordering."""

    def outlook(tally: int) -> tuple[int, int]:
        if not can_add and not tallies.can_split(tally):
            return tallies.IMPOSSIBLE, 0
        if count_moves:
            waste = tallies.least_waste(tally)
            return waste, _WASTE_COST * waste
        return 0, _ODD_LARGE_COST * len(tallies.odd_large_digits(tally))

    return Memo(outlook, _OUTLOOKS)


def _luby() -> Iterator[int]:
    """1, 1, 2, 1, 1, 2, 4, 1, …"""
    for run in count(1):
        yield from (1 << power for power in range((run & -run).bit_length()))
