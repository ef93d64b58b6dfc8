"""Sends announcements to Discord: at a pace that leaves room for moves, and never twice."""

import asyncio
import hashlib
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import discord

from bot.app.announcements.outcomes import ChannelClosed, Failed, Refused, RefusedForNow
from bot.app.announcements.sender import Sender
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, FINAL_CODES, Code, Deliver, PictureEditRefused, in_time
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Compose, Restrictions, send_restricted
from bot.cogs.messaging.uploads import Uploads
from bot.contest.announcements import Announcement, Posted, Shards
from bot.records import Clock
from translation import publicly

T = TypeVar("T")

REQUESTS_A_SECOND = 40  # of the 50 that Discord allows all of a bot's processes together
MOST_REFUSALS, REFUSALS_SECONDS = 5000, 600  # half of what Discord bans an address for
_COMPOSED_AT_ONCE = 2  # one can be drawn while another is read, and a move never waits behind many
_CLOCK_SLACK_SECONDS = 60  # between the host and Discord
_MOST_SEARCHED = 1000  # messages, for an earlier try; a busy channel gets a hundred in a few minutes
_OLD_MESSAGE = timedelta(hours=1)  # Discord caps edits to older ones
_NONCE_SECONDS = 120  # Discord drops a repeated nonce for "a few minutes"
_COUNTED_STATUSES = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
_NOT_ALLOWED_THERE = {Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS}
_NEEDS_NEW_MESSAGE = FINAL_CODES | _NOT_ALLOWED_THERE | {Code.OLD_MESSAGE_EDITS, Code.THREAD_ARCHIVED}


def pinging(*user_ids: int, role_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    roles = [discord.Object(role_id)] if role_id else []
    return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)


@dataclass(frozen=True, slots=True)
class Outgoing:
    """An announcement that is about to be posted, with the function that composes its message."""

    announcement: Announcement
    compose: Compose
    edition: object = ""  # tells apart the messages of one key, such as each day's post
    pings: discord.AllowedMentions | None = None
    silent: bool = False

    @property
    def nonce(self) -> str:
        return hashlib.sha256(f"{self.announcement.key}/{self.edition}".encode()).hexdigest()[:24]

    @property
    def mark(self) -> int:
        """The id of its first component, by which it is found in a channel. A message's nonce cannot be read back."""
        return 1 << 28 | int(self.nonce[:7], 16)

    def is_in(self, message: discord.Message) -> bool:
        return any(getattr(component, "id", None) == self.mark for component in message.components)

    def quietly(self) -> "Outgoing":
        """Returns a copy with no ping and no notification, for when it may have arrived already."""
        return replace(self, pings=pinging(), silent=True)


