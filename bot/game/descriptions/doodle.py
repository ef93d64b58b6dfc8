"""Doodle Digits' description."""

from collections.abc import Mapping
from typing import ClassVar

from bot.game.board import MAX_CELLS
from bot.game.descriptions import doodle_lessons, doodle_topics
from bot.game.descriptions.game_type import Bonus, Daily, GameType, Measure
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS, DoodleDigits, deal_field
from bot.game.rules import Level, Variant
from translation import Sentence, later, later_plural, ngettext


class DoodleDigitsType(GameType):
    key = "doodle"
    name = later("Doodle Digits")
    goal = later("Pair equal digits, or two that make 10")
    rules = DoodleDigits
    variants: ClassVar[Mapping[str, Sentence]] = {
        # Translators: the variants of Doodle Digits.
        Variant.CLASSIC: later("Classic"),
        Variant.MODERN: later("Modern"),
        Variant.RANDOM: later("Random"),
    }
    levels = (Level.BEGINNER, Level.ADVANCED, Level.PRO)

    score_name = later("Score (lower wins)")
    higher_wins = False
    par_measures = (Measure.SCORE,)
    cell_limit = MAX_CELLS
    bonus = Bonus(DIGITS_PER_BONUS, BONUS_PENALTY, levels=(Level.BEGINNER, Level.ADVANCED))
    daily = Daily(
        Variant.MODERN,
        level=Level.ADVANCED,
        name=later("Doodle daily"),
        title=later("Doodle daily #{number}"),
        invitation=later("Play the Doodle daily"),
        ranking=later("One attempt, ranked by: cleared, no Hint, lowest score, fewest moves (undone ones count)."),
        champions=later_plural("Last week's Doodle champion: {names}", "Last week's Doodle champions: {names}", 1),
        table="doodle",
    )

    solver = "bot.solver.doodle.solver:DoodleSolver"
    lessons = doodle_lessons.LESSONS
    topics = doodle_topics.TOPICS

    def first_sheet(self, variant: str, seed: int) -> bytes:
        return deal_field(Variant(variant), seed)

    def has_fixed_start(self, variant: str) -> bool:
        return variant == Variant.CLASSIC

    def has_random_adds(self, variant: str) -> bool:
        return variant == Variant.RANDOM

    def gain(self, points: int) -> str:
        return ngettext("+{count} crossed", "+{count} crossed", points)
