"""The tutorials' lessons. Each is a real board, on which the real rules decide what a move does."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.board import MAX_CELLS
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS
from bot.game.number_match import ADDS, CLEAR_POINTS, ROW_POINTS
from bot.game.rules import Level, Variant


class Course(StrEnum):
    MATCH = "match"
    DOODLE = "doodle"

    @staticmethod
    def of(variant: Variant) -> "Course":
        return Course.MATCH if variant is Variant.MATCH else Course.DOODLE

    @property
    def variant(self) -> Variant:
        """The game to play afterwards."""
        return Variant.MATCH if self is Course.MATCH else Variant.CLASSIC


class Task(NamedTuple):
    ask: str
    answer: str  # names every cell
    nudge: str  # follows the rules' own reason for a refusal


class Lesson(NamedTuple):
    title: str
    board: str
    tasks: tuple[Task, ...]
    moral: str
    level: Level | None = None  # Doodle Digits only
    crossed: int = 0  # digits that count as crossed before it starts


_MATCH = (
    Lesson(
        "Equal pairs",
        "38859",
        (Task("Cross out every digit to win. Start with two equal neighbours.", "b1 c1", "Look for two 8s."),),
        "Two equal digits are a match.",
    ),
    Lesson(
        "Tens",
        "59378",
        (Task("Two digits that add up to 10 match too. Find them.", "c1 d1", "What does the 3 need to make 10?"),),
        "The tens are 1 + 9, 2 + 8, 3 + 7, 4 + 6 and 5 + 5.",
    ),
    Lesson(
        "Gaps",
        "92...85",
        (Task("Crossed cells block nothing. Match across the gap.", "b1 f1", "Look at both sides of the gap."),),
        "Each cell from end to end scores a point, so long gaps pay more.",
    ),
    Lesson(
        "Columns and diagonals",
        "2974...../7538...../6169",
        (
            Task("Matches also run up and down. Find the ten in a column.", "c1 c2", "Look down column C."),
            Task("That opened a diagonal. Match two equal digits along it.", "b1 d3", "Go down and right from B1."),
        ),
        "Rows, columns and both diagonals all count.",
    ),
    Lesson(
        "Runs",
        "95327",
        (
            Task(
                "Three or more digits in line match if they add up to 10. Find the run, and pick only its two ends.",
                "b1 c1 d1",
                "5 + 3 + 2 makes 10: pick the 5 and the 2.",
            ),
        ),
        "A run takes every live digit between its ends.",
    ),
    Lesson(
        "Blockers, and no wrapping",
        "972875634/6549",
        (
            Task(
                "Lines stop at the edge, so the 4 at I1 can't reach the 6 at A2. "
                "And live digits block the two 7s. Clear what is between them.",
                "c1 d1",
                "Start with the two digits between the 7s.",
            ),
            Task("The way is clear. Now match the 7s.", "b1 e1", "They are at B1 and E1."),
        ),
        "Live digits block a line, and nothing wraps round the edge.",
    ),
    Lesson(
        "Vanishing rows",
        "8683...../....19.../3545",
        (
            Task("A row vanishes when it is empty. Empty row 2.", "e2 f2", "Row 2 has a 1 and a 9."),
            Task(
                "Row 3 slid up and kept its number. That made a new diagonal: find its ten.",
                "b1 c3",
                "The 6 at B1 has a new neighbour.",
            ),
        ),
        f"Each row that you empty earns {ROW_POINTS} points, and brings new neighbours together.",
    ),
    Lesson(
        "Heads and tails",
        "...2659../8..138679",
        (
            Task(
                "The first live digits of two neighbouring rows are linked, in any columns. Match these heads.",
                "d1 a2",
                "Take the leftmost digit of each row.",
            ),
            Task("So are the last live digits. Match these tails.", "g1 i2", "Take the rightmost digit of each row."),
            Task(
                "A link can bend into an L: the head of row 1 and the first two digits of row 2 make 10. "
                "Pick the two ends.",
                "e1 d2 e2",
                "6 + 1 + 3 makes 10: pick the 6 and the 3.",
            ),
        ),
        "When you can't see a match, check the heads and tails.",
    ),
    Lesson(
        "Add",
        "494",
        (
            Task(
                f"Nothing matches here. Add copies every live digit to the end, {ADDS} times a sheet. Use it now.",
                "add",
                "There is no match yet, so Add.",
            ),
            Task("The copies bring new matches. Clear the sheet.", "c1 d1", "Two 4s stand side by side."),
            Task("Four digits to go.", "b1 e1", "The 9s can now see each other."),
            Task("One more.", "a1 f1", "Match the last two 4s."),
        ),
        f"Clearing a sheet earns {CLEAR_POINTS} points. In a game, the next stage then starts.",
    ),
)

_DOODLE = (
    Lesson(
        "Wrapping",
        "856747153/7814",
        (
            Task(
                "Pair two equal digits, or two that make 10, in a column or in reading order. "
                "Reading wraps from one row to the next: find the pair.",
                "i1 a2",
                "Look at the end of row 1 and the start of row 2.",
            ),
        ),
        "Crossed cells between a pair don't count. At Pro, that is every way to pair.",
        Level.PRO,
    ),
    Lesson(
        "First and last",
        "675471535/814",
        (
            Task(
                "At Advanced and Beginner, the field's first and last live digits are neighbours too. Pair them.",
                "a1 c2",
                "Take the very first digit and the very last.",
            ),
        ),
        "The next ones in are now the first and the last.",
        Level.ADVANCED,
    ),
    Lesson(
        "Diagonals",
        "54875..../97524",
        (Task("At Beginner, digits that touch at a corner pair too. Find them.", "c1 d2", "Look below the 8."),),
        "They must touch: a diagonal never crosses a gap.",
        Level.BEGINNER,
    ),
    Lesson(
        "Bonuses",
        "...2..9..",
        (
            Task(
                f"Except at Pro, every {DIGITS_PER_BONUS} digits crossed earn a bonus, which crosses out any two "
                "neighbours. Spend yours on these two.",
                "bonus d1 g1",
                "Choose Bonus first, or type `bonus d1 g1`.",
            ),
        ),
        f"A bonus adds a penalty of {BONUS_PENALTY}. Your score is the digits you cross, and lower is better.",
        Level.BEGINNER,
        DIGITS_PER_BONUS,
    ),
    Lesson(
        "The limit",
        "12.55.341" + "2341" * 373 + "2",  # one pair too many for an Add
        (
            Task(
                f"Add copies the live digits as often as you like, but a field of over {MAX_CELLS} cells loses. "
                "This is the top of a huge field, and the next Add would lose. Cross out a pair to make room.",
                "d1 e1",
                "There is a pair in row 1.",
            ),
        ),
        "The warning has gone, so Add is safe again.",
        Level.PRO,
    ),
)

LESSONS = {Course.MATCH: _MATCH, Course.DOODLE: _DOODLE}
