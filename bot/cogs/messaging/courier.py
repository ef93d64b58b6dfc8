"""Carries announcements to Discord: at a pace that leaves room for moves, and never twice."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, TypeVar

import discord

from bot.app.announcements.outcomes import ChannelClosed, Failed, Refused
from bot.app.announcements.sender import Sender
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, Code, in_time
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.uploads import Uploads
from bot.contest.announcements import Announcement, Posted, Shards
from translation import Sentence, later, publicly

T = TypeVar("T")

REQUESTS_A_SECOND = 40  # of the 50 that Discord allows all of a bot's processes together
_COMPOSED_AT_ONCE = 2  # one can be drawn while another is read, and a move never waits behind many
_CLOCK_SLACK_SECONDS = 60  # between the host and Discord
_MOST_SEARCHED = 1000  # messages, for an earlier try; a busy channel gets a hundred in a few minutes
_OLD_MESSAGE = timedelta(hours=1)  # Discord caps edits to older ones
_PASSING_STATUSES = (401, 408, 429)
_NO_ATTACH_FILES = later("I lack the Attach Files permission here, so this is text.")
_PICTURE_REFUSED = later("Discord refused the picture, so this is text.")


@dataclass(frozen=True, slots=True)
class Fit:
    """What a message must leave out to be accepted."""

    no_picture: Sentence | None = None  # says why
    no_names: bool = False  # AutoMod has blocked one

    @classmethod
    def of(cls, channel: Channel) -> "Fit":
        return cls(no_picture=None if channel.can_attach else _NO_ATTACH_FILES)


def pinging(*user_ids: int, role_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    roles = [discord.Object(role_id)] if role_id else []
    return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)


Compose = Callable[[Fit], Awaitable[Card]]


@dataclass(frozen=True, slots=True)
class Parcel:
    """An announcement on its way, with the means to word it."""

    announcement: Announcement
    compose: Compose
    edition: object = ""  # tells apart the messages of one key, such as each day's post
    pings: discord.AllowedMentions | None = None
    silent: bool = False
    released_control: str | None = None  # the id of a button by which to know one that the first release sent

    @property
    def nonce(self) -> str:
        return hashlib.sha256(f"{self.announcement.key}/{self.edition}".encode()).hexdigest()[:24]

    @property
    def mark(self) -> int:
        """The id of its first component, by which it is found in a channel. A message's nonce cannot be read back."""
        return 1 << 28 | int(self.nonce[:7], 16)

    def is_in(self, message: discord.Message) -> bool:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        controls = {child.custom_id for row in rows for child in row.children} - {None}
        marks = {getattr(component, "id", None) for component in message.components}
        return self.mark in marks or self.released_control in controls


class Courier:
    """Its methods raise `Failed`, `ChannelClosed` or `Refused`, for the sender to record."""

    def __init__(self, client: discord.AutoShardedClient, sender: Sender) -> None:
        self._sender = sender
        self.client = client
        self.composing = asyncio.Semaphore(_COMPOSED_AT_ONCE)
        self._next_request_at = 0.0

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

    async def post(self, parcel: Parcel, channel_ids: Sequence[int], reply: Reply | None = None) -> Posted:
        """Posts in the first of the channels that takes it. With a `reply` it posts through that interaction."""
        if reply:
            return await self._post_through(reply, parcel)
        obstacle: Exception = ChannelClosed("the bot may not post there")
        for channel_id in dict.fromkeys(channel_ids):
            if (channel := Channel.of_id(self.client, parcel.announcement.guild_id, channel_id)).can_post:
                try:
                    return await self._post_in(channel, parcel)
                except Refused as refused:
                    obstacle = refused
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
            await self._fitting(compose, Fit.of(channel), send)
        except DELIVERY_ERRORS as error:
            is_capped = isinstance(error, TimeoutError) and is_old
            if is_capped or getattr(error, "code", None) == Code.OLD_MESSAGE_EDITS or _is_final(error):
                return False
            raise Failed(str(error)) from error
        return True

    async def delete(self, guild_id: int, posted: Posted) -> None:
        """Tries once to delete a message that another has replaced."""
        channel = Channel.of_id(self.client, guild_id, posted.channel_id)
        if channel.reachable:
            with suppress(*DELIVERY_ERRORS):
                await self._paced(partial(channel.delete, posted.message_id))

    async def _post_in(self, channel: Channel, parcel: Parcel) -> Posted:
        async def send(card: Card) -> discord.Message:
            view = card.view()
            view.children[0].id = parcel.mark
            options: dict[str, Any] = {"allowed_mentions": parcel.pings, "silent": parcel.silent}
            return await channel.partial.send(view=view, files=card.files(), nonce=parcel.nonce, **options)

        send_or_text = partial(Uploads.of(self.client).send, channel.guild_id or channel.id, deliver=send)
        with _as_outcome():
            found = await self._find(channel, parcel)
            message = found or await self._fitting(parcel.compose, Fit.of(channel), send_or_text)
        return Posted(channel.id, message.id)

    async def _post_through(self, reply: Reply, parcel: Parcel) -> Posted:
        async def send(card: Card) -> discord.Message:
            return await reply.send(card, private=False, pings=parcel.pings)

        channel = Channel.of_reply(reply)
        with _as_outcome(), publicly():
            return Posted(channel.id, (await self._fitting(parcel.compose, Fit.of(channel), send)).id)

    async def _find(self, channel: Channel, parcel: Parcel) -> discord.Message | None:
        """Looks for a try that arrived after all. Discord drops a repeated nonce for a few minutes only."""
        tried_at = parcel.announcement.tried_at
        if tried_at is None or not channel.can_read_history:
            return None
        since = datetime.fromtimestamp(tried_at - _CLOCK_SLACK_SECONDS, UTC)

        async def look() -> discord.Message | None:
            async for message in channel.partial.history(limit=_MOST_SEARCHED, after=since):
                if message.author == self.client.user and parcel.is_in(message):
                    return message
            return None

        return await self._paced(look)

    async def _fitting(self, compose: Compose, fit: Fit, send: Callable[[Card], Awaitable[T]]) -> T:
        """Sends a card. If Discord objects to its picture or a name in it, sends it again without."""
        async with self.composing:
            card = await compose(fit)
        try:
            return await self._paced(partial(send, card))
        except discord.HTTPException as error:
            if error.code == Code.BLOCKED_BY_AUTOMOD and not fit.no_names:
                fit = replace(fit, no_names=True)
            elif card.picture and error.status in (400, 413):
                fit = replace(fit, no_picture=_PICTURE_REFUSED)
            else:
                raise
        return await self._fitting(compose, fit, send)

    async def _paced(self, send: Callable[[], Awaitable[T]]) -> T:
        await self._wait_for_turn()
        with self._sender.awaiting_answer():
            return await send()

    async def _wait_for_turn(self) -> None:
        """Spaces requests evenly. Each process has its shards' share of the rate."""
        shards, now = shards_of(self.client), time.monotonic()
        turn_at = max(now, self._next_request_at)
        self._next_request_at = turn_at + shards.total / len(shards.ids) / REQUESTS_A_SECOND
        await asyncio.sleep(turn_at - now)


def shards_of(client: discord.AutoShardedClient) -> Shards:
    total = client.shard_count or 1
    return Shards(total, tuple(client.shard_ids or range(total)))


def _is_final(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status not in _PASSING_STATUSES


@contextmanager
def _as_outcome() -> Iterator[None]:
    try:
        yield
    except DELIVERY_ERRORS as error:
        said = str(error) or type(error).__name__
        raise (Refused(said) if _is_final(error) else Failed(said)) from error
