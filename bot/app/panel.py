"""All that a player is shown, described once for every front end.

Its sentences are not yet translated, nor its pictures described: a front end does both as it lays the panel out,
in the language of whoever will see it. It writes no sentence about a game, and hands an offer's intent back.
"""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from bot.app.intents import Intent, NamedIntent
from bot.game.actions import Cell
from bot.game.history import Game
from bot.game.line import Line
from bot.game.picking import End
from bot.game.turns import Turn
from bot.game.tutorial import LessonStep
from bot.records import GameRecord, Preferences
from renderers.month import MonthView
from renderers.tables import StatsView, TableView
from renderers.view import BoardView
from translation import Name, Text


class Place(Enum):
    """Where an offer should be laid out."""

    TOOL = auto()  # always beside the grid, such as Add
    NEXT = auto()  # what the player may well want now
    MORE = auto()  # behind a menu


class Emphasis(StrEnum):
    NONE = ""
    MAIN = auto()  # the usual way forward
    URGED = auto()  # the only way forward
    WARNING = auto()  # it loses something


@dataclass(frozen=True, slots=True)
class Offer:
    label: Text
    intent: Intent
    emphasis: Emphasis = Emphasis.NONE
    place: Place = Place.NEXT
    key: str = ""  # the same in every language, for an offer that has a hot key or a fixed spot: "add", "undo"
    is_spent: bool = False  # it would be refused
    is_chosen: bool = False  # it is the one among its neighbours that is in force
    detail: Text = ""
    group: Text = ""  # neighbours with the same group stand together, under that heading


class Choice(NamedTuple):
    """Offers of which one is chosen, such as a table's period. It is laid out as a drop-down list."""

    label: Text
    options: tuple[Offer, ...]


class Question(NamedTuple):
    """Something to ask the player. A front end adds Cancel, and hands an answer's intent back as `confirmed`."""

    text: Text
    answers: tuple[Offer, ...]  # a lone one is the yes


class Problem(NamedTuple):
    """Why some or all of a request was refused."""

    text: Text
    cause: StrEnum | None = None
    cells: tuple[Cell, ...] = ()  # that the text names
    in_the_way: tuple[Cell, ...] = ()


class NoteKind(Enum):
    PLAIN = auto()
    RESULT = auto()  # must be seen, even if a later panel overtakes this one
    QUIET = auto()  # a footnote
    POINT = auto()  # one item of a list
    SHARE = auto()  # for the player to copy


class Note(NamedTuple):
    text: Text
    kind: NoteKind = NoteKind.PLAIN


class Status(NamedTuple):
    """What the last action did, and what the player must know now."""

    by: Name | None = None  # who did it
    done: Text = ""  # such as "F1 I5 · 2 + 5 + 3 · +4"
    figure: Text = ""  # what the game is measured by, such as "Score 309"
    news: tuple[Text, ...] = ()
    hint: Text = ""
    answers: tuple[Text, ...] = ()  # to what the player asked about the board
    changes: Callable[[], list[Text]] = list  # for a listener, and so worked out only on request


class Audience(Enum):
    """Who may see a game."""

    PLAYER = auto()  # nobody else may see it
    WATCHERS = auto()  # the channel sees it, and one player moves
    CHANNEL = auto()  # anyone there moves, so it is in the channel's language and nobody's style


class Describe(Protocol):
    def __call__(
        self, preferences: Preferences, *, page: int | None = None, picked: Cell | None = None
    ) -> BoardView: ...


@dataclass(frozen=True, slots=True)
class Board:
    """A grid to play on: a stored game's, or a lesson's."""

    turn: Turn  # what has just happened, and the game after it
    picture: Describe  # one page, with its header, caption and any banner
    preferences: Preferences
    record: GameRecord | None = None
    lesson: LessonStep | None = None
    audience: Audience = Audience.PLAYER
    is_open: bool = True  # moves can be made
    changed: bool = False  # the request made it look different
    is_stale: bool = False  # the player was looking at an older board, and needs this one
    browsing: bool = False  # the player only looked, or picked one end
    held: End | None = None
    partners: tuple[End, ...] = ()  # of the held end, for a player who has Quick tap on
    bonus: bool = False  # the next pair that is tapped spends one
    wants_pad: bool = False
    allows_quick_tap: bool = True
    has_points: bool = True  # its moves are measured in points
    follows: Mapping[int, int] = field(default_factory=dict)  # other games that the panel tells of, and their versions
    slot: str | None = None  # of an ended game: another that is started in its place changes the panel

    @property
    def game(self) -> Game:
        return self.turn.game


