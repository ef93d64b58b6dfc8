"""The tutorial of Doodle Digits."""

from bot.game.board import MAX_CELLS
from bot.game.descriptions.teaching import Lesson, Task
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS
from bot.game.rules import Level
from translation import Typed, later

LESSONS = (
    Lesson(
        # Translators: going on from the end of one row to the start of the next.
        title=later("Wrapping"),
        board="856747153/7814",
        tasks=(
            Task(
                later(
                    "Pair two equal digits, or two that make 10, in a column or in reading order. Reading wraps from "
                    "one row to the next: find the pair."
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
                later(
                    "At Advanced and Beginner, the field's first and last live digits are neighbours too. Pair them."
                ),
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
                    "Add copies the live digits as often as you like, but a field of over {limit} cells loses. This "
                    "is the top of a huge field, and the next Add would lose. Cross out a pair to make room.",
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
