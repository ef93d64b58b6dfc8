"""Keeps one live board in view for each game, showing its latest state.

A showing is one request to show a game. Those of one game take turns, and each shows the newest scene. So a burst
becomes one edit, and an older picture can never land on top of a newer one.
"""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.app.games.showings import Showings
from bot.app.intents import Request, WatchGame
from bot.app.panel import Audience
from bot.app.play.panels import Panels
from bot.cogs.board.board_card import Scene
from bot.cogs.board.fitting import deliver_fitted
from bot.cogs.board.live_access import LiveAccess
from bot.cogs.board.live_locations import LiveLocations, Location
from bot.cogs.board.placement import ALWAYS_POSTED, ELSEWHERE, ShowReason, Way, ways_for
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import Deliver, attempt
from bot.cogs.messaging.reply import Reply
from bot.errors import StorageUnavailable
from bot.records import GameRecord
from translation import Text, privately, publicly

log = logging.getLogger(__name__)

_MOST_NOTICES = 4


@dataclass
class _Queue:
    """One game's showings, numbered as they are asked for. It exists only while one is under way."""

    newest: Scene
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    notices: list[Text] = field(default_factory=list)
    asked: int = 0
    shown: int = 0  # the last number that an edit or a post has covered
    posted: int = 0  # the last that a post has

    def join(self, scene: Scene) -> int:
        if scene.record.version >= self.newest.record.version:
            self.newest = scene
        self.notices += [notice for notice in scene.notices if notice not in self.notices]
        self.asked += 1
        return self.asked

    def has_covered(self, number: int, reason: ShowReason) -> bool:
        return (self.posted if reason in ALWAYS_POSTED else self.shown) >= number


class LiveMessages:
    def __init__(self, panels: Panels, showings: Showings, locations: LiveLocations, *, has_page: bool) -> None:
        self._panels = panels
        self._showings = showings
        self._locations = locations
        self.has_page = has_page
        self._access = LiveAccess()
        self._closed: LRUCache[int, Channel] = LRUCache(2000)  # out of reach at their last showing
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    async def show(self, scene: Scene, reason: ShowReason, channel: Channel, reply: Reply | None = None) -> None:
        """Shows the scene, unless a later showing covers it first. `reply` is the interaction that asked, if any."""
        if channel.reachable:
            self._closed.pop(channel.id, None)
        else:
            self._closed[channel.id] = channel
        # A player's own game answers them in their language, as it does in their theme.
        with publicly() if scene.board.audience is Audience.CHANNEL else privately():
            await self._show(scene, reason, channel, reply)

    def location_of(self, record: GameRecord) -> Location | None:
        return self._locations.of(record)

    def channel_of(self, scene: Scene, client: discord.Client) -> Channel:
        """Returns the channel of a game's live board, for a showing that no event from Discord began."""
        record, location = scene.record, self._locations.of(scene.record)
        channel_id = location.channel_id if location else record.channel_id
        if scene.board.audience is Audience.PLAYER:  # its only live board is in a DM, even if it began in a server
            return Channel(client, channel_id)
        guild = client.get_guild(record.guild_id or 0)
        if guild and (known := guild.get_channel_or_thread(channel_id)):
            return Channel.of_known(client, known)
        # In a server that the bot is in, an unknown channel is deleted, archived, or a thread that is closed to it.
        return self._closed.get(channel_id) or Channel(client, channel_id, reachable=guild is None)

    async def _show(self, scene: Scene, reason: ShowReason, channel: Channel, reply: Reply | None) -> None:
        queue = self._queues.setdefault(scene.record.id, _Queue(scene))
        number = queue.join(scene)
        async with queue.lock:
            if queue.has_covered(number, reason):
                return
            with self._showings.under_way(queue.newest.record):
                replaced = await self._show_newest(queue, reason, channel, reply)
        if replaced:
            await self._access.delete(channel, replaced)

    async def remove(self, record: GameRecord, channel: Channel) -> None:
        if location := self._locations.of(record):
            await self._access.delete(channel, location)

    async def note_shown(self, record: GameRecord, message: discord.Message, moved_to: Location | None = None) -> None:
        """Stores that a message shows the game. The player has seen it, so a failure is only logged."""
        try:
            await self._showings.note_shown(record, (message.edited_at or message.created_at).timestamp())
            if moved_to:
                await self._showings.note_live_board(record.id, moved_to.channel_id, moved_to.message_id)
        except StorageUnavailable as error:
            log.warning("Could not note where a board is: %s", error.detail)

    async def _show_newest(
        self, queue: _Queue, reason: ShowReason, channel: Channel, reply: Reply | None
    ) -> Location | None:
        """Returns the board that a new one has replaced, if any."""
        covered, notices = queue.asked, list(queue.notices)
        if (scene := await self._up_to_date(queue.newest)) is None:
            return None
        record, old = scene.record, self._locations.of(scene.record)
        reason = self._reason_after_wait(reason, record, reply)
        if not (ways := self._ways(record, reason, channel, reply)):
            return None
        scene = replace(scene, notices=tuple(notices[-_MOST_NOTICES:]), has_page=self.has_page)
        showing = deliver_fitted(ways, scene, channel)
        # A board behind a pad is nobody's answer, so failing to update it is no error.
        message = await (attempt(showing, "update a board") if reason in ELSEWHERE else showing)
        if message is None:
            return None

        new = Location(channel.id, message.id)
        has_moved = new != old
        del queue.notices[: len(notices)]
        queue.shown = covered
        if has_moved:
            queue.posted = covered
        if reply and not channel.reachable and (has_moved or reason is ShowReason.PRESS):
            self._access.hold(message.id, reply.interaction)
        self._locations.note_shown(record, new)
        await self.note_shown(record, message, new if has_moved else None)
        return old if has_moved else None

    async def _up_to_date(self, scene: Scene) -> Scene | None:
        """Reads the game again if a later move was shown while this one's hint or par was being worked out."""
        if scene.record.version >= self._locations.shown_version(scene.record):
            return scene
        try:
            return Scene.of(scene.actor, await self._panels.answer(Request(scene.actor, WatchGame(scene.record.id))))
        except StorageUnavailable:
            return None

    def _reason_after_wait(self, reason: ShowReason, record: GameRecord, reply: Reply | None) -> ShowReason:
        """Changes the reason if, while the showing waited, its board was replaced or its game ended."""
        pressed = reply.interaction.message if reply else None
        if reason is ShowReason.PRESS and pressed and not self._locations.is_live(record, pressed):
            reason = ShowReason.PLAYED_ELSEWHERE
        if reason is ShowReason.PLAYED_ELSEWHERE and record.ended:
            return ShowReason.ENDED_ELSEWHERE
        return reason

    def _ways(self, record: GameRecord, reason: ShowReason, channel: Channel, reply: Reply | None) -> list[Deliver]:
        """Returns those of the reason's ways that are open here."""
        location = self._locations.of(record)
        open_ways: dict[Way, Deliver | None] = {
            Way.UPDATE: reply.update if reply else None,
            Way.REPLY: partial(reply.send, private=False) if reply else None,
            Way.EDIT: self._access.editor(channel, location.message_id) if location else None,
            Way.POST: channel.post if channel.can_post else None,
        }
        wanted = ways_for(reason, self._locations.visibility(record, channel.id))
        return [deliver for way in wanted if (deliver := open_ways[way])]
