"""What days' stars add up to over a week, a month and all time."""

from collections.abc import Iterable
from typing import NamedTuple

BEST_DAYS = 5  # of a week

_STAR = 10**9  # more than anyone is ever above the best possible


class Standing(NamedTuple):
    """More stars come first, and then fewer moves above the best possible."""

    stars: int = 0
    above_best: int = 0

    @property
    def merit(self) -> int:
        """Both figures as one, for a database's index. Higher is better, and it adds up as they do."""
        return self.stars * _STAR - self.above_best

    def minus(self, other: "Standing") -> "Standing":
        return Standing(self.stars - other.stars, self.above_best - other.above_best)


def standing_of(days: Iterable[Standing], best: int | None = None) -> Standing:
    """Adds up days, or only the `best` of them. A day with no star adds nothing."""
    counted = sorted((day for day in days if day.stars), key=lambda day: -day.merit)[:best]
    return Standing(sum(day.stars for day in counted), sum(day.above_best for day in counted))
