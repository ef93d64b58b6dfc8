"""Keeps one live board in view for each game, showing its latest state.

Showings of one game take turns. Whoever's turn comes shows the newest scene, so a burst becomes one edit, and an
older picture can never land on top of a newer one.
"""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache

from bot.app.games.store import GameStore
from bot.cogs.board.board_card import Scene, board_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Venue
from bot.cogs.messaging.delivery import Code, Deliver, attempt, first_that_works
from bot.cogs.messaging.reply import Reply
from bot.errors import StorageUnavailable
from bot.records import GameRecord

log = logging.getLogger(__name__)

BURIED_UNDER = 3  # messages
_EDITABLE_FOR = timedelta(minutes=55)  # Discord rations edits to messages over an hour old
_TOKEN_SECONDS = 14 * 60
_MOST_NOTICES = 4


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
    posted: int = 0


@dataclass
class _Known:
    """What this process has learnt since a record was read."""

    board: Board | None = None
    version: int = -1
    newest_id: int = 0  # of any board so far: a deferred answer takes its id early, so the live one may be older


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
        board, newest_id = self._board(record), self._known.get(record.id, _Known()).newest_id
        if message.flags.ephemeral:
            return False
        return board is None or message.id == board.message_id or message.id > max(board.message_id, newest_id)

    def may_lag(self, record: GameRecord) -> bool:
        """Whether a crash or a failed request may have kept a stored move off the live board."""
        return self._known.get(record.id, _Known()).version < record.version

    async def pressed(self, reply: Reply, scene: Scene) -> None:
        """Edits the live board, as the answer to one of its own controls."""
        await self._show(scene, Venue.of_reply(reply), reply, edit=reply.update)
        if not reply.answered:
            await attempt(reply.acknowledge(), "acknowledge a press")

    async def repost(self, reply: Reply, scene: Scene) -> None:
        """Answers with a new live board, and removes the old one."""
        shown = await self._show(scene, Venue.of_reply(reply), reply, post=_posting(reply), always_post=True)
        if not (shown and reply.answered):
            await attempt(reply.send(scene.outline(), private=not reply.thinking_in_public), "answer a command")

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
            log.warning("Could not note where a board is: %s", error.detail)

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
            if (queue.posted if always_post else queue.shown) >= ticket:
                return False
            scene, covered, notices = queue.newest, queue.asked, list(queue.notices)
            known = self._known.setdefault(scene.record.id, _Known())
            if scene.record.version < known.version:  # overtaken while its hint or par was being worked out
                try:
                    scene = Scene(await self._store.load(scene.record.id), scene.preferences, credits=scene.credits)
                except StorageUnavailable:
                    return False
            old, pressed = self._board(scene.record), reply and reply.interaction.message
            if pressed and not self.is_live(scene.record, pressed):  # replaced while this showing waited its turn
                edit = None
            if not (ways := self._ways(scene.record, venue, edit, post, always_post)):
                return True
            showing = _deliver(ways, replace(scene, notices=tuple(notices[-_MOST_NOTICES:])), venue)
            # A board behind a pad is nobody's answer, so failing to update it is no error.
            if not (message := await (showing if edit or post else attempt(showing, "update a board"))):
                return True
            queue.shown, known.version = covered, scene.record.version
            del queue.notices[: len(notices)]
            known.board = new = Board(venue.channel.id, message.id)
            known.newest_id = max(known.newest_id, message.id, old.message_id if old else 0)
            if new != old:
                queue.posted = covered
            if reply and not venue.reachable and (edit or new != old):
                self._tokens[new.message_id] = reply.interaction
            await self.note_shown(scene.record, message, new if new != old else None)
        if new != old:
            await self._delete(venue, old)
        return True

    def _ways(
        self, record: GameRecord, venue: Venue, edit: Deliver | None, post: Deliver | None, always_post: bool
    ) -> list[Deliver]:
        """The ways of showing a board, best first."""
        old = self._board(record)
        here = old if old and old.channel_id == venue.channel.id else None
        in_place = here and self._editor(venue, here.message_id)
        wanted = edit or post or (here and not record.ended)
        anew = venue.post if wanted and venue.reachable and not venue.cannot_send else None
        moves_down = always_post or not here or _is_old(here) or (post and self._is_buried(here))
        ways = (edit, post, anew, in_place) if moves_down and not edit else (edit, in_place, post, anew)
        return list(dict.fromkeys(filter(None, ways)))

    def _editor(self, venue: Venue, message_id: int) -> Deliver | None:
        if venue.reachable:
            return lambda card: venue.edit(message_id, card)
        if not (held := self._tokens.get(message_id)):
            return None

        async def by_token(card: Card) -> discord.Message:
            try:
                return await held.followup.edit_message(message_id, view=card.view(), attachments=card.files())
            except discord.HTTPException:
                self._tokens.pop(message_id, None)  # Discord counts every use of a dead token against the bot
                raise

        return by_token

    async def _delete(self, venue: Venue, board: Board | None) -> None:
        if board and board.channel_id == venue.channel.id and venue.reachable:
            await attempt(venue.channel.get_partial_message(board.message_id).delete(), "remove an old board")
        elif board and (held := self._tokens.pop(board.message_id, None)):
            await attempt(held.followup.delete_message(board.message_id), "remove an old board")

    def _board(self, record: GameRecord) -> Board | None:
        stored = Board(record.channel_id, record.message_id) if record.message_id else None
        known = self._known.get(record.id, _Known())
        return stored if stored and stored.message_id > known.newest_id else known.board

    def _is_buried(self, board: Board) -> bool:
        below = [message_id for message_id in self._chatter.get(board.channel_id, ()) if message_id > board.message_id]
        return len(below) >= BURIED_UNDER


def _is_old(board: Board) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(board.message_id) > _EDITABLE_FOR


def _posting(reply: Reply) -> Deliver:
    return lambda card: reply.send(card, private=False)


async def _deliver(ways: list[Deliver], scene: Scene, venue: Venue) -> discord.Message:
    """If Discord objects to something that the board can do without, tries once more without it."""
    card = await board_card(venue.fitted(scene))
    try:
        return await first_that_works(ways, card)
    except discord.HTTPException as error:
        if error.code == Code.BLOCKED_BY_AUTOMOD:  # the only words that are not ours are players' names
            scene = Scene(scene.record, scene.preferences, scene.screen)
        elif error.code == Code.MISSING_PERMISSIONS and card.picture:
            venue = replace(venue, can_attach=False)
        else:
            raise
    return await first_that_works(ways, await board_card(venue.fitted(scene)))
