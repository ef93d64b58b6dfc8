"""The rules, scoring and tactics of Doodle Digits in brief."""

from bot.game.board import MAX_CELLS
from bot.game.descriptions.teaching import RULES, SCORING, TACTICS, Topic
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS
from translation import later

TOPICS = (
    Topic(
        RULES,
        heading=later("Doodle Digits: rules"),
        points=(
            later("Cross out every digit, in pairs: two equal digits, or two that add up to 10."),
            later("Pro: neighbours in a column or in reading order, which wraps. Crossed cells don't count."),
            later("Advanced: also the first and last live digits. Beginner: also digits that touch at a corner."),
            later("Add copies the live digits to the end, as often as you like. In Random it deals as many new ones."),
            later("Classic starts with 1 to 19, without 10. Modern and Random start with random digits."),
            later(
                "An Add that takes the field past {limit} cells loses. A win or a loss can't be undone.",
                limit=MAX_CELLS,
            ),
        ),
        board="8567413../.7814",
        move="g1 b2",
        caption=later("Reading order wraps: 3 + 7"),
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
            later("A bonus pays when it saves an Add of more than {penalty} digits.", penalty=BONUS_PENALTY),
        ),
        board="285582",
        move="c1 d1",
        caption=later("Work outwards: the 5s, the 8s, the 2s"),
    ),
)
