"""Closes the browser board to anyone who is no longer in its server."""

import logging
from contextlib import AsyncExitStack

import discord
from discord.ext.commands import Cog

from bot.app.schedule import MINUTE, Job, Schedule
from bot.app.web_sessions import WebSessions
from bot.cogs.internals import look_up_member
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, in_time
from bot.records import Clock

log = logging.getLogger(__name__)

# Unknown Guild and Missing Access mean that the bot has left, and Unknown Member that the player has.
_GONE = (10004, 50001, 10007)


class PageMembers(Cog):
    """Asks about each player whose page is in use, since only a privileged intent would tell of a kick."""

    def __init__(self, client: discord.Client, sessions: WebSessions, clock: Clock) -> None:
        self._client = client
        self._sessions = sessions
        self.schedule = Schedule(clock, [Job(self._check, 3 * MINUTE)])
        self._running = AsyncExitStack()

    async def cog_load(self) -> None:
        await self._running.enter_async_context(self.schedule.running())

    async def cog_unload(self) -> None:
        await self._running.aclose()

    async def _check(self) -> None:
        # One at a time, which leaves most of Discord's rate limit to players.
        for guild_id, user_id in self._sessions.take_in_use():
            try:
                await in_time(look_up_member(self._client, guild_id, user_id))
            except DELIVERY_ERRORS as error:
                if getattr(error, "code", 0) in _GONE:
                    await self._sessions.revoke(guild_id, user_id)
                else:
                    log.warning("Could not check that a page's player is still in its server: %s", error)
