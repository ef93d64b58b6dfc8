"""What the bot does with nobody asking. Every chore reads what is due from the database, so downtime skips none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.application import Application
from bot.cogs.features.daily.commands import tell_servers
from bot.cogs.features.daily.post import post_daily
from bot.cogs.features.duels.news import close_if_due
from bot.cogs.messaging.delivery import DELIVERY_ERRORS
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[object]]

_SETTLING_SECONDS = 5  # players come first after a start


class Chores(Cog):
    def __init__(self, client: discord.AutoShardedClient, app: Application) -> None:
        self._client = client
        self._app = app

    async def cog_load(self) -> None:
        timetable = ((self.every_minute, 60), (self.every_hour, 3600))
        self._loops = [asyncio.create_task(self._repeat(chore, seconds)) for chore, seconds in timetable]

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _try(partial(self._app.servers.note_presence, [guild.id], present=True))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _try(partial(self._app.servers.note_presence, [guild.id], present=False))

    async def every_minute(self) -> None:
        for duel in await self._app.duels.due():
            if self._is_ours(duel.guild_id):
                await _try(partial(close_if_due, self._client, self._app, duel, None))
        for guild_id in filter(self._is_ours, await self._app.servers.owed_a_post()):
            await _try(partial(post_daily, self._client, self._app, guild_id))

    async def every_hour(self) -> None:
        await _try(self._announce_missed_results)
        if self._client.is_ready():  # or a server that is still loading would seem to have left
            await self._app.servers.reconcile({guild.id for guild in self._client.guilds}, self._is_ours)

    async def _announce_missed_results(self) -> None:
        for record in await self._app.dailies.unannounced(self._is_ours):
            if sheet := await self._app.dailies.sheet_of(record):
                await tell_servers(self._client, self._app, record, sheet, None)

    def _is_ours(self, guild_id: int | None) -> bool:
        """What belongs to no server falls to the first shard, as DMs do."""
        return ((guild_id or 0) >> 22) % (self._client.shard_count or 1) in self._client.shards

    async def _repeat(self, chore: Chore, seconds: float) -> None:
        await self._client.wait_until_ready()
        await asyncio.sleep(_SETTLING_SECONDS)
        while True:
            await _try(chore)
            await asyncio.sleep(seconds - self._app.clock() % seconds + 1)  # just after the minute, for midnight's sake


async def _try(chore: Chore) -> None:
    """A failure must not stop the other chores, nor the next round."""
    try:
        await chore()
    except StorageUnavailable as error:
        log.warning("A chore waits for the database: %s", error.detail)
    except (Refusal, *DELIVERY_ERRORS) as error:
        log.warning("A chore will be tried again: %s", error)
    except Exception:
        log.exception("A chore failed")
