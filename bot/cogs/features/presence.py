"""Keeps track of who is where: which servers have the bot, and whether a page's player is still in its server."""

import logging
from contextlib import AsyncExitStack
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.announcements.greetings import Greetings
from bot.app.schedule import HOUR, MINUTE, Job, Schedule, run_logged
from bot.app.servers import Servers
from bot.app.web_sessions import WebSessions
from bot.cogs.internals import look_up_member
from bot.cogs.messaging.courier import shards_of
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, Code, in_time
from bot.records import Clock

log = logging.getLogger(__name__)

_BOT_OR_PLAYER_LEFT = (Code.UNKNOWN_GUILD, Code.MISSING_ACCESS, Code.UNKNOWN_MEMBER)


class _CogWithJob(Cog):
    """Runs a timed job for as long as it is loaded."""

    def __init__(self, clock: Clock, job: Job) -> None:
        self.schedule = Schedule(clock, [job])
        self._running = AsyncExitStack()

    async def cog_load(self) -> None:
        await self._running.enter_async_context(self.schedule.running())

    async def cog_unload(self) -> None:
        await self._running.aclose()


class Presence(_CogWithJob):
    """Tells the application which servers have the bot, so that it can greet new ones and forget those that left."""

    def __init__(self, client: discord.AutoShardedClient, servers: Servers, greetings: Greetings, clock: Clock) -> None:
        super().__init__(clock, Job(self._reconcile, HOUR))
        self._client = client
        self._servers = servers
        self._greetings = greetings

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


class PageMembers(_CogWithJob):
    """Closes the page of a player who has left its server. It asks, since only a privileged intent tells of a kick."""

    def __init__(self, client: discord.Client, sessions: WebSessions, clock: Clock) -> None:
        super().__init__(clock, Job(self._check, 3 * MINUTE))
        self._client = client
        self._sessions = sessions

    async def _check(self) -> None:
        # One at a time, which leaves most of Discord's rate limit to players.
        for guild_id, user_id in self._sessions.take_in_use():
            try:
                await in_time(look_up_member(self._client, guild_id, user_id))
            except DELIVERY_ERRORS as error:
                if getattr(error, "code", 0) in _BOT_OR_PLAYER_LEFT:
                    await self._sessions.revoke(guild_id, user_id)
                else:
                    log.warning("Could not check that a page's player is still in its server: %s", error)
