"""All that the rest of the program may know about a game, and the parts of its tutorial and help pages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple, Protocol

from bot.game.rules import Level, Rules
from translation import Sentence, later, later_plural, ngettext

# The keys are in button ids, so they never change.
RULES, SCORING, TACTICS = "Rules", "Scoring", "Tactics"
TOPIC_NAMES = {RULES: later("Rules"), SCORING: later("Scoring"), TACTICS: later("Tactics")}

_CHAMPIONS = later_plural("Last week's champion: {names}", "Last week's champions: {names}", 1)


class Task(NamedTuple):
    ask: Sentence
    answer: str  # names every cell
    nudge: Sentence  # follows the rules' own reason for a refusal


class Lesson(NamedTuple):
    """A real board, on which the real rules decide what a move does."""

    title: Sentence
    board: str
    tasks: tuple[Task, ...]
    moral: Sentence  # shown once the last task is done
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


class Measure(StrEnum):
    """A figure that par can minimise."""

    ADDS = "adds"
    MOVES = "moves"
    SCORE = "score"

    def of(self, effort: "Effort") -> int:
        return {Measure.ADDS: effort.adds, Measure.MOVES: effort.moves, Measure.SCORE: effort.score}[self]


class Effort(Protocol):
    """What a clear took. A par, a cleared sheet and a contest's result are all efforts."""

    @property
    def adds(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def score(self) -> int: ...


class Costs(NamedTuple):
    """What each action adds to the one number that ranks a daily or a duel."""

    match: int  # undone or not
    add: int  # in the final line
    hint: int
    bonus: int = 0  # in the final line, on top of its match


class Bonus(NamedTuple):
    every: int  # digits crossed
    penalty: int
    levels: tuple[Level | None, ...]


@dataclass(frozen=True, slots=True)
class Daily:
    """A game's daily sheet, and the words for it."""

    variant: str
    level: Level | None
    name: Sentence
    title: Sentence  # has a {number}
    invitation: Sentence  # a button's label
    champions: Sentence = _CHAMPIONS  # has a plural, and {names}
    table: str | None = None  # its leaderboard's key in commands and button ids, if not "KEY-daily"
    has_form: bool = False  # its results make a player's form; only one daily's can

    def numbered(self, number: int) -> Sentence:
        """Returns a day's title, such as "Daily #42"."""
        return replace(self.title, values={"number": number})

    def crowning(self, count: int, names: object) -> Sentence:
        """Returns the sentence that names last week's champions."""
        return replace(self.champions, values={"count": count, "names": names})


class GameType(ABC):
    """Describes one game. A subclass states what differs from the defaults, and `bot.game.registry` lists it."""

    key: ClassVar[str]  # stored, and sent in button ids
    name: ClassVar[Sentence]
    goal: ClassVar[Sentence]
    rules: ClassVar[type[Rules]]
    variants: ClassVar[Mapping[str, Sentence]]  # keys and names, the default first; no two games share a key
    levels: ClassVar[tuple[Level, ...]] = ()  # the default first
    differences: ClassVar[tuple[Sentence, ...]] = ()  # between its variants and levels, for a player who is choosing

    score_name: ClassVar[Sentence] = later("Score")
    higher_wins: ClassVar[bool] = True
    scores_without_win: ClassVar[bool] = False  # whether a game that was not won has a score worth ranking
    par_measures: ClassVar[tuple[Measure, ...]] = (Measure.ADDS, Measure.MOVES)  # the most important first
    costs: ClassVar[Costs] = Costs(match=1, add=3, hint=3)

    has_stages: ClassVar[bool] = False
    adds: ClassVar[int | None] = None  # on each sheet; None where they are unlimited
    cell_limit: ClassVar[int | None] = None  # an Add past it loses
    bonus: ClassVar[Bonus | None] = None
    daily: ClassVar[Daily | None] = None

    solver: ClassVar[str] = "bot.solver.plain:PlainSolver"  # by name, since solvers import the rules
    lessons: ClassVar[tuple[Lesson, ...]] = ()
    topics: ClassVar[tuple[Topic, ...]] = ()

    def __str__(self) -> str:
        return self.key

    def __repr__(self) -> str:
        return f"<{self.key}>"

    @abstractmethod
    def first_sheet(self, variant: str, seed: int) -> bytes:
        """Deals the digits that a game starts with."""

    @property
    def default_variant(self) -> str:
        return next(iter(self.variants))

    def has_bonuses(self, level: Level | None) -> bool:
        return self.bonus is not None and level in self.bonus.levels

    def has_fixed_start(self, variant: str) -> bool:
        """Says whether every seed deals the same first sheet."""
        return False

    def has_random_adds(self, variant: str) -> bool:
        """Says whether the digits that Add brings depend on the seed."""
        return False

    def gain(self, points: int) -> str:
        """Describes what a move added to the score."""
        return ngettext("+{count} point", "+{count} points", points)

    def number(self, *, matches: int, adds: int, hints: int = 0, bonuses: int = 0) -> int:
        """Returns the one number that ranks a daily or a duel. Lower is better.

        `matches` includes those that were undone. `adds` and `bonuses` are those of the final line.
        """
        costs = self.costs
        return costs.match * matches + costs.add * adds + costs.hint * hints + costs.bonus * bonuses

    def cost(self, effort: Effort) -> tuple[int, ...]:
        """Returns what par minimises. Lower is better."""
        figures = {Measure.ADDS: effort.adds, Measure.MOVES: effort.moves, Measure.SCORE: self.score_cost(effort.score)}
        return tuple(figures[measure] for measure in self.par_measures)

    def score_cost(self, score: int) -> int:
        """Returns a sort key for a score. Lower is better."""
        return -score if self.higher_wins else score
