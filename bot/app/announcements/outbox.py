"""Which announcements are due, who holds them, and when a failed one is tried again."""

import asyncio
import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.app.announcements.outcomes import ChannelClosed, DeliveryOutcome, Done, Failed
from bot.app.events import GameChanged
from bot.contest.announcements import Announcement, Shards
from bot.records import Clock
from bot.storage import announcements
from bot.storage.database import Connection, Database

LEASE_SECONDS = 20  # renewed while a try lasts, so this is the delay that a killed process causes
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 600
_MOST_DOUBLINGS = 20  # far past the longest wait, and far from overflowing


class Outbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._holder = secrets.randbits(63)
        self.woken = asyncio.Event()

    def wake(self) -> None:
        """Tells this process's sender that a commit may have left something to send."""
        self.woken.set()

    def wake_after(self, change: GameChanged) -> None:
        """Wakes the sender when a daily or a duel has been opened or has ended. A move on the way owes nothing."""
        if change.record.contested and (change.record.ended or change.turn is None):
            self.wake()

    async def due(self, shards: Shards, busy: Collection[int], most: int, offered: Collection[str] = ()) -> list[str]:
        """Returns keys to send now, one for each lane that is not `busy`. An offered key may be of any shard."""
        now = self._clock()
        async with self._database.read() as connection:
            by_lane = await announcements.due(connection, now, shards, busy, most)
            if offered:
                by_lane |= await announcements.stranded_among(connection, offered, now)
        return [key for lane, key in by_lane.items() if lane not in busy]

    async def exchange(
        self, ended: Sequence[tuple[Announcement, DeliveryOutcome]], keys: Sequence[str]
    ) -> list[Announcement]:
        """Records how tries ended and leases more announcements, in one commit. Returns those that were leased."""
        now = self._clock()
        async with self._database.write() as connection:
            for announcement, outcome in ended:
                await self._record(connection, announcement, outcome)
            leased = await announcements.lease(connection, keys, self._holder, now, now + LEASE_SECONDS) if keys else []
        return sorted(leased, key=lambda announcement: keys.index(announcement.key))

    async def renew(self, keys: Collection[str]) -> None:
        async with self._database.write() as connection:
            await announcements.renew(connection, keys, self._holder, self._clock() + LEASE_SECONDS)

    async def give_back(self, keys: Collection[str]) -> None:
        """Ends the leases of tries that were cut short, so that the next process need not wait for them."""
        async with self._database.write() as connection:
            await announcements.renew(connection, keys, self._holder, until=0)

    async def retry_in(self, guild_id: int) -> None:
        """Makes due what could not reach a server, after its channels or permissions have changed."""
        async with self._database.read() as connection:
            if not await announcements.has_stranded(connection, guild_id):
                return
        async with self._database.write() as connection:
            await announcements.retry_stranded(connection, guild_id, self._clock())
        self.wake()

    async def refresh_server(self, connection: Connection, guild_id: int, in_seconds: float = 0) -> None:
        """Owes a server's cards and its champion's role anew, in the transaction that corrects its results."""
        await announcements.refresh_server(connection, guild_id, self._clock() + in_seconds)

    async def drop_expired(self) -> None:
        async with self._database.write() as connection:
            await announcements.drop_expired(connection, self._clock())

    async def _record(self, connection: Connection, announcement: Announcement, outcome: DeliveryOutcome) -> None:
        if isinstance(outcome, Done):
            await self._record_arrival(connection, announcement, outcome)
            return
        after = replace(announcement, tries=announcement.tries + 1, stranded=not isinstance(outcome, Failed))
        if isinstance(outcome, Failed) and after.tried_at is None:
            after = replace(after, tried_at=announcement.leased_at)
        retry_at = self._clock() + retry_delay(after.tries) if isinstance(outcome, Failed | ChannelClosed) else None
        await announcements.release(connection, after, self._holder, retry_at)

    async def _record_arrival(self, connection: Connection, announcement: Announcement, done: Done) -> None:
        is_over = done.next_at is None and done.posted is None
        if not (is_over and await announcements.forget(connection, announcement, self._holder)):
            after = replace(announcement, posted=done.posted, tries=0, tried_at=None, stranded=False)
            await announcements.release(connection, after, self._holder, done.next_at)
        if done.save:
            await done.save(connection)


def retry_delay(tries: int) -> float:
    """Returns the seconds to wait after that many failures in a row."""
    doublings = min(tries - 1, _MOST_DOUBLINGS)
    return min(FIRST_RETRY_SECONDS * 2.0**doublings, LONGEST_RETRY_SECONDS)
