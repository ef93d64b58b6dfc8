"""Servers: their settings, whose daily post is due, and what happens when one removes the bot."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, NamedTuple

from cachetools import TTLCache

from bot.app.locks import Locks
from bot.contest import days
from bot.contest.days import Day
from bot.contest.server import Server
from bot.records import Clock
from bot.storage import entries, servers
from bot.storage.database import Database

GRACE_DAYS = 30
_LEASE_SECONDS = 120  # longer than discord.py goes on retrying a send
_CACHED, _CACHE_SECONDS = 2000, 30  # only a server's own process changes its settings


class Post(NamedTuple):
    server: Server
    day: Day
    earlier_try: float | None  # when one began that was never known to have arrived


class Servers:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._cache: TTLCache[int, Server] = TTLCache(_CACHED, _CACHE_SECONDS)
        self._locks = Locks()

    async def settings(self, guild_id: int | None) -> Server:
        """The defaults where there is no server. Callers return in the order in which they came."""
        if guild_id is None:
            return Server(0)
        async with self._locks[guild_id]:
            if not (server := self._cache.get(guild_id)):
                async with self._database.read() as connection:
                    server = self._cache[guild_id] = await servers.get(connection, guild_id)
            return server

    async def today(self, guild_id: int | None) -> Day:
        return days.day_at(self._clock(), (await self.settings(guild_id)).zone)

    async def change(self, guild_id: int, **chosen: Any) -> Server:
        """`chosen` are fields of Server. A new zone moves the end of a day that is open, and reopens none."""
        async with self._locks[guild_id]:
            now = self._clock()
            async with self._database.write() as connection:
                server = replace(await servers.get(connection, guild_id), **chosen)
                await servers.save(connection, server, now)
                for day in await entries.open_days(connection, guild_id, now):
                    await entries.reschedule(connection, guild_id, day, days.end_of(day, server.zone))
            self._cache[guild_id] = server
        return server

    async def owed_a_post(self) -> list[int]:
        async with self._database.read() as connection:
            return await servers.owed_a_post(connection, self._clock())

    async def claim_post(self, guild_id: int) -> Post | None:
        """Today's, for this caller alone. It falls due again soon unless `finish_post` is called."""
        now = self._clock()
        async with self._database.write() as connection:
            tried_at = await servers.claim_post(connection, guild_id, now, now + _LEASE_SECONDS)
            server = await servers.get(connection, guild_id)
        if tried_at is None:
            return None
        post = Post(server, days.day_at(now, server.zone), tried_at if tried_at < now else None)
        if server.posted_day is not None and server.posted_day >= post.day:
            await self.finish_post(post._replace(day=server.posted_day))
            return None
        return post

    async def finish_post(self, post: Post) -> None:
        async with self._locks[post.server.guild_id], self._database.write() as connection:
            server = await servers.get(connection, post.server.guild_id)  # its zone may have changed meanwhile
            next_at = days.end_of(post.day, server.zone) if server.channel_id else None
            await servers.finish_post(connection, server.guild_id, post.day, next_at)

    async def note_presence(self, guild_ids: Collection[int], *, present: bool) -> None:
        if guild_ids:
            async with self._database.write() as connection:
                await servers.set_removed(connection, guild_ids, None if present else self._clock())

    async def reconcile(self, present: Collection[int], is_ours: Callable[[int], bool]) -> None:
        """Notes who came and went while the bot was down, and deletes the data of those long gone."""
        async with self._database.read() as connection:
            known = await servers.removal_times(connection)
        absent = {guild_id: at for guild_id, at in known.items() if is_ours(guild_id) and guild_id not in present}
        await self.note_presence([each for each in present if each not in known or known[each]], present=True)
        await self.note_presence([guild_id for guild_id, at in absent.items() if at is None], present=False)
        for guild_id, removed_at in absent.items():
            if removed_at is not None and self._clock() - removed_at >= GRACE_DAYS * 86400:
                await self._purge(guild_id)

    async def _purge(self, guild_id: int) -> None:
        gone = False
        while not gone:
            async with self._database.write() as connection:
                gone = await servers.purge_some(connection, guild_id)
        self._cache.pop(guild_id, None)
