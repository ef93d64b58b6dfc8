"""How an attempt at a shared sheet went, and who comes before whom."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Generic, NamedTuple, Self, TypeVar

from bot.game.advice import Par
from bot.game.rules import Status
from bot.records import GameRecord

T = TypeVar("T")
Order = tuple[float, ...]  # lower is better


class Series(StrEnum):
    """The two dailies."""

    MATCH = "match"
    DOODLE = "doodle"


class Result(NamedTuple):
    cleared: bool
    hinted: bool
    adds: int  # in the final line
    moves: int  # every match played, undone or not: free retries would be a farm
    score: int
    digits_left: int
    finished_at: float | None

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        game, position = record.game, record.game.position
        cleared, left = position.ending is Status.WON, len(position.board.live)
        return cls(cleared, game.hints > 0, position.adds, game.matches, position.score, left, record.ended_at)

    def order(self, series: Series) -> Order:
        if series is Series.DOODLE:
            return self.digits_left, self.hinted, self.score, self.moves
        finished = self.finished_at if self.cleared and self.finished_at else 0
        return self.digits_left, self.hinted, self.adds, self.moves, -self.score, finished

    def makes(self, par: Par, series: Series) -> bool:
        if not self.cleared or self.hinted:
            return False
        return self.score <= par.score if series is Series.DOODLE else (self.adds, self.moves) <= (par.adds, par.moves)


class Placed(NamedTuple, Generic[T]):
    place: int
    user_id: int
    value: T


def in_places(by_player: Mapping[int, T], order: Callable[[T], Order]) -> list[Placed[T]]:
    """Best first. Equals share a place, and the next place skips as many."""
    placed: list[Placed[T]] = []
    above = None
    for count, (key, user_id) in enumerate(sorted((order(value), user_id) for user_id, value in by_player.items()), 1):
        placed.append(Placed(placed[-1].place if key == above else count, user_id, by_player[user_id]))
        above = key
    return placed


def day_table(series: Series, results: Mapping[int, Result]) -> list[Placed[Result]]:
    return in_places(results, lambda result: result.order(series))
