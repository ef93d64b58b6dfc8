"""The plain values that storage, the application and the front ends pass between them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from bot.game.history import Game
from renderers.view import Theme

Clock = Callable[[], float]  # seconds since the epoch, as every stored time is


class Kind(StrEnum):
    """The keys of the modes that storage keeps tables for. Any other mode has its key in its own module."""

    SOLO = "solo"
    SHARED = "shared"
    DAILY = "daily"
    DUEL = "duel"
    PRACTICE = "practice"  # from a position in a review
    RACE = "race"


class Style(StrEnum):
    IMAGE = "image"
    TEXT = "text"
    SPOKEN = "spoken"  # row by row, for a screen reader


class Pad(StrEnum):
    """Where the tap pad opens without being asked for."""

    PRIVATE = "private"
    ALWAYS = "always"
    NEVER = "never"


class FrontEnd(StrEnum):
    DISCORD = "discord"
    WEB = "web"


@dataclass(frozen=True, slots=True)
class Preferences:
    style: Style = Style.IMAGE
    one_column: bool = False
    theme: Theme = Theme.DARK
    pad: Pad = Pad.PRIVATE
    quick_tap: bool | None = None  # None is off
    language: str | None = None  # None follows Discord


@dataclass(frozen=True, slots=True)
class Actor:
    """Who is asking, and where."""

    user_id: int
    name: str
    username: str
    channel_id: int
    guild_id: int | None = None  # None wherever no server's tables count: DMs, and places that lack the bot
    in_dm: bool = False  # with the bot, so nobody else is looking
    moderator: bool = False  # may end other people's shared games
    is_local: bool = False  # plays on their own computer, with no Discord behind it
    admin: bool = False  # manages the server
    front_end: FrontEnd = FrontEnd.DISCORD
    locale: str | None = None  # their language in Discord, which only an interaction tells
    session: str | None = field(default=None, compare=False)  # the key of the page's session, if it has one

    @property
    def has_current_names(self) -> bool:
        """Whether the names are Discord's of this moment. A page has those that were stored when it opened."""
        return self.front_end is FrontEnd.DISCORD


@dataclass(frozen=True, slots=True)
class GameRecord:
    """A game, and how it is being played."""

    id: int
    kind: str  # the key of its mode
    owner_id: int  # for a shared game, its starter
    guild_id: int | None
    channel_id: int  # where its live board is
    game: Game
    ranked: bool
    created_at: float
    updated_at: float
    ended_at: float | None = None
    version: int = 0
    day: int | None = None  # the date of a daily's sheet
    sealed_until: float | None = None  # no review before then, since others still play this sheet
    style: Style | None = None  # chosen for this game alone
    message_id: int | None = None  # the live board
    shown_at: float | None = None  # by Discord's clock; None until the present sheet has been shown

    @property
    def ended(self) -> bool:
        return self.ended_at is not None
