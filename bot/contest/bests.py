"""A player's best ordinary game in each variant, and which of two is the better."""

from typing import NamedTuple

from bot.contest.results import Order
from bot.game.rules import Level, Variant


class Best(NamedTuple):
    game_id: int
    hinted: bool
    score: int
    stage: int
    ended_at: float | None

    def order(self, variant: str) -> Order:
        return self.hinted, -self.score if variant == Variant.MATCH else self.score


class Category(NamedTuple):
    """One of the ten tables of best scores."""

    variant: str
    level: Level | None

    def __str__(self) -> str:
        return f"{self.variant}-{self.level or ''}"

    @staticmethod
    def read(text: str) -> "Category":
        variant, level = text.split("-")
        return Category(Variant(variant), Level(level) if level else None)
