"""Number Match's description."""

from collections.abc import Mapping
from typing import ClassVar

from bot.game.descriptions import match_lessons, match_topics
from bot.game.descriptions.game_type import Daily, Effort, GameType
from bot.game.number_match import ADDS, NumberMatch, deal_sheet
from bot.game.rules import Variant
from translation import Sentence, later


class NumberMatchType(GameType):
    key = "match"
    name = later("Number Match")
    goal = later("Match two equal digits, or digits that make 10")
    rules = NumberMatch
    variants: ClassVar[Mapping[str, Sentence]] = {Variant.MATCH: name}

    scores_without_win = True
    has_stages = True
    adds = ADDS
    daily = Daily(
        Variant.MATCH,
        level=None,
        # Translators: a noun: the day's sheet, which is the same for everyone.
        name=later("Daily"),
        title=later("Daily #{number}"),
        invitation=later("Play the Number Match daily"),
        ranking=later(
            "One attempt, ranked by: cleared, no Hint, fewest adds, fewest moves (undone ones count), most points, "
            "earliest finish."
        ),
        table="daily",
        has_form=True,
    )

    solver = "bot.solver.match.solver:MatchSolver"
    lessons = match_lessons.LESSONS
    topics = match_topics.TOPICS

    def first_sheet(self, variant: str, seed: int) -> bytes:
        return deal_sheet(seed, 1)

    def contest_order(self, effort: Effort, finished_at: float) -> tuple[float, ...]:
        return *self.cost(effort), self.score_cost(effort.score), finished_at
