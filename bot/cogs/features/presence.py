"""Tells the application which servers have the bot, so that it can forget those that have removed it."""

from contextlib import AsyncExitStack
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.schedule import HOUR, Job, Schedule, run_logged
from bot.app.servers import Servers
from bot.cogs.messaging.courier import shards_of
from bot.records import Clock


class Presence(Cog):
    def __init__(self, client: discord.AutoShardedClient, servers: Servers, clock: Clock) -> None:
        self._client = client
        self._servers = servers
        self.schedule = Schedule(clock, [Job(self._reconcile, HOUR)])
        self._running = AsyncExitStack()

    async def cog_load(self) -> None:
        await self._running.enter_async_context(self.schedule.running())

    async def cog_unload(self) -> None:
        await self._running.aclose()

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await run_logged(partial(self._servers.note_presence, [guild.id], present=True))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await run_logged(partial(self._servers.note_presence, [guild.id], present=False))

    async def _reconcile(self) -> None:
        await self._client.wait_until_ready()  # or a server that is still loading would seem to have left
        await self._servers.reconcile({guild.id for guild in self._client.guilds}, shards_of(self._client).hold)
