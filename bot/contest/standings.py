"""What a day's places add up to over a week, a month and all time."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.contest.results import Order

AWARDS = (10, 8, 6, 5, 4, 3, 2)  # and 1 for every other clear
BEST_DAYS = 5  # of a week


class Standing(NamedTuple):
    points: int = 0
    wins: int = 0
    clears: int = 0

    def plus(self, other: "Standing", times: int = 1) -> "Standing":
        return Standing(*(mine + times * theirs for mine, theirs in zip(self, other, strict=True)))

    def order(self) -> Order:
        return -self.points, -self.wins, -self.clears


def award(place: int) -> int:
    return AWARDS[place - 1] if place <= len(AWARDS) else 1


def standing_of(places: Sequence[int], best: int | None = None) -> Standing:
    """From the place of each clear. Only the `best` of them earn points, but all count in a tie."""
    return Standing(sum(map(award, sorted(places)[:best])), places.count(1), len(places))
