"""Number Match: its tutorial, its help pages and its description."""

from collections.abc import Mapping
from typing import ClassVar

from bot.game.descriptions.game_type import RULES, SCORING, TACTICS, Daily, GameType, Lesson, Task, Topic
from bot.game.number_match import ADDS, CLEAR_POINTS, MATCH, ROW_POINTS, NumberMatch, deal_sheet
from translation import Sentence, later, later_in

LESSONS = (
    Lesson(
        title=later("Equal pairs"),
        board="38859",
        tasks=(
            Task(
                later("Cross out every digit to win. Start with two equal neighbours."),
                "b1 c1",
                later("Look for two 8s."),
            ),
        ),
        moral=later("Two equal digits are a match."),
    ),
    Lesson(
        # Translators: a lesson's title: digits that add up to 10.
        title=later("Tens"),
        board="59378",
        tasks=(
            Task(
                later("Two digits that add up to 10 match too. Find them."),
                "c1 d1",
                later("What does the 3 need to make 10?"),
            ),
        ),
        moral=later("The tens are 1 + 9, 2 + 8, 3 + 7, 4 + 6 and 5 + 5."),
    ),
    Lesson(
        title=later("Gaps"),
        board="92...85",
        tasks=(
            Task(
                later("Crossed cells block nothing. Match across the gap."),
                "b1 f1",
                later("Look at both sides of the gap."),
            ),
        ),
        moral=later("Each cell from end to end scores a point, so long gaps score more."),
    ),
    Lesson(
        title=later("Columns and diagonals"),
        board="2974...../7538...../6169",
        tasks=(
            Task(
                later("Matches also run up and down. Find the ten in a column."), "c1 c2", later("Look down column C.")
            ),
            Task(
                later("That opened a diagonal. Match two equal digits along it."),
                "b1 d3",
                later("Go down and right from B1."),
            ),
        ),
        moral=later("Rows, columns and both diagonals all count."),
    ),
    Lesson(
        # Translators: three or more digits, one after another.
        title=later("Runs"),
        board="95327",
        tasks=(
            Task(
                later("Three or more neighbours match if they add up to 10. Find the run, and pick only its two ends."),
                "b1 c1 d1",
                later("5 + 3 + 2 makes 10: pick the 5 and the 2."),
            ),
        ),
        moral=later("A run takes every digit between its ends."),
    ),
    Lesson(
        title=later("Digits in the way"),
        board="972875634/6549",
        tasks=(
            Task(
                later(
                    "A row stops at the edge, so the 4 at I1 can't reach the 6 at A2. And other digits block the two "
                    "7s. Clear what is between them."
                ),
                "c1 d1",
                later("Start with the two digits between the 7s."),
            ),
            Task(later("The way is clear. Now match the 7s."), "b1 e1", later("They are at B1 and E1.")),
        ),
        moral=later("Other digits block a match, and a row does not carry on into the next."),
    ),
    Lesson(
        title=later("Vanishing rows"),
        board="8683...../....19.../3545",
        tasks=(
            Task(later("A row vanishes when it is empty. Empty row 2."), "e2 f2", later("Row 2 has a 1 and a 9.")),
            Task(
                later("Row 3 slid up and kept its number. That made a new diagonal: find its ten."),
                "b1 c3",
                later("The 6 at B1 has a new neighbour."),
            ),
        ),
        moral=later(
            "Each row that you empty earns {points} points, and brings new neighbours together.", points=ROW_POINTS
        ),
    ),
    Lesson(
        # Translators: a lesson's title. Two neighbouring rows are linked by their first digits, or their last.
        title=later("Row links"),
        board="...2659../8..138679",
        tasks=(
            Task(
                later("The first digits of two neighbouring rows are linked, in any columns. Match them."),
                "d1 a2",
                later("Take the leftmost digit of each row."),
            ),
            Task(
                later("The last digits are linked too. Match them."),
                "g1 i2",
                later("Take the rightmost digit of each row."),
            ),
            Task(
                later(
                    "A link can bend into an L: the first digit of row 1 and the first two of row 2 make 10. Pick the "
                    "two ends."
                ),
                "e1 d2 e2",
                later("6 + 1 + 3 makes 10: pick the 6 and the 3."),
            ),
        ),
        moral=later("When you can't see a match, check the first and last digits of the rows."),
    ),
    Lesson(
        title=later_in("a lesson's title", "Add"),
        board="494",
        tasks=(
            Task(
                later(
                    "Nothing matches. Add copies the remaining digits to the end, {adds} times a sheet. Use it now.",
                    adds=ADDS,
                ),
                "add",
                later("There is no match yet, so Add."),
            ),
            Task(later("The copies bring new matches. Clear the sheet."), "c1 d1", later("Two 4s stand side by side.")),
            Task(later("Four digits to go."), "b1 e1", later("The 9s can now see each other.")),
            Task(later("One more."), "a1 f1", later("Match the last two 4s.")),
        ),
        moral=later(
            "Clearing a sheet earns {points} points. In a game, the next stage then starts.", points=CLEAR_POINTS
        ),
    ),
)


