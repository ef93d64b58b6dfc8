"""What a game's tutorial and help pages are made of."""

from typing import NamedTuple

from bot.game.rules import Level
from translation import Sentence, later

# The keys are in button ids, so they never change.
RULES, SCORING, TACTICS = "Rules", "Scoring", "Tactics"
TOPIC_NAMES = {RULES: later("Rules"), SCORING: later("Scoring"), TACTICS: later("Tactics")}


class Task(NamedTuple):
    ask: Sentence
    answer: str  # names every cell
    nudge: Sentence  # follows the rules' own reason for a refusal


class Lesson(NamedTuple):
    """A real board, on which the real rules decide what a move does."""

    title: Sentence
    board: str
    tasks: tuple[Task, ...]
    moral: Sentence
    level: Level | None = None
    crossed: int = 0  # digits that count as crossed before it starts


class Topic(NamedTuple):
    """A help page, with a position that shows what it says."""

    key: str
    heading: Sentence  # such as "Number Match: rules"
    points: tuple[Sentence, ...]
    board: str
    move: str  # marked on the board
    caption: Sentence

    @property
    def name(self) -> str:
        return str(TOPIC_NAMES[self.key])
