"""A player's best ordinary game in each variant and level."""

from typing import NamedTuple

from bot.game.descriptions.game_type import GameType
from bot.game.registry import game_of, read_variant, variants_and_levels
from bot.game.rules import Level


class BestGame(NamedTuple):
    game_id: int
    hinted: bool  # or aided in another way
    score: int
    stage: int
    ended_at: float | None
    reached_at: float  # when its last action came


class Category(NamedTuple):
    """A variant at a level, which has a table of best scores to itself."""

    variant: str
    level: Level | None

    def __str__(self) -> str:
        return f"{self.variant}-{self.level or ''}"

    @property
    def game(self) -> GameType:
        return game_of(self.variant)

    @staticmethod
    def read(text: str) -> "Category":
        variant, _, level = text.rpartition("-")
        return Category(read_variant(variant), Level(level) if level else None)


def categories() -> list[Category]:
    return [Category(variant, level) for variant, level in variants_and_levels()]
