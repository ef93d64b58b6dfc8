"""What a shared sheet gives a player to reach: the marks for two and three stars, and the best possible number."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple, Self

from bot.game.actions import Add, Match, Play
from bot.game.registry import game_of
from bot.game.rules import Setup

MOST_STARS = 3


class Marks(NamedTuple):
    """The highest numbers that earn two and three stars."""

    two: int
    three: int

    @property
    def by_stars(self) -> dict[int, int]:
        """The mark for each number of stars that can be earned. Where both are equal, nobody gets just two."""
        return {3: self.three} if self.two == self.three else {2: self.two, 3: self.three}

    @classmethod
    def of(cls, clears: Iterable[int], games: int) -> Self:
        """Returns the median and the best tenth of so many games, given the numbers of the one or more that cleared.

        The other games come last. A mark that would fall among them is the worst clear.
        """
        ranked = sorted(clears)
        two, three = ranked[: ceil(games / 2)], ranked[: ceil(games / 10)]
        return cls(two[-1], three[-1])


class Best(NamedTuple):
    """The lowest number known for a sheet, and a line that reaches it."""

    number: int
    line: tuple[Play, ...]
    proved: bool

    @classmethod
    def of(cls, setup: Setup, line: Sequence[Play], *, proved: bool = False) -> Self:
        """Works out the number of a line that clears the sheet."""
        matches = [play for play in line if isinstance(play, Match)]
        bonuses = sum(match.bonus for match in matches)
        number = game_of(setup.variant).number(matches=len(matches), adds=line.count(Add()), bonuses=bonuses)
        return cls(number, tuple(line), proved)


class Goals(NamedTuple):
    marks: Marks
    best: Best  # never above a mark


def stars(number: int, cleared: bool, marks: Marks) -> int:
    """Returns from 0 to `MOST_STARS`. Any clear earns one."""
    return 1 + (number <= marks.two) + (number <= marks.three) if cleared else 0
