"""What a search knows about one stretch of play between two Adds, and how it rates the moves there."""

from functools import cache, cached_property, partial
from typing import NamedTuple

from bot.solver.match.sheet import Memo, Sheet, bits_of
from bot.solver.match.tally import (
    IMPOSSIBLE,
    MOVE_WEIGHT,
    WEIGHT,
    can_split,
    counts_and_odds,
    least_waste,
    odd_large_digits,
    tally_of,
    weight_of,
)

_OPEN_ADDS = 12  # unfinished searches behind an Add that are kept
_TRAITS = 8_000
_OUTLOOKS = 8_000

# Cheap moves are tried first. Large digits have the fewest partners, so they go first and are best left in pairs.
_DIGIT_COST = (0, 14, 8, 5, 2, -1, -4, -7, -10, -13)
_ODD_LARGE_COST = 12
_WASTE_COST = 12


class Traits(NamedTuple):
    """What a move takes from the tally, what it wastes, and its cost in the order of moves."""

    counts: int
    odds: int
    waste: int
    cost: int


class Outlook(NamedTuple):
    """What a tally says about the rest of the line."""

    waste: int  # that no clear can avoid
    cost: int


class Stretch:
    """A sheet between two Adds, with a search's tables for it and for the Adds being tried from it."""

    def __init__(self, sheet: Sheet, adds: int, count_moves: bool) -> None:
        self.sheet = sheet
        self.adds = adds
        self.count_moves = count_moves
        self.tally = tally_of(sheet.digits)
        self.failed: dict[int, int] = {}  # live digits, to the most slack with which they could not be cleared
        self.open_adds: dict[int, Stretch] = {}
        self.traits = Memo(partial(_traits, sheet.digits, count_moves), _TRAITS)
        self.outlooks = _outlooks(bool(adds), count_moves)

    def weight(self, live: int) -> int:
        return sum([(live & digits).bit_count() for digits in self._weighing_at_least])

    @cached_property
    def _weighing_at_least(self) -> list[int]:
        numbered = list(enumerate(self.sheet.digits))
        return [sum(1 << number for number, digit in numbered if digit >= weight) for weight in set(WEIGHT[1:])]

    def behind_add(self, live: int) -> "Stretch":
        later = self.open_adds.pop(live, None) or Stretch(self.sheet.after_add(live), self.adds - 1, self.count_moves)
        if len(self.open_adds) >= _OPEN_ADDS:
            del self.open_adds[next(iter(self.open_adds))]
        self.open_adds[live] = later
        return later

    def size(self) -> int:
        """Estimates how many short numbers are held here and behind the open Adds."""
        digits = len(self.sheet.digits)
        numbers = len(self.failed) + 3 * len(self.traits) + self.sheet.cached + 4 * digits
        return numbers + numbers * digits // 500 + sum(later.size() for later in self.open_adds.values())

    def forget(self) -> None:
        """Frees at least half of the tables. Positions with the fewest digits are the quickest to work out again."""
        if self.failed:
            middle = sorted(map(int.bit_count, self.failed))[len(self.failed) // 2]
            kept = {live: slack for live, slack in self.failed.items() if live.bit_count() > middle}
            self.failed.clear()
            self.failed.update(kept)
        self.traits.clear()
        self.sheet.forget()
        for live in list(self.open_adds)[:-1]:
            del self.open_adds[live]
        for later in self.open_adds.values():
            later.forget()


def _traits(sheet_digits: bytes, count_moves: bool, move: int) -> Traits:
    digits = bytes(map(sheet_digits.__getitem__, bits_of(move)))
    waste = MOVE_WEIGHT - weight_of(digits) if count_moves else 0
    cost = sum(map(_DIGIT_COST.__getitem__, digits))
    return Traits(*counts_and_odds(digits), waste, cost + _WASTE_COST * waste)


@cache
def _outlooks(can_add: bool, count_moves: bool) -> Memo[Outlook]:
    def outlook(tally: int) -> Outlook:
        if not can_add and not can_split(tally):
            return Outlook(IMPOSSIBLE, 0)
        if count_moves:
            return Outlook(least_waste(tally), _WASTE_COST * least_waste(tally))
        return Outlook(0, _ODD_LARGE_COST * len(odd_large_digits(tally)))

    return Memo(outlook, _OUTLOOKS)
