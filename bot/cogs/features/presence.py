"""Tells the application which servers have the bot, so that it can greet new ones and forget those that left."""

from contextlib import AsyncExitStack
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.announcements.greetings import Greetings
from bot.app.schedule import HOUR, Job, Schedule, run_logged
from bot.app.servers import Servers
from bot.cogs.messaging.courier import shards_of
from bot.records import Clock


class Presence(Cog):
    def __init__(self, client: discord.AutoShardedClient, servers: Servers, greetings: Greetings, clock: Clock) -> None:
        self._client = client
        self._servers = servers
        self._greetings = greetings
        self.schedule = Schedule(clock, [Job(self._reconcile, HOUR)])
        self._running = AsyncExitStack()

    async def cog_load(self) -> None:
        await self._running.enter_async_context(self.schedule.running())

    async def cog_unload(self) -> None:
        await self._running.aclose()

    @Cog.listener()
    async def on_ready(self) -> None:
        """Runs after each new session too, which loses the events in between."""
        await run_logged(self._greet_missed)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await run_logged(partial(self._note_joined, guild.id))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await run_logged(partial(self._servers.note_presence, [guild.id], present=False))

    async def _reconcile(self) -> None:
        await self._client.wait_until_ready()  # or a server that is still loading would seem to have left
        present = {guild.id for guild in self._client.guilds}
        await self._greet_missed()  # first, since a server that is known gets no hello
        await self._servers.reconcile(present, shards_of(self._client).hold)

    async def _note_joined(self, guild_id: int) -> None:
        await self._greetings.greet([guild_id])
        await self._servers.note_presence([guild_id], present=True)

    async def _greet_missed(self) -> None:
        members = (guild.me for guild in self._client.guilds if guild.me)  # a server in an outage has none
        await self._greetings.catch_up({me.guild.id: me.joined_at.timestamp() for me in members if me.joined_at})
