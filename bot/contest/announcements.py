"""A queued message or role change, as data. Its text is written when it is sent."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

KEPT_SECONDS = 2 * 86400  # after this, news is stale and is dropped unsent


class AnnouncementTopic(StrEnum):
    DAY_CARD = "card"
    MORNING_POST = "post"
    DUEL_BEGUN = "duel_begun"
    DUEL_ENDED = "duel_ended"
    DUEL_CHALLENGE = "duel_challenge"  # an edit, so that the challenge shows how the duel stands
    RACE_CALLED = "race_called"  # the card of a race that was called on a page
    RACE_ENDED = "race_ended"
    HELLO = "hello"  # to a server that has just invited the bot
    REMINDER = "reminder"
    CROWNING = "crowning"  # works out who is to gain and lose the champion's role
    CHAMPION_ROLE = "role"  # one member gains or loses it


class Posted(NamedTuple):
    channel_id: int
    message_id: int


class Shards(NamedTuple):
    """The servers that one process serves. What belongs to no server falls to shard 0, as DMs do."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def hold(self, guild_id: int | None) -> bool:
        return ((guild_id or 0) >> 22) % self.total in self.ids


def key_of(topic: AnnouncementTopic, *subject: object) -> str:
    """Names an announcement. Queueing one key twice before it is sent sends it once."""
    return ":".join((topic, *map(str, subject)))


@dataclass(frozen=True, slots=True)
class Announcement:
    key: str
    lane: int  # the id of its channel, server or user: one announcement in a lane is sent at a time
    guild_id: int | None = None
    user_id: int | None = None  # set if it is to go when this player erases their data
    channel_id: int | None = None  # where its cause took place
    expires_at: float | None = None

    # The rest is kept by the outbox.
    posted: Posted | None = None  # the message that showed it last time
    revision: int = 0  # rises each time that it is queued
    tries: int = 0  # that have failed in a row
    leased_at: float | None = None  # the start of the present try
    tried_at: float | None = None  # the start of an earlier try that may have arrived
    stranded: bool = False  # the bot lacks a permission or was refused, so a fallback may send it

    @property
    def topic(self) -> AnnouncementTopic:
        return AnnouncementTopic(self.key.partition(":")[0])

    @property
    def subject(self) -> list[str]:
        return self.key.split(":")[1:]
