"""Decides which servers have just invited the bot, and queues one hello for each."""

from collections.abc import Collection, Mapping

from bot.app.announcements.outbox import Outbox
from bot.contest.announcements import KEPT_SECONDS, Announcement, AnnouncementTopic, key_of
from bot.records import Clock
from bot.storage import announcements, meta, servers
from bot.storage.database import Database

_SETTING_UP_SECONDS = 7 * 86400  # a new host may invite the bot this long before they first get it running
_SINCE = "greets_since"


class Greetings:
    def __init__(self, database: Database, clock: Clock, outbox: Outbox) -> None:
        self._database = database
        self._clock = clock
        self._outbox = outbox
        self._since = float("inf")

    async def start(self) -> None:
        """Stores, once, the time before which a server counts as having had the bot already.

        Call it before anything else writes to the database: that is how it tells a new install from an upgrade.
        """
        async with self._database.read() as connection:
            since, is_new = await meta.get(connection, _SINCE), await meta.is_empty(connection)
        if since is None:
            moment = self._clock() - (_SETTING_UP_SECONDS if is_new else 0)
            async with self._database.write() as connection:
                since = await meta.set_once(connection, _SINCE, str(moment))
        self._since = float(since)

    async def greet(self, guild_ids: Collection[int]) -> None:
        """Queues a hello for each of the servers that is not known yet."""
        now = self._clock()
        async with self._database.write() as connection:
            for guild_id in guild_ids:
                if await servers.add(connection, guild_id):
                    key = key_of(AnnouncementTopic.HELLO, guild_id)
                    hello = Announcement(key, lane=guild_id, guild_id=guild_id, expires_at=now + KEPT_SECONDS)
                    await announcements.queue(connection, hello, now)
        self._outbox.wake()

    async def catch_up(self, joined_at: Mapping[int, float]) -> None:
        """Greets the servers that invited the bot while it was not connected."""
        async with self._database.read() as connection:
            known = await servers.removal_times(connection)
        if missed := [guild_id for guild_id, at in joined_at.items() if at > self._since and guild_id not in known]:
            await self.greet(missed)
