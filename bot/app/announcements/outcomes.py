"""How a try at delivering an announcement can end."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.contest.announcements import Announcement, Posted
from bot.storage.database import Connection


@dataclass(frozen=True, slots=True)
class Done:
    """It has arrived, or there was nothing to say. With neither `next_at` nor `posted`, it is forgotten."""

    next_at: float | None = None  # when it is due again
    posted: Posted | None = None  # a message to edit when it is next due
    save: Callable[[Connection], Awaitable[None]] | None = None  # runs in the transaction that records this
    rest_seconds: float = 0  # its lane waits this long, so that further changes are merged


class Failed(Exception):
    """It may or may not have arrived, and is tried again."""


class ChannelClosed(Exception):
    """Nothing was sent, since the bot lacks a permission or a channel. It is tried again, or sent by a fallback."""


class ErrorAnswer(Exception):
    """Nothing was sent, since the destination answered with an error."""

    def __init__(self, reason: str, code: int = 0) -> None:
        super().__init__(reason)
        self.code = code


class RefusedForNow(ErrorAnswer):
    """The cause may pass, or be mended. It is tried again slowly, or sent by a fallback."""


class Refused(ErrorAnswer):
    """The refusal is final. The bot gives up, and only a fallback can still deliver it."""


DeliveryOutcome = Done | Failed | ChannelClosed | RefusedForNow | Refused
DeliverAnnouncement = Callable[[Announcement], Awaitable[Done]]  # raises the other outcomes
