"""What a day's places add up to over a week, a month and all time."""

from collections.abc import Iterable
from typing import NamedTuple

AWARDS = (10, 8, 6, 5, 4, 3, 2)  # and 1 for every other clear
WIN = AWARDS[0]
BEST_DAYS = 5  # of a week


class Standing(NamedTuple):
    """Tables rank by these figures, in this order. Higher is better."""

    points: int = 0
    wins: int = 0
    clears: int = 0

    def minus(self, other: "Standing") -> "Standing":
        return Standing(self.points - other.points, self.wins - other.wins, self.clears - other.clears)


def award(place: int | None) -> int:
    """Returns the points for a clear in this place. An attempt with no place earns none."""
    if place is None:
        return 0
    return AWARDS[place - 1] if place <= len(AWARDS) else 1


def standing_of(awards: Iterable[int], best: int | None = None) -> Standing:
    """Adds up days' awards. Only the `best` of them earn points, but all count in a tie."""
    earned = sorted(filter(None, awards), reverse=True)
    return Standing(sum(earned[:best]), earned.count(WIN), len(earned))
