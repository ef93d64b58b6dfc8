"""The rules, scoring and tactics of Number Match in brief."""

from bot.game.descriptions.teaching import RULES, SCORING, TACTICS, Topic
from bot.game.number_match import ADDS, CLEAR_POINTS, ROW_POINTS
from translation import later

TOPICS = (
    Topic(
        RULES,
        heading=later("Number Match: rules"),
        points=(
            later("Cross out every digit. A move takes two equal digits, or two or more that add up to 10."),
            later(
                "They lie along a row, column or diagonal. Crossed cells block nothing; live ones do. Nothing wraps."
            ),
            later("The first live digits of two neighbouring rows are linked (heads), and so are the last (tails)."),
            later("A link can bend into an L: one digit from one row, and the first (or last) few from the other."),
            later("An empty row vanishes. The others keep their numbers."),
            later(
                "Add copies every live digit to the end, {adds} times a sheet. Undo and Restart always work.", adds=ADDS
            ),
        ),
        board="...689898/138579656",
        move="d1 a2 b2",
        caption=later("Heads, bent into an L: 6 + 1 + 3"),
    ),
    Topic(
        SCORING,
        heading=later("Number Match: scoring"),
        points=(
            later("A line scores 1 for each cell from end to end, crossed ones too."),
            later("A link scores each cell from the edge to the last one taken, on both rows."),
            later(
                "A vanished row earns {row_points}. A cleared sheet earns {clear_points}, and starts the next stage.",
                row_points=ROW_POINTS,
                clear_points=CLEAR_POINTS,
            ),
            later("Par is the best line known for a sheet: fewest adds, then fewest moves."),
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
            later("Prefer a move that empties a row, or that opens a line for another match."),
            later("Add when few digits are left, since each one is copied."),
            later("Hint says whether the sheet can still be cleared, and how many undos would bring that back."),
        ),
        board="1144",
        move="a1 b1 c1 d1",
        caption=later("One run of four does the work of two pairs"),
    ),
)
