"""The rules, scoring and tactics of both games in brief, each with a position that shows them."""

from dataclasses import replace
from typing import NamedTuple

from bot.app.learning.lessons import Course
from bot.app.views.board_view import board_view
from bot.game.advice import Advice, Verdict
from bot.game.board import MAX_CELLS
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.number_match import ADDS, CLEAR_POINTS, ROW_POINTS
from bot.game.typed_board import parse_board
from bot.game.variants import new_setup
from bot.records import Preferences
from renderers.view import BoardView, Caption, Tone


class Topic(NamedTuple):
    name: str
    points: tuple[str, ...]
    board: str
    move: str  # marked on the board
    caption: str


TOPICS = {
    Course.MATCH: (
        Topic(
            "Rules",
            (
                "Cross out every digit. A move takes two equal digits, or two or more that add up to 10.",
                "They lie along a row, column or diagonal. Crossed cells block nothing; live ones do. Nothing wraps.",
                "The first live digits of two neighbouring rows are linked (heads), and so are the last (tails).",
                "A link can bend into an L: one digit from one row, and the first (or last) few from the other.",
                "An empty row vanishes. The others keep their numbers.",
                f"Add copies every live digit to the end, {ADDS} times a sheet. Undo and Restart always work.",
            ),
            "...689898/138579656",
            "d1 a2 b2",
            "Heads, bent into an L: 6 + 1 + 3",
        ),
        Topic(
            "Scoring",
            (
                "A line scores 1 for each cell from end to end, crossed ones too.",
                "A link scores each cell from the edge to the last one taken, on both rows.",
                f"A vanished row earns {ROW_POINTS}. A cleared sheet earns {CLEAR_POINTS}, and starts the next stage.",
                "Par is the best line known for a sheet: fewest adds, then fewest moves.",
            ),
            "83....792/546819",
            "b1 g1",
            "3 + 7 across six cells: 6 points",
        ),
        Topic(
            "Tactics",
            (
                "Spend big digits with care: a 9 needs a 1 or a 9, but small digits fit many runs.",
                "Prefer a move that empties a row, or that opens a line for another match.",
                "Add when few digits are left, since each one is copied.",
                "Hint says whether the sheet can still be cleared, and how many undos would bring that back.",
            ),
            "1144",
            "a1 b1 c1 d1",
            "One run of four does the work of two pairs",
        ),
    ),
    Course.DOODLE: (
        Topic(
            "Rules",
            (
                "Cross out every digit, in pairs: two equal digits, or two that add up to 10.",
                "Pro: neighbours in a column or in reading order, which wraps. Crossed cells don't count.",
                "Advanced: also the first and last live digits. Beginner: also digits that touch at a corner.",
                "Add copies the live digits to the end, as often as you like. In Random it deals as many new ones.",
                "Classic starts with 1 to 19, without 10. Modern and Random start with random digits.",
                f"An Add that takes the field past {MAX_CELLS} cells loses. A win or a loss can't be undone.",
            ),
            "8567413../.7814",
            "g1 b2",
            "Reading order wraps: 3 + 7",
        ),
        Topic(
            "Scoring",
            (
                "Your score is the number of digits that you cross out. Lower is better.",
                f"Except at Pro, each {DIGITS_PER_BONUS} digits crossed earn a bonus, which you may save.",
                f"A bonus crosses out any two neighbours. It scores those 2, and a penalty of {BONUS_PENALTY}.",
            ),
            "123456789/111213141/516171819",
            "a1 a2",
            "Every pair adds 2 to your score",
        ),
        Topic(
            "Tactics",
            (
                "Every digit that Add brings must be crossed too, so take what you can before adding.",
                "When a digit has two partners, choose the one that leaves another pair side by side.",
                f"A bonus pays when it saves an Add of more than {BONUS_PENALTY} digits.",
            ),
            "285582",
            "c1 d1",
            "Work outwards: the 5s, the 8s, the 2s",
        ),
    ),
}


def illustration(course: Course, topic: Topic, preferences: Preferences) -> BoardView:
    game = Game.start(new_setup(course.variant, seed=0, digits=parse_board(topic.board)))
    view = board_view(game.advised(Advice(Verdict.UNKNOWN, read_play(topic.move))), preferences)
    return replace(view, subtitle=topic.name, stats=(), adds=None, caption=Caption(topic.caption, tone=Tone.HINT))
