"""What a front end hands the application: who did what, and to which game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.app.learning.tutorial import LessonStep
from bot.game.actions import Action, Cell
from bot.game.picking import End
from bot.records import Actor, GameRecord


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
    option: int  # its place among the report's `choices`


@dataclass(frozen=True, slots=True)
class Look:
    """Asks for the game as it stands, and plays nothing."""

    held: End | None = None
    bonus: bool = False  # the held end is for a bonus


@dataclass(frozen=True, slots=True)
class Quit:
    """Ends the game, or leaves the lesson."""


class Lessons(Enum):
    """Moves about in a tutorial."""

    NEXT = auto()
    START_OVER = auto()


Intent = Sequence[Action] | Tap | Choose | Look | Quit | Lessons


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
    # A game's id, or a lesson; without one, whatever the player is at here. A front end that still has the record
    # from this player's last turn may give that, which saves reading it again.
    target: int | GameRecord | LessonStep | None = None
    source: Source = Source.CONTROL
    seen: Seen = field(default_factory=Seen)
    event_id: int | None = None  # a request that comes twice with one id counts once
    confirmed: bool = False  # the player has said yes to the report's `question`

    @property
    def is_overheard(self) -> bool:
        """Whether others can read it, which rules out lessons and private games."""
        return self.source is not Source.CONTROL and not self.actor.in_dm
