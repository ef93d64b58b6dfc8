"""How an attempt at a shared sheet went, and who comes before whom."""

from typing import NamedTuple, Self

from bot.contest.ranking import Excerpt
from bot.game.descriptions.game_type import GameType
from bot.game.rules import Status
from bot.game.stars import Goals, stars
from bot.records import GameRecord

_COUNT_OFFSET, _MOST_COUNTED = 500_000, 400_000  # so that any count, or its negative, has six digits
_TIME_OFFSET = 10**15  # so that any time in microseconds has sixteen


class Result(NamedTuple):
    cleared: bool
    hinted: bool
    adds: int  # used in the final line
    moves: int  # every match played, undone or not, so that trial and error has a cost
    score: int
    digits_left: int
    finished_at: float | None
    opened_at: float | None = None
    number: int = 0  # what it is ranked by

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
            number=game.number,
        )

    @property
    def seconds(self) -> float | None:
        """The time from opening to finish, or None while it is unfinished."""
        if self.finished_at is None or self.opened_at is None:
            return None
        return max(0, self.finished_at - self.opened_at)

    @property
    def order(self) -> tuple[int, int]:
        """Clears come first, by their number, and then the rest by digits left. Lower is better."""
        return self.digits_left, self.number if self.cleared else 0

    def stars(self, goals: Goals) -> int:
        return stars(self.number, self.cleared, goals.marks)

    def is_best(self, goals: Goals) -> bool:
        """Says whether it is the best possible, or the best known."""
        return self.cleared and self.number <= goals.best.number

    def sort_key(self) -> str:
        """Returns `order` as digits that sort the same way, for a database's index."""
        return "".join(map(_sortable, self.order))

    def old_sort_key(self, game: GameType) -> str:
        """Returns the key for a date that was opened before there were stars, to sort among those stored then."""
        finished = float(self.finished_at or 0) if self.cleared else 0.0
        last = (-self.score, finished) if game.higher_wins else (self.moves,)
        return "".join(map(_sortable, (self.digits_left, self.hinted, *game.cost(self), *last)))


def _sortable(figure: float) -> str:
    if isinstance(figure, float):
        return str(_TIME_OFFSET + int(figure * 1_000_000))
    return str(_COUNT_OFFSET + min(max(figure, -_MOST_COUNTED), _MOST_COUNTED))


FIRST_UNCLEARED_KEY = _sortable(1)  # every clear's sort key is lower, since it has no digits left


class Entrants(NamedTuple):
    """Everyone who opened one daily in one server."""

    finishers: Excerpt[Result]  # once the day has closed, unfinished attempts too, as they stood
    playing: Excerpt[Result]  # they have no place yet
    cleared: int
    closed: bool

    @property
    def played(self) -> int:
        return self.finishers.total + self.playing.total
