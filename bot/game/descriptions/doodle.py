"""Doodle Digits: its tutorial, its help pages and its description."""

from collections.abc import Mapping
from typing import ClassVar

from bot.game.board import MAX_CELLS
from bot.game.descriptions.game_type import (
    RULES,
    SCORING,
    TACTICS,
    Bonus,
    Costs,
    Daily,
    GameType,
    Lesson,
    Measure,
    Task,
    Topic,
)
from bot.game.doodle_digits import BONUS_PENALTY, CLASSIC, DIGITS_PER_BONUS, MODERN, RANDOM, DoodleDigits, deal_field
from bot.game.rules import Level
from translation import Sentence, Typed, later, later_plural, ngettext

LESSONS = (
    Lesson(
        title=later("From row to row"),
        board="856747153/7814",
        tasks=(
            Task(
                later(
                    "Pair two equal digits, or two that make 10, in a column or a row. Each row carries on into the "
                    "next: find the pair."
                ),
                "i1 a2",
                later("Look at the end of row 1 and the start of row 2."),
            ),
        ),
        moral=later("Crossed cells between a pair don't count. At Pro, that is every way to pair."),
        level=Level.PRO,
    ),
    Lesson(
        title=later("First and last"),
        board="675471535/814",
        tasks=(
            Task(
                later("At Advanced and Beginner, the field's first and last digits are neighbours too. Pair them."),
                "a1 c2",
                later("Take the very first digit and the very last."),
            ),
        ),
        moral=later("The next ones in are now the first and the last."),
        level=Level.ADVANCED,
    ),
    Lesson(
        title=later("Diagonals"),
        board="54875..../97524",
        tasks=(
            Task(
                later("At Beginner, digits that touch at a corner pair too. Find them."),
                "c1 d2",
                later("Look below the 8."),
            ),
        ),
        moral=later("They must touch: a diagonal never crosses a gap."),
        level=Level.BEGINNER,
    ),
    Lesson(
        title=later("Bonuses"),
        board="...2..9..",
        tasks=(
            Task(
                later(
                    "Except at Pro, every {digits} digits crossed earn a bonus, which crosses out any two neighbours."
                    " Spend yours on these two.",
                    digits=DIGITS_PER_BONUS,
                ),
                "bonus d1 g1",
                later("Choose Bonus first, or type {move}.", move=Typed("bonus d1 g1")),
            ),
        ),
        moral=later(
            "A bonus adds a penalty of {penalty}. Your score is the digits you cross, and lower is better.",
            penalty=BONUS_PENALTY,
        ),
        level=Level.BEGINNER,
        crossed=DIGITS_PER_BONUS,
    ),
    Lesson(
        title=later("The limit"),
        board="12.55.341" + "2341" * 373 + "2",  # one pair too many for an Add
        tasks=(
            Task(
                later(
                    "Add copies the remaining digits as often as you like, but a field of over {limit} cells loses. "
                    "This is the top of a huge field, and the next Add would lose. Cross out a pair to make room.",
                    limit=MAX_CELLS,
                ),
                "d1 e1",
                later("There is a pair in row 1."),
            ),
        ),
        moral=later("The warning has gone, so Add is safe again."),
        level=Level.PRO,
    ),
)


TOPICS = (
    Topic(
        RULES,
        heading=later("Doodle Digits: rules"),
        points=(
            later("Cross out every digit, in pairs: two equal digits, or two that add up to 10."),
            later("Pro: neighbours in a column or a row. A row carries on into the next. Crossed cells don't count."),
            later("Advanced: also the first and last digits. Beginner: also digits that touch at a corner."),
            later("Add copies the remaining digits to the end, as often as you like. Random deals new ones."),
            later("Classic starts with 1 to 19, without 10. Modern and Random start with random digits."),
            later(
                "An Add that takes the field past {limit} cells loses. A win or a loss can't be undone.",
                limit=MAX_CELLS,
            ),
        ),
        board="8567413../.7814",
        move="g1 b2",
        caption=later("On into the next row: 3 + 7"),
    ),
    Topic(
        SCORING,
        heading=later("Doodle Digits: scoring"),
        points=(
            later("Your score is the number of digits that you cross out. Lower is better."),
            later(
                "Except at Pro, each {digits} digits crossed earn a bonus, which you may save.", digits=DIGITS_PER_BONUS
            ),
            later(
                "A bonus crosses out any two neighbours. It scores those 2, and a penalty of {penalty}.",
                penalty=BONUS_PENALTY,
            ),
        ),
        board="123456789/111213141/516171819",
        move="a1 a2",
        caption=later("Every pair adds 2 to your score"),
    ),
    Topic(
        TACTICS,
        heading=later("Doodle Digits: tactics"),
        points=(
            later("Every digit that Add brings must be crossed too, so take what you can before adding."),
            later("When a digit has two partners, choose the one that leaves another pair side by side."),
            later("A bonus is worth using when it saves an Add of more than {penalty} digits.", penalty=BONUS_PENALTY),
        ),
        board="285582",
        move="c1 d1",
        caption=later("Work outwards: the 5s, the 8s, the 2s"),
    ),
)


class DoodleDigitsType(GameType):
    key = "doodle"
    name = later("Doodle Digits")
    # Translators: always exactly two digits.
    goal = later("Pair equal digits, or two that make 10")
    rules = DoodleDigits
    variants: ClassVar[Mapping[str, Sentence]] = {
        # Translators: the variants of Doodle Digits.
        CLASSIC: later("Classic"),
        MODERN: later("Modern"),
        RANDOM: later("Random"),
    }
    levels = (Level.BEGINNER, Level.ADVANCED, Level.PRO)
    differences = (
        later("Classic always starts the same. Modern starts with random digits. In Random, Add is random too."),
        later("Beginner allows the most pairs, even at corners. Pro allows the fewest, and has no bonuses."),
    )

    score_name = later("Score (lower wins)")
    higher_wins = False
    par_measures = (Measure.SCORE,)
    costs = Costs(match=2, add=0, hint=6, bonus=BONUS_PENALTY)  # an Add is paid for as its digits are crossed
    cell_limit = MAX_CELLS
    bonus = Bonus(DIGITS_PER_BONUS, BONUS_PENALTY, levels=(Level.BEGINNER, Level.ADVANCED))
    daily = Daily(
        MODERN,
        level=Level.ADVANCED,
        name=later("Doodle daily"),
        title=later("Doodle daily #{number}"),
        invitation=later("Play the Doodle daily"),
        champions=later_plural("Last week's Doodle champion: {names}", "Last week's Doodle champions: {names}", 1),
        table="doodle",
    )

    solver = "bot.solver.doodle.solver:DoodleSolver"
    lessons = LESSONS
    topics = TOPICS

    def first_sheet(self, variant: str, seed: int) -> bytes:
        return deal_field(variant, seed)

    def has_fixed_start(self, variant: str) -> bool:
        return variant == CLASSIC

    def has_random_adds(self, variant: str) -> bool:
        return variant == RANDOM

    def gain(self, points: int) -> str:
        return ngettext("+{count} crossed", "+{count} crossed", points)
