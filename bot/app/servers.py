"""Servers: their settings, whose day a player follows, and what happens when one removes the bot."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from cachetools import TTLCache

from bot.app.announcements.outbox import Outbox
from bot.app.bulk import BulkWork
from bot.app.locks import Locks
from bot.contest import days
from bot.contest.announcements import Announcement, AnnouncementTopic, key_of
from bot.contest.days import Day
from bot.contest.server import Server
from bot.records import Actor, Clock
from bot.storage import announcements, entries, homes, servers
from bot.storage.database import Connection, Database
from bot.storage.homes import Home

GRACE_DAYS = 30
_CACHED, _CACHE_SECONDS = 2000, 30  # only a server's own process changes its settings


class Servers:
    def __init__(self, database: Database, bulk: BulkWork, clock: Clock, outbox: Outbox) -> None:
        self._database = database
        self._bulk = bulk
        self._clock = clock
        self._outbox = outbox
        self._cache: TTLCache[int, Server] = TTLCache(_CACHED, _CACHE_SECONDS)
        self._locks = Locks()
        self._overdue: set[int] = set()  # the servers that were past their grace at the last `reconcile`

    async def settings(self, guild_id: int | None) -> Server:
        """Returns a server's settings, or the defaults outside one. Callers return in the order that they came."""
        if guild_id is None:
            return Server(0)
        async with self._locks[guild_id]:
            if not (server := self._cache.get(guild_id)):
                async with self._database.read() as connection:
                    server = self._cache[guild_id] = await servers.get(connection, guild_id)
            return server

    async def today(self, guild_id: int | None) -> Day:
        return days.day_at(self._clock(), (await self.settings(guild_id)).zone)

    async def home_of(self, user_id: int, guild_id: int | None, channel_id: int | None) -> Home:
        """Returns the server whose day a player follows: the one that they are in, or else where they last played."""
        if guild_id is not None:
            return Home(guild_id, channel_id)
        async with self._database.read() as connection:
            return await homes.last_played(connection, user_id)

    async def zone_of(self, actor: Actor) -> tzinfo | None:
        """Returns the zone in which a player's day turns. As in `datetime`, None is this computer's own."""
        if actor.is_local:
            return None
        home = await self.home_of(actor.user_id, actor.guild_id, actor.channel_id)
        return (await self.settings(home.guild_id)).zone

    async def today_of(self, actor: Actor) -> Day:
        return days.day_at(self._clock(), await self.zone_of(actor))

    async def change(self, guild_id: int, **chosen: Any) -> Server:
        """Sets fields of `Server`. A new zone moves the end of a day that is open, and reopens none."""
        async with self._locks[guild_id]:
            now = self._clock()
            async with self._database.write() as connection:
                before = await servers.get(connection, guild_id)
                server = replace(before, **chosen)
                await servers.save(connection, server)
                if server.zone_name != before.zone_name:
                    await _move_midnight(connection, server, now)
                # Each works out for itself whether anything is due under the new settings.
                if server.channel_id:
                    await announcements.queue(connection, _announcement(AnnouncementTopic.MORNING_POST, guild_id), now)
                if server.champion_role_id or before.champion_role_id:
                    await announcements.queue(connection, _announcement(AnnouncementTopic.CROWNING, guild_id), now)
            self._cache[guild_id] = server
        self._outbox.wake()
        return server

    async def retry_refusals(self, guild_id: int) -> list[tuple[AnnouncementTopic, int]]:
        """Tries again what Discord has refused in a server. Returns the topic and error code of each refusal."""
        refusals = await self._outbox.refusals_in(guild_id)
        if refusals:
            await self._outbox.retry_in(guild_id)
        return refusals

    async def note_presence(self, guild_ids: Collection[int], *, present: bool) -> None:
        if guild_ids:
            async with self._database.write() as connection:
                await servers.set_removed(connection, guild_ids, None if present else self._clock())

    async def reconcile(self, present: Collection[int], is_ours: Callable[[int], bool]) -> None:
        """Notes who came and went while the bot was down, and deletes the data of those long gone.

        A server must be overdue at two calls in a row, so a clock that is wrong during one of them deletes nothing.
        """
        async with self._database.read() as connection:
            known = await servers.removal_times(connection)
        absent = {guild_id: at for guild_id, at in known.items() if is_ours(guild_id) and guild_id not in present}
        await self.note_presence([each for each in present if each not in known or known[each]], present=True)
        await self.note_presence([guild_id for guild_id, at in absent.items() if at is None], present=False)
        cutoff = self._clock() - GRACE_DAYS * 86400
        overdue = {guild_id for guild_id, at in absent.items() if at is not None and at <= cutoff}
        confirmed, self._overdue = overdue & self._overdue, overdue
        for guild_id in confirmed:
            await self._purge(guild_id)

    async def _purge(self, guild_id: int) -> None:
        gone = False
        while not gone:
            async with self._bulk.write() as connection:
                gone = await servers.purge_some(connection, guild_id)
        self._cache.pop(guild_id, None)


def _announcement(topic: AnnouncementTopic, guild_id: int) -> Announcement:
    return Announcement(key_of(topic, guild_id), lane=guild_id, guild_id=guild_id)


async def _move_midnight(connection: Connection, server: Server, now: float) -> None:
    for day in await entries.open_days(connection, server.guild_id, now):
        await entries.reschedule(connection, server.guild_id, day, days.end_of(day, server.zone))
    await announcements.refresh_server(connection, server.guild_id, now)
