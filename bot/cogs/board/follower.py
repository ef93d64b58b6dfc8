"""Keeps the live boards in step with games that are played in another front end."""

import asyncio
from functools import partial

import discord

from bot.app.events import GameChanged
from bot.app.languages import Languages
from bot.app.play.reporter import Reporter
from bot.app.schedule import run_logged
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
    """Notes changes from the start, since the page can be played while Discord is out of reach.

    A change made in Discord is left alone: its board is the answer to that interaction or message.
    """

    def __init__(self, reporter: Reporter, languages: Languages) -> None:
        self._reporter = reporter
        self._languages = languages
        self._waiting: dict[int, dict[int, GameChanged]] = {}  # by channel, the latest change to each game
        self._new_channels: asyncio.Queue[int] = asyncio.Queue()  # those that `run` has yet to take up

    def note(self, change: GameChanged) -> None:
        """Queues an edit of the game's live board."""
        if change.by is None or change.by.front_end is FrontEnd.DISCORD:
            return
        record = change.record
        if record.channel_id not in self._waiting:
            self._waiting[record.channel_id] = {}
            self._new_channels.put_nowait(record.channel_id)
        self._waiting[record.channel_id][record.id] = change

    async def run(self, client: discord.Client, live: LiveMessages) -> None:
        """Makes the queued edits once the client is ready, until it is cancelled."""
        await client.wait_until_ready()
        async with asyncio.TaskGroup() as channels:
            while True:
                channels.create_task(self._edit_in_turn(await self._new_channels.get(), client, live))

    async def _edit_in_turn(self, channel_id: int, client: discord.Client, live: LiveMessages) -> None:
        """Edits one channel's boards with a pause after each, so that the moves made meanwhile become one edit."""
        waiting = self._waiting[channel_id]
        try:
            while waiting:
                change = waiting.pop(next(iter(waiting)))
                if channel := live.channel_of(change.record, client):
                    await run_logged(partial(self._show, change, channel, live))
                    await asyncio.sleep(PAUSE_SECONDS)
        finally:
            del self._waiting[channel_id]

    async def _show(self, change: GameChanged, channel: Channel, live: LiveMessages) -> None:
        assert change.by is not None
        guild = channel.client.get_guild(change.record.guild_id or 0)
        speak(*await self._languages.audience(change.by, guild.preferred_locale.value if guild else None))
        report = await self._reporter.after_turn(change.by, change.record, change.turn or Turn(change.record.game))
        await live.show(scene_of(report), Occasion.PLAYED_ELSEWHERE, channel)