TOPICS = (
    Topic(
        RULES,
        heading=later("Number Match: rules"),
        points=(
            # Translators: equal digits go in TWOS only, never three. A "sheet" is one stage's digits.
            later(
                "Cross out every digit to clear the sheet. A move takes two equal digits, or two or more that add "
                "up to 10."
            ),
            later("They lie along one row, column or diagonal, with only crossed cells between them."),
            later("The first digits of two neighbouring rows are linked, and so are the last. That is a row link."),
            later("A link can bend into an L: one digit from one row, and the first (or last) few from the other."),
            later("An empty row vanishes. The others keep their numbers."),
            later(
                "Add copies every remaining digit to the end, {adds} times a sheet. Undo and Restart always work.",
                adds=ADDS,
            ),
        ),
        board="...689898/138579656",
        move="d1 a2 b2",
        caption=later("A row link, bent into an L: 6 + 1 + 3"),
    ),
    Topic(
        SCORING,
        heading=later("Number Match: scoring"),
        points=(
            later("A straight match scores 1 for each cell from end to end, crossed ones too."),
            later("A link scores each cell from the edge to the last one taken, on both rows."),
            later(
                "A vanished row earns {row_points}. A cleared sheet earns {clear_points}, and starts the next stage.",
                row_points=ROW_POINTS,
                clear_points=CLEAR_POINTS,
            ),
            later("In a daily or a duel, fewest moves wins. An Add or a Hint counts 3. Undone moves count too."),
            later("Clearing a daily earns ⭐. Fewer moves earn more stars. 🏆 is the best possible."),
        ),
        board="83....792/546819",
        move="b1 g1",
        caption=later("3 + 7 across six cells: 6 points"),
    ),
    Topic(
        TACTICS,
        heading=later("Number Match: tactics"),
        points=(
            later("Spend big digits with care: a 9 needs a 1 or a 9, but small digits fit many runs."),
            later("Prefer a move that empties a row, or that opens the way for another match."),
            later("Clear the middle of a crowded row first: that lets the digits on both sides meet."),
            later("Add when few digits are left, since each one is copied."),
            later("Before you Add, imagine the copy: which digits will land beside or under a partner?"),
            later("Hint says whether the board can still be cleared, and if not, how many moves to undo."),
        ),
        board="1144",
        move="a1 b1 c1 d1",
        caption=later("One run of four does the work of two pairs"),
    ),
)


class NumberMatchType(GameType):
    key = "match"
    name = later("Number Match")
    # Translators: exactly TWO equal digits, or any number of digits whose sum is 10.
    goal = later("Match two equal digits, or digits that make 10")
    rules = NumberMatch
    variants: ClassVar[Mapping[str, Sentence]] = {MATCH: name}

    scores_without_win = True
    has_stages = True
    adds = ADDS
    daily = Daily(
        MATCH,
        level=None,
        # Translators: a noun: the day's sheet, which is the same for everyone.
        name=later("Daily"),
        title=later("Daily #{number}"),
        invitation=later("Play the Number Match daily"),
        table="daily",
        has_form=True,
    )

    solver = "bot.solver.match.solver:MatchSolver"
    lessons = LESSONS
    topics = TOPICS

    def first_sheet(self, variant: str, seed: int) -> bytes:
        return deal_sheet(seed, 1)
