"""Keeps one live board in view for each game, showing its latest state.

Showings of one game take turns. Whoever's turn comes shows the newest scene, so a burst becomes one edit, and an
older picture can never land on top of a newer one.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.app.store import GameStore
from bot.cogs.board_card import Scene, board_card
from bot.cogs.cards import Card
from bot.cogs.reply import Reply
from bot.cogs.screen import Screen
from bot.cogs.venue import Venue
from bot.errors import StorageUnavailable
from bot.records import GameRecord, Kind, Pad, Preferences, Style

log = logging.getLogger(__name__)

Deliver = Callable[[Card], Awaitable[discord.Message]]
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

BURIED_UNDER = 3  # messages
_EDITABLE_FOR = timedelta(minutes=55)  # Discord rations edits to messages over an hour old
_TOKEN_SECONDS = 14 * 60
_MOST_NOTICES = 4
_NO_PICTURES = "I lack the Attach Files permission here, so the board is text."


class Board(NamedTuple):
    channel_id: int
    message_id: int


@dataclass
class _Queue:
    """One game's showings. It exists only while one is under way."""

    newest: Scene
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    notices: list[str] = field(default_factory=list)
    asked: int = 0
    shown: int = 0


@dataclass
class _Known:
    """What this process has learnt since a record was read."""

    board: Board | None = None
    version: int = -1


