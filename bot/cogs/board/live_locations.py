"""Which message is each game's live board, and whether it is still in view."""

from collections import deque
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.cogs.board.placement import Visibility
from bot.records import GameRecord

BURIED_UNDER = 3  # messages

_EDITABLE_FOR = timedelta(minutes=55)  # Discord limits edits to messages over an hour old


class Location(NamedTuple):
    channel_id: int
    message_id: int


@dataclass
class _Known:
    """What this process has learnt since a record was read."""

    location: Location | None = None
    version: int = -1
    newest_id: int = 0  # of any board so far: a deferred answer takes its id early, so the live one may be older


class LiveLocations:
    def __init__(self) -> None:
        self._known: LRUCache[int, _Known] = LRUCache(2000)
        self._shown_in: LRUCache[int, None] = LRUCache(2000)  # channel ids
        self._chatter: LRUCache[int, deque[int]] = LRUCache(2000)

    def note_message(self, message: discord.Message) -> None:
        """Counts a message towards burying the boards above it. One that only its reader sees buries nothing."""
        if not message.flags.ephemeral:
            self._chatter.setdefault(message.channel.id, deque(maxlen=BURIED_UNDER)).append(message.id)

    def note_shown(self, record: GameRecord, location: Location) -> None:
        before = self.of(record)
        known = self._known.setdefault(record.id, _Known())
        self._shown_in[location.channel_id] = None
        known.location = location
        known.version = record.version
        known.newest_id = max(known.newest_id, location.message_id, before.message_id if before else 0)

    def of(self, record: GameRecord) -> Location | None:
        known = self._known_of(record)
        if record.message_id and record.message_id > known.newest_id:
            return Location(record.channel_id, record.message_id)
        return known.location

    def has_shown_in(self, channel_id: int) -> bool:
        """Tells whether this process has lately put a live board in the channel."""
        return channel_id in self._shown_in

    def shown_version(self, record: GameRecord) -> int:
        """Returns the version of the game that this process last put on its live board, or -1."""
        return self._known_of(record).version

    def is_live(self, record: GameRecord, message: discord.Message) -> bool:
        if message.flags.ephemeral:
            return False
        location = self.of(record)
        if location is None or message.id == location.message_id:
            return True
        # A newer message than any on record is one whose posting a crash kept us from noting.
        return message.id > max(location.message_id, self._known_of(record).newest_id)

    def visibility(self, record: GameRecord, channel_id: int) -> Visibility:
        location = self.of(record)
        if location is None or location.channel_id != channel_id:
            return Visibility.ABSENT
        if discord.utils.utcnow() - discord.utils.snowflake_time(location.message_id) > _EDITABLE_FOR:
            return Visibility.OLD
        below = [each for each in self._chatter.get(channel_id, ()) if each > location.message_id]
        return Visibility.BURIED if len(below) >= BURIED_UNDER else Visibility.IN_VIEW

    def _known_of(self, record: GameRecord) -> _Known:
        return self._known.get(record.id, _Known())
