"""Keeps the live boards in step with games that are played in another front end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import replace
from functools import partial

import discord

from bot.app.events import Events, GameChanged
from bot.app.languages import Languages
from bot.app.play.reporter import Reporter
from bot.app.schedule import run_logged
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.placement import Occasion
from bot.cogs.board.scenes import scene_of
from bot.cogs.messaging.channel import Channel
from bot.game.turns import Turn
from bot.records import FrontEnd
from translation import speak

# Discord allows a channel about one edit a second, and typed moves need their share of that.
PAUSE_SECONDS = 2.0


class BoardFollower:
    """A change made in Discord is left alone: its board is the answer to that interaction or message."""

    def __init__(
        self,
        client: discord.Client,
        reporter: Reporter,
        languages: Languages,
        live: LiveMessages,
        locations: LiveLocations,
    ) -> None:
        self._client = client
        self._reporter = reporter
        self._languages = languages
        self._live = live
        self._locations = locations
        self._waiting: dict[int, dict[int, GameChanged]] = {}  # by channel, the latest change to each game
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def following(self, events: Events) -> AsyncIterator[None]:
        try:
            with events.subscribed(GameChanged, self.note):
                yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def note(self, change: GameChanged) -> None:
        """Queues an edit of the game's live board."""
        if change.by is None or change.by.front_end is FrontEnd.DISCORD:
            return
        if (location := self._locations.of(change.record)) is None:
            return
        if location.channel_id not in self._waiting:
            self._waiting[location.channel_id] = {}
            # In a new context, or it would word things as the other front end does.
            task = asyncio.create_task(self._edit_in_turn(location.channel_id), context=Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._waiting[location.channel_id][change.record.id] = change

    async def _edit_in_turn(self, channel_id: int) -> None:
        """Edits one channel's boards with a pause after each, so that the moves made meanwhile become one edit."""
        waiting = self._waiting[channel_id]
        try:
            await self._client.wait_until_ready()
            while waiting:
                change = waiting.pop(next(iter(waiting)))
                await run_logged(partial(self._show, change, channel_id))
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            del self._waiting[channel_id]

    async def _show(self, change: GameChanged, channel_id: int) -> None:
        assert change.by is not None
        guild = self._client.get_guild(change.record.guild_id or 0)
        speak(*await self._languages.audience(change.by, guild.preferred_locale.value if guild else None))
        report = await self._reporter.after_turn(change.by, change.record, change.turn or Turn(change.record.game))
        await self._live.show(scene_of(report), Occasion.PLAYED_ELSEWHERE, self._channel(channel_id, guild))

    def _channel(self, channel_id: int, guild: discord.Guild | None) -> Channel:
        """Works out what the bot may do in a channel, with no interaction to say so."""
        channel = Channel.of_id(self._client, channel_id)
        if self._client.get_channel(channel_id):
            return channel
        # In a server that the bot is in, an unknown channel is deleted, archived, or a thread that is closed to it.
        return self._live.closed_channel(channel_id) or replace(channel, reachable=guild is None)