class Picture(NamedTuple):
    """Something to look at: a table, a record, or a board that cannot be played."""

    describe: Callable[[Preferences], BoardView | TableView | StatsView]
    preferences: Preferences = Preferences()
    paced: Callable[[], AbstractAsyncContextManager[None]] = nullcontext  # draw it inside this block


class Calendar(NamedTuple):
    """A month of dailies."""

    describe: Callable[[], MonthView]
    days: Mapping[date, Offer]  # where each day that has begun leads; an offer's detail is that day's result
    preferences: Preferences = Preferences()


class Step(Protocol):
    @property
    def board(self) -> BoardView: ...

    @property
    def text(self) -> str: ...  # says what the board's marks show


class ReplayLine(Hashable, Protocol):
    """One line of play. It can be hashed, and sent to another process."""

    @property
    def label(self) -> Text: ...

    @property
    def line(self) -> Line: ...

    def step(self, index: int, preferences: Preferences) -> Step:
        """Describes the board after that many plays, with the next one marked."""

    def practice(self, index: int) -> Offer | None:
        """Returns the offer to play on from that step."""


class Drawer(Protocol):
    """Makes each picture once, in a solver's process, and refuses a player who is waiting for too many."""

    def __call__(
        self, draw: Callable[..., bytes], *arguments: Hashable, is_animation: bool = False
    ) -> Awaitable[bytes]:
        """Returns `draw(*arguments, seconds)`."""


@dataclass(frozen=True, slots=True)
class Replay:
    """Lines of play to step through, side by side.

    A front end that steps by itself needs only `lines`, `step` and `at`. Any other shows the first line, as an
    animation or at that step, and puts the `controls` before the panel's offers.
    """

    lines: tuple[ReplayLine, ...]
    step: int
    at: Callable[[int], NamedIntent]  # asks for the same lines, opened at another step
    is_animated: bool = True
    controls: tuple[tuple[Offer, ...], ...] = ()  # in rows
    preferences: Preferences = Preferences()  # noqa: RUF009  # it is immutable
    drawer: Drawer | None = None  # the terminal has none


class Lane(NamedTuple):
    name: Name
    solved: int
    place: int | None  # None for a racer who is not listed
    is_best: bool = False  # a personal best, once the race is over
    wins: int = 0  # this evening


class Field(NamedTuple):
    """Everyone in a race, best first, and its clock. `RaceChanged` tells when to ask `Races.field` for it again."""

    race_id: int
    now: float  # by the server's clock, as the other times are
    starts_at: float | None  # None until Start is pressed
    ends_at: float | None
    is_over: bool
    lanes: tuple[Lane, ...]
    you: int | None  # the player's place in `lanes`
    ghost: tuple[float, ...] = ()  # for a player who races alone: when their best run solves each puzzle


View = Board | Picture | Calendar | Replay


@dataclass(frozen=True, slots=True)
class Panel:
    title: Text = ""
    view: View | None = None
    status: Status = Status()  # noqa: RUF009  # it is immutable
    notes: tuple[Note, ...] = ()
    choices: tuple[Choice, ...] = ()
    offers: tuple[Offer, ...] = ()
    question: Question | None = None
    problem: Problem | None = None
    field: Field | None = None  # of a race
    finish: "Panel | None" = None  # what follows a game's end, for its player's eyes only
    replaced: "Panel | None" = None  # the game that this new one has ended
    way_back: Offer | None = None  # to the panel that led to this game, for a front end where its board hides that
    in_place: bool = False  # its board takes the place of the one whose offer was pressed
    announcements: tuple[str, ...] = ()  # the keys of posts that this request has made due in its channel

    @property
    def board(self) -> Board | None:
        return self.view if isinstance(self.view, Board) else None

    @property
    def record(self) -> GameRecord | None:
        return self.view.record if isinstance(self.view, Board) else None

    def offer(self, key: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.key == key), None)


def asking(text: Text, yes: Text, intent: Intent) -> Question:
    """Returns a question whose yes loses something."""
    return Question(text, (Offer(yes, intent, Emphasis.WARNING),))
