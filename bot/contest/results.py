"""How an attempt at a shared sheet went, and who comes before whom."""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from bot.contest.ranking import Excerpt
from bot.game.advice import Par
from bot.game.descriptions.game_type import GameType
from bot.game.rules import Status
from bot.records import GameRecord

Order = tuple[float, ...]  # lower is better

_COUNT_OFFSET, _MOST_COUNTED = 500_000, 400_000  # so that any count, or its negative, has six digits
_TIME_OFFSET = 10**15  # so that any time in microseconds has sixteen


class Result(NamedTuple):
    cleared: bool
    hinted: bool
    adds: int  # used in the final line
    moves: int  # every match played, undone or not: free retries would be a farm
    score: int
    digits_left: int
    finished_at: float | None
    opened_at: float | None = None

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        game, position = record.game, record.game.position
        return cls(
            cleared=position.ending is Status.WON,
            hinted=game.hints > 0,
            adds=position.adds,
            moves=game.matches,
            score=position.score,
            digits_left=len(position.board.live),
            finished_at=record.ended_at,
            opened_at=record.created_at,
        )

    @property
    def seconds(self) -> float | None:
        """The time from opening to finish, or None while it is unfinished."""
        if self.finished_at is None or self.opened_at is None:
            return None
        return max(0, self.finished_at - self.opened_at)

    def order(self, game: GameType) -> Order:
        finished = self.finished_at if self.cleared and self.finished_at else 0
        return self.digits_left, self.hinted, *game.contest_order(self, float(finished))

    def sort_key(self, game: GameType) -> str:
        """Returns `order` as digits that sort the same way, for a database's index."""
        return "".join(map(_sortable, self.order(game)))

    def makes(self, par: Par, game: GameType) -> bool:
        """Says whether it is an unaided clear at par or better."""
        return self.cleared and not self.hinted and game.cost(self) <= game.cost(par)


def _sortable(figure: float) -> str:
    if isinstance(figure, float):
        return str(_TIME_OFFSET + int(figure * 1_000_000))
    return str(_COUNT_OFFSET + min(max(figure, -_MOST_COUNTED), _MOST_COUNTED))


FIRST_UNCLEARED_KEY = _sortable(1)  # every clear's sort key is lower, since it has no digits left


class Criterion(StrEnum):
    """What can settle a tie."""

    MOVES = auto()
    SCORE = auto()
    TIME = auto()


def tiebreak(game: GameType, first: Result, second: Result) -> Criterion | None:
    """Returns what put one clear ahead of the next, if the two are level on all that par measures."""
    are_level = second.cleared and (first.hinted, game.cost(first)) == (second.hinted, game.cost(second))
    if not are_level or first.order(game) == second.order(game):
        return None
    if first.moves != second.moves:
        return Criterion.MOVES
    return Criterion.SCORE if first.score != second.score else Criterion.TIME


class Entrants(NamedTuple):
    """Everyone who opened one daily in one server."""

    finishers: Excerpt[Result]  # once the day has closed, unfinished attempts too, as they stood
    playing: Excerpt[Result]  # they have no place yet
    cleared: int
    closed: bool
    tiebreak: Criterion | None  # between first and second, if both are among the rows read

    @property
    def played(self) -> int:
        return self.finishers.total + self.playing.total
