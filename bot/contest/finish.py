"""What a player is told when their daily ends, as data."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.stars import Goals


class Rank(NamedTuple):
    place: int
    of: int


@dataclass(frozen=True, slots=True)
class Finish:
    game: GameType
    day: Day
    result: Result
    goals: Goals
    streak: int
    next_at: float | None  # when the next daily begins; None if a later one has begun already
    rank: Rank | None = None  # in the server where the player is
    is_too_late: bool = False  # that server's table had closed, and holds the attempt as it stood then