class Courier:
    """Its methods raise `Failed`, `ChannelClosed`, `RefusedForNow` or `Refused`, for the sender to record."""

    def __init__(self, client: discord.AutoShardedClient, sender: Sender, clock: Clock) -> None:
        self._clock = clock
        self._sender = sender
        self.client = client
        self.composing = asyncio.Semaphore(_COMPOSED_AT_ONCE)
        self._next_request_at = 0.0
        self._refused_at: deque[float] = deque(maxlen=MOST_REFUSALS)

    def guild(self, guild_id: int | None) -> discord.Guild:
        """Returns a server that the bot is in and that is not in an outage."""
        guild = self.client.get_guild(guild_id or 0)
        if guild is None or guild.unavailable:
            raise ChannelClosed(f"server {guild_id} is out of reach")
        return guild

    async def request(self, send: Callable[[], Awaitable[T]]) -> T:
        """Makes one request when its turn comes."""
        with _as_outcome():
            return await self._paced(send)

    async def post(self, outgoing: Outgoing, channel_ids: Sequence[int], reply: Reply | None = None) -> Posted:
        """Posts in the first of the channels that takes it. With a `reply` it posts through that interaction."""
        if reply:
            is_retry = outgoing.announcement.tried_at is not None
            return await self._post_through(reply, outgoing.quietly() if is_retry else outgoing)
        obstacle: Exception = ChannelClosed("the bot may not post there")
        for channel_id in dict.fromkeys(channel_ids):
            if (channel := Channel.of_id(self.client, outgoing.announcement.guild_id, channel_id)).can_post:
                try:
                    return await self._post_in(channel, outgoing)
                except RefusedForNow as refused:
                    if refused.code not in _NOT_ALLOWED_THERE:
                        raise
                    obstacle = refused
                except Refused as refused:
                    obstacle = obstacle if isinstance(obstacle, RefusedForNow) else refused
        raise obstacle

    async def edit(self, guild_id: int | None, posted: Posted, compose: Compose) -> bool:
        """Edits a message. Returns False if that cannot be done, so that only a new message would show the change."""
        channel = Channel.of_id(self.client, guild_id, posted.channel_id)
        if not channel.reachable:
            return False
        is_old = discord.utils.utcnow() - discord.utils.snowflake_time(posted.message_id) > _OLD_MESSAGE

        async def send(card: Card) -> discord.Message:
            editing = channel.edit(posted.message_id, card)
            # discord.py sleeps through the cap on old messages, for as long as it is told to.
            return await (in_time(editing) if is_old else editing)

        try:
            await self._send(compose, channel, send)
        except DELIVERY_ERRORS as error:
            is_capped = isinstance(error, TimeoutError) and is_old
            if is_capped or isinstance(error, PictureEditRefused) or getattr(error, "code", None) in _NEEDS_NEW_MESSAGE:
                return False
            raise _outcome_of(error) from error
        return True

    async def delete(self, guild_id: int, posted: Posted) -> None:
        """Tries once to delete a message that another has replaced."""
        channel = Channel.of_id(self.client, guild_id, posted.channel_id)
        if channel.reachable:
            with suppress(ChannelClosed, *DELIVERY_ERRORS):
                await self._paced(partial(channel.delete, posted.message_id))

    async def _post_in(self, channel: Channel, outgoing: Outgoing) -> Posted:
        """Posts the message, unless an earlier try has arrived. If that cannot be known, it pings nobody."""
        if (tried_at := outgoing.announcement.tried_at) is not None:
            with _as_outcome():
                found, is_certain = await self._find(channel, outgoing, tried_at)
            if found:
                return Posted(channel.id, found.id)
            if not (is_certain or 0 <= self._clock() - tried_at <= _NONCE_SECONDS):
                outgoing = outgoing.quietly()

        async def send(card: Card) -> discord.Message:
            view = card.view()
            view.children[0].id = outgoing.mark
            options: dict[str, Any] = {"allowed_mentions": outgoing.pings, "silent": outgoing.silent}
            return await channel.messageable.send(view=view, files=card.files(), nonce=outgoing.nonce, **options)

        send_or_text = partial(Uploads.of(self.client).send, channel.guild_id or channel.id, deliver=send)
        with _as_outcome():
            message = await self._send(outgoing.compose, channel, send_or_text)
        return Posted(channel.id, message.id)

    async def _post_through(self, reply: Reply, outgoing: Outgoing) -> Posted:
        async def send(card: Card) -> discord.Message:
            return await reply.send(card, private=False, pings=outgoing.pings)

        channel = Channel.of_reply(reply)
        with _as_outcome(), publicly():
            return Posted(channel.id, (await self._send(outgoing.compose, channel, send)).id)

    async def _find(self, channel: Channel, outgoing: Outgoing, tried_at: float) -> tuple[discord.Message | None, bool]:
        """Looks for a try that arrived after all. Returns it, and whether the search could be finished."""
        if not channel.can_read_history:  # Discord would answer with an empty list
            return None, False
        since = datetime.fromtimestamp(tried_at - _CLOCK_SLACK_SECONDS, UTC)

        async def look() -> tuple[discord.Message | None, bool]:
            searched = 0
            async for message in channel.messageable.history(limit=_MOST_SEARCHED, after=since):
                if message.author == self.client.user and outgoing.is_in(message):
                    return message, True
                searched += 1
            return None, searched < _MOST_SEARCHED

        try:
            return await self._paced(look)
        except (discord.Forbidden, discord.NotFound):  # which says nothing of whether the bot may post
            return None, False

    async def _send(self, compose: Compose, channel: Channel, deliver: Deliver) -> discord.Message:
        """Composes a card for the channel and sends it, each when its turn comes."""

        async def compose_in_turn(restrictions: Restrictions) -> Card:
            async with self.composing:
                return await compose(restrictions)

        async def deliver_in_turn(card: Card) -> discord.Message:
            return await self._paced(partial(deliver, card))

        return await send_restricted(compose_in_turn, Restrictions.of(channel), deliver_in_turn)

    async def _paced(self, send: Callable[[], Awaitable[T]]) -> T:
        if self._is_near_a_ban():
            raise ChannelClosed("Discord has refused too many requests lately")
        await self._wait_for_turn()
        try:
            with self._sender.awaiting_answer():
                return await send()
        except discord.HTTPException as error:
            if error.status in _COUNTED_STATUSES:
                self._refused_at.append(self._clock())
            raise

    def _is_near_a_ban(self) -> bool:
        """Says whether this process has had its shards' share of the refusals that are safe."""
        shards = shards_of(self.client)
        share = max(1, MOST_REFUSALS * len(shards.ids) // shards.total)
        return len(self._refused_at) >= share and 0 <= self._clock() - self._refused_at[-share] < REFUSALS_SECONDS

    async def _wait_for_turn(self) -> None:
        """Spaces requests evenly. Each process has its shards' share of the rate."""
        shards, now = shards_of(self.client), time.monotonic()
        turn_at = max(now, self._next_request_at)
        self._next_request_at = turn_at + shards.total / len(shards.ids) / REQUESTS_A_SECOND
        await asyncio.sleep(turn_at - now)


def shards_of(client: discord.AutoShardedClient) -> Shards:
    total = client.shard_count or 1
    return Shards(total, tuple(client.shard_ids or range(total)))


def _outcome_of(error: Exception) -> Failed | RefusedForNow | Refused:
    cause = str(error) or type(error).__name__
    if (
        not isinstance(error, discord.HTTPException)
        or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        or error.status == HTTPStatus.REQUEST_TIMEOUT
    ):
        return Failed(cause)
    return Refused(cause, error.code) if error.code in FINAL_CODES else RefusedForNow(cause, error.code)


@contextmanager
def _as_outcome() -> Iterator[None]:
    try:
        yield
    except DELIVERY_ERRORS as error:
        raise _outcome_of(error) from error
