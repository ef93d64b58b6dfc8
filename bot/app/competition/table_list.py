"""The leaderboards that a server has: one for each daily and each variant in the registry, and three more."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.game.descriptions.game_type import GameType
from bot.game.registry import default_game, full_name, game_types
from bot.game.rules import Level
from translation import _

MAIN_DAILY = "daily"


class Subject(StrEnum):
    """What a leaderboard ranks."""

    DAILY = auto()
    FORM = auto()
    STREAKS = auto()
    BEST_SCORE = auto()
    SHARED = auto()


@dataclass(frozen=True, slots=True)
class Table:
    key: str  # in commands and button ids; for best scores, the variant
    name: str
    subject: Subject
    game: GameType

    @property
    def has_periods(self) -> bool:
        return self.subject is Subject.DAILY

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.game.levels if self.subject is Subject.BEST_SCORE else ()


def all_tables() -> list[Table]:
    """Returns every leaderboard, in the order of the menu and named in the current language."""
    main = default_game()
    return [
        *(Table(daily_key(game), str(game.daily.name), Subject.DAILY, game) for game in game_types() if game.daily),
        Table("form", _("Usual result"), Subject.FORM, main),
        Table("streaks", _("Streaks"), Subject.STREAKS, main),
        *(_best_scores(game, variant) for game in game_types() for variant in game.variants),
        Table("shared", _("Shared games"), Subject.SHARED, main),
    ]


def table_called(key: str) -> Table:
    """Finds a leaderboard by its key. Raises ValueError if there is none."""
    for table in all_tables():
        if table.key == key:
            return table
    raise ValueError(f"{key!r} is not a leaderboard")


def daily_key(game: GameType) -> str:
    """Returns the key of a daily's leaderboard."""
    if game.daily and game.daily.table:
        return game.daily.table
    return f"{game.key}-daily"


def _best_scores(game: GameType, variant: str) -> Table:
    name = full_name(variant) if len(game.variants) > 1 else _("{game}: best score", game=game.name)
    return Table(variant, name, Subject.BEST_SCORE, game)