class LiveBoards:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()
        self._known: LRUCache[int, _Known] = LRUCache(2000)
        self._chatter: LRUCache[int, deque[int]] = LRUCache(2000)
        # Where the bot is not present, a board can be reached only through the interaction that last touched it.
        self._tokens: TTLCache[int, discord.Interaction] = TTLCache(200, _TOKEN_SECONDS)

    def saw(self, message: discord.Message) -> None:
        self._chatter.setdefault(message.channel.id, deque(maxlen=BURIED_UNDER)).append(message.id)

    def is_live(self, record: GameRecord, message: discord.Message) -> bool:
        """A newer message than the one on record is one whose posting a crash kept us from noting."""
        board = self._board(record)
        return not message.flags.ephemeral and (board is None or message.id >= board.message_id)

    async def pressed(self, reply: Reply, scene: Scene) -> None:
        """Edits the live board, as the answer to one of its own controls."""
        if not await self._show(scene, Venue.of_reply(reply), reply, edit=reply.update):
            await reply.acknowledge()

    async def repost(self, reply: Reply, scene: Scene) -> None:
        """Answers with a new live board, and removes the old one."""
        if not await self._show(scene, Venue.of_reply(reply), reply, post=_posting(reply), always_post=True):
            await reply.send(scene.outline(), private=True)

    async def refresh(self, reply: Reply, scene: Scene, *, may_post: bool) -> None:
        """Brings the live board up to date after a play made elsewhere, such as on the pad."""
        await self._show(scene, Venue.of_reply(reply), reply, post=_posting(reply) if may_post else None)

    async def typed(self, venue: Venue, scene: Scene, *, repost: bool) -> None:
        if venue.cannot_send:
            stays = f"I lack the {venue.cannot_send} permission here, so this board stays where it is."
            scene = replace(scene, notices=(*scene.notices, stays))
        await self._show(scene, venue, None, post=None if venue.cannot_send else venue.post, always_post=repost)

    async def remove(self, reply: Reply, record: GameRecord) -> None:
        await self._delete(Venue.of_reply(reply), self._board(record))

    async def note_shown(self, record: GameRecord, message: discord.Message, board: Board | None = None) -> None:
        try:
            await self._store.note_shown(record, (message.edited_at or message.created_at).timestamp(), board)
        except StorageUnavailable as error:
            log.warning("Could not note where a board is: %s", error.cause)

    async def _show(
        self,
        scene: Scene,
        venue: Venue,
        reply: Reply | None,
        *,
        edit: Deliver | None = None,
        post: Deliver | None = None,
        always_post: bool = False,
    ) -> bool:
        """False if another showing has covered this one."""
        queue = self._queues.setdefault(scene.record.id, _Queue(scene))
        if scene.record.version >= queue.newest.record.version:
            queue.newest = scene
        queue.notices += [notice for notice in scene.notices if notice not in queue.notices]
        queue.asked = ticket = queue.asked + 1
        async with queue.lock:
            if queue.shown >= ticket:
                return False
            scene, covered, notices = queue.newest, queue.asked, list(queue.notices)
            known = self._known.setdefault(scene.record.id, _Known())
            if scene.record.version < known.version:  # overtaken while its hint or par was being worked out
                scene = Scene(await self._store.load(scene.record.id), scene.preferences, credits=scene.credits)
            old = self._board(scene.record)
            if not (edit or post or old):
                return True
            card = await board_card(_for_live_board(scene, venue, notices[-_MOST_NOTICES:]))
            message = await self._deliver(card, venue, old, edit, post, always_post)
            if message is None:
                return True
            queue.shown, known.version = covered, scene.record.version
            del queue.notices[: len(notices)]
            known.board = new = Board(venue.channel.id, message.id)
            if reply and not venue.reachable and (edit or new != old):
                self._tokens[new.message_id] = reply.interaction
            await self.note_shown(scene.record, message, new if new != old else None)
        if new != old:
            await self._delete(venue, old)
        return True

    async def _deliver(
        self, card: Card, venue: Venue, old: Board | None, edit: Deliver | None, post: Deliver | None, always_post: bool
    ) -> discord.Message | None:
        """Tries each way of showing the card once, best first. None if there is no way."""
        ways = [edit] if edit else [post] if post and (always_post or not old or self._is_buried(old)) else []
        if in_place := self._editor(venue, old):
            ways.append(in_place)
        if post and post not in ways:
            ways.append(post)
        if (edit or post) and venue.reachable and not venue.cannot_send and venue.post not in ways:
            ways.append(venue.post)
        for way in ways:
            try:
                return await way(card)
            except DELIVERY_ERRORS as error:
                if way is ways[-1] and (edit or post):
                    raise
                log.info("Could not show a board: %s", error)
        return None

    def _editor(self, venue: Venue, board: Board | None) -> Deliver | None:
        if board is None or board.channel_id != venue.channel.id:
            return None
        if venue.reachable:
            return lambda card: venue.edit(board.message_id, card)
        if held := self._tokens.get(board.message_id):
            return lambda card: held.followup.edit_message(board.message_id, view=card.view(), attachments=card.files())
        return None

    async def _delete(self, venue: Venue, board: Board | None) -> None:
        try:
            if board and board.channel_id == venue.channel.id and venue.reachable:
                await venue.channel.get_partial_message(board.message_id).delete()
            elif board and (held := self._tokens.pop(board.message_id, None)):
                await held.followup.delete_message(board.message_id)
        except DELIVERY_ERRORS as error:
            log.info("Could not remove an old board: %s", error)

    def _board(self, record: GameRecord) -> Board | None:
        stored = Board(record.channel_id, record.message_id) if record.message_id else None
        known = self._known.get(record.id, _Known()).board
        return max(filter(None, (stored, known)), key=lambda board: board.message_id, default=None)

    def _is_buried(self, board: Board) -> bool:
        below = [message_id for message_id in self._chatter.get(board.channel_id, ()) if message_id > board.message_id]
        age = discord.utils.utcnow() - discord.utils.snowflake_time(board.message_id)
        return len(below) >= BURIED_UNDER or age > _EDITABLE_FOR


def _posting(reply: Reply) -> Deliver:
    return lambda card: reply.send(card, private=False)


def _for_live_board(scene: Scene, venue: Venue, notices: list[str]) -> Scene:
    """Everyone sees a live board, so it is a pad only in a private game's DM, and a shared one is in nobody's style."""
    record = scene.record
    preferences = Preferences() if record.kind is Kind.SHARED else scene.preferences
    preferences = replace(preferences, style=record.style or preferences.style)
    if preferences.style is Style.IMAGE and not venue.can_attach:
        preferences, notices = replace(preferences, style=Style.TEXT), [*notices, _NO_PICTURES]
    screen = scene.screen
    if screen.pad != (pad := record.private and preferences.pad is not Pad.NEVER):
        screen = Screen(pad=pad)
    return replace(scene, preferences=preferences, screen=screen, notices=tuple(notices))
