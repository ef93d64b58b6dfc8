"""What a front end hands the application: who wants what, and of which board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin

from bot.game.actions import Action, Cell
from bot.game.picking import End
from bot.game.registry import game_type, read_variant
from bot.game.rules import Level
from bot.game.tutorial import LessonStep
from bot.records import Actor, GameRecord, Kind, Style

LARGEST_NUMBER = 2**63 - 1  # that the database holds


@dataclass(frozen=True, slots=True)
class Tap:
    """Picks one end of a move. With another end `held`, it plays the move between them.

    With Quick tap on, a first end that has only one partner plays that move.
    """

    end: End
    held: End | None = None
    bonus: bool = False


@dataclass(frozen=True, slots=True)
class Choose:
    """Answers which of several moves two ends meant."""

    ends: tuple[Cell, Cell]
    option: int  # its place among the question's answers


@dataclass(frozen=True, slots=True)
class Look:
    """Asks for the board as it stands, and plays nothing."""

    held: End | None = None
    bonus: bool = False  # the next pair that is tapped spends a bonus


@dataclass(frozen=True, slots=True)
class Quit:
    """Ends the game, or leaves the lesson."""


class Lessons(Enum):
    """Goes to another step of a tutorial."""

    NEXT = auto()
    START_OVER = auto()


BoardIntent = Sequence[Action] | Tap | Choose | Look | Quit | Lessons

GameKey = Annotated[str, lambda text: game_type(text).key]
VariantKey = Annotated[str, read_variant]


@dataclass(frozen=True)
class NamedIntent:
    """An intent that needs no board. `str()` writes it as "name:field:field", which a button can carry.

    Messages keep their buttons for ever, so a released name keeps its fields. A new field needs a default.
    Anyone can send any intent, so whatever answers it checks who is asking.
    """

    name: ClassVar[str]

    def __str__(self) -> str:
        given = list(fields(self))
        while given and getattr(self, given[-1].name) == given[-1].default:
            given.pop()
        return ":".join([self.name, *(write_field(getattr(self, each.name)) for each in given)])

    @classmethod
    def read(cls, texts: Sequence[str]) -> Self:
        """Reads the fields that `str()` wrote. Raises ValueError if they do not fit."""
        try:
            return cls(*(read_field(each.type, text) for each, text in zip(fields(cls), texts, strict=False)))
        except TypeError:
            raise ValueError(f"{cls.name} lacks a field") from None


def write_field(value: object) -> str:
    if value is None:
        return ""
    return str(int(value) if isinstance(value, bool) else value)


def read_field(kind: Any, text: str) -> object:
    """Reads a value by its annotation: `bool`, `X | None`, `Annotated[X, reader]`, or a class that takes text."""
    if type(None) in get_args(kind):
        return read_field(get_args(kind)[0], text) if text else None
    if get_origin(kind) is Annotated:
        return get_args(kind)[1](text)
    if kind is bool:
        return text == "1"
    if kind is int and abs(int(text)) > LARGEST_NUMBER:
        raise ValueError("the number is too large")
    return kind.read(text) if hasattr(kind, "read") else kind(text)


@dataclass(frozen=True)
class NewGame(NamedIntent):
    """Deals a game, and asks first if that would end one. With a chosen `seed` or `board` it is unranked."""

    name = "again"
    variant: VariantKey
    level: Level | None = None
    mode: str = Kind.SOLO
    pad: bool = False  # the player is tapping, and wants to go on doing so
    seed: int | None = None
    board: str | None = None


@dataclass(frozen=True)
class ReplaceGame(NamedIntent):
    """Says yes to ending a game for the new one that waits in the database."""

    name = "replace"
    old_id: int
    token: int  # random, so that it tells nothing of the new game
    ranked: bool
    pad: bool = False


@dataclass(frozen=True)
class PlayGame(NamedIntent):
    """Opens the player's own game here if it is of this type, and otherwise deals one."""

    name = "play"
    game: GameKey | None = None  # None takes any


@dataclass(frozen=True)
class OpenGame(NamedIntent):
    """Shows a game and, if it is still going, makes it the one that the player's moves go to."""

    name = "open"
    game_id: int


@dataclass(frozen=True)
class WatchGame(NamedIntent):
    """Shows a game, and leaves the player's moves going to the one that they went to."""

    name = "watch"
    game_id: int


@dataclass(frozen=True)
class ShowCurrent(NamedIntent):
    """Shows the player's current game or lesson here, or their game in that `mode`. A `style` lasts for the game."""

    name = "current"
    mode: str | None = None
    style: Style | None = None


@dataclass(frozen=True)
class OpenTutorial(NamedIntent):
    name = "tutorial"
    variant: VariantKey


@dataclass(frozen=True)
class OpenDaily(NamedIntent):
    name = "daily"
    game: GameKey
    date: str | None = None


@dataclass(frozen=True)
class PractiseDaily(NamedIntent):
    """Opens an unranked game on a past daily's sheet."""

    name = "practise"
    game: GameKey
    day: int


@dataclass(frozen=True)
class ShowCalendar(NamedIntent):
    """Shows a month of past dailies, with the player's stars."""

    name = "calendar"
    game: GameKey | None = None  # None is the main daily
    day: int | None = None  # any day of the month; None is today


@dataclass(frozen=True)
class ShowReview(NamedIntent):
    name = "review"
    game_id: int
    stage: int
    track: str | None = None  # opens it at that line's replay, and not at the gravest mistake


@dataclass(frozen=True)
class ShowRules(NamedIntent):
    name = "rules"
    variant: VariantKey


@dataclass(frozen=True)
class ShowToday(NamedIntent):
    """Shows today's table of a daily, which leads to the other leaderboards."""

    name = "today"
    game: GameKey


@dataclass(frozen=True)
class ShowStats(NamedIntent):
    name = "stats"


@dataclass(frozen=True)
class ShowReminder(NamedIntent):
    name = "remind"


@dataclass(frozen=True)
class ShowMenu(NamedIntent):
    name = "menu"


@dataclass(frozen=True)
class ChooseGame(NamedIntent):
    """Lists the games that can be started."""

    name = "games"


Intent = BoardIntent | NamedIntent


class Source(Enum):
    CONTROL = auto()  # a command, a button or a page
    MENTION = auto()  # typed to the bot: in a DM, or with its name
    CHAT = auto()  # typed in a channel, perhaps to someone else


@dataclass(frozen=True, slots=True)
class Seen:
    """What a player was looking at when they chose. Each part that is given must still hold."""

    turn: int | None = None
    sheet: int | None = None
    digits: Mapping[Cell, int] = field(default_factory=dict)
    sent_at: float | None = None  # by Discord's clock


@dataclass(frozen=True, slots=True)
class Request:
    actor: Actor
    intent: Intent
    # A game's id, or a lesson; without one, the player's current one here. A front end that still has the record
    # from this player's last turn may give that, which saves reading it again.
    target: int | GameRecord | LessonStep | None = None
    source: Source = Source.CONTROL
    seen: Seen = field(default_factory=Seen)
    event_id: int | None = None  # a request that comes twice with one id counts once
    confirmed: bool = False  # the player has said yes to the panel's question

    @property
    def is_overheard(self) -> bool:
        """Whether others can read it, which rules out lessons and private games."""
        return self.source is not Source.CONTROL and not self.actor.in_dm
