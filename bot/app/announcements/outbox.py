"""The queue of announcements: which are due, which sender has leased each, and when a failed one is tried again."""

import asyncio
import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.app.announcements.outcomes import ChannelClosed, DeliveryOutcome, Done, Failed, RefusedForNow
from bot.contest.announcements import Announcement, AnnouncementTopic, Shards
from bot.records import Clock
from bot.storage import announcements
from bot.storage.database import Connection, Database

LEASE_SECONDS = 20  # renewed while a try lasts, so this is the delay that a killed process causes
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 600
# Discord bans an address that it keeps refusing, so a refusal waits longer than a failure does.
FIRST_REFUSED_SECONDS, LONGEST_REFUSED_SECONDS = 60, 6 * 3600
_MOST_DOUBLINGS = 20  # far past the longest wait, and far from overflowing


class Outbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._holder = secrets.randbits(63)
        self.woken = asyncio.Event()

    def wake(self) -> None:
        """Tells this process's sender that a commit may have left something to send."""
        self.woken.set()

    async def due(self, shards: Shards, busy: Collection[int], most: int, fallbacks: Collection[str] = ()) -> list[str]:
        """Returns keys to send now, one for each lane that is not `busy`.

        The keys in `fallbacks` have another way to be sent. Those that are stranded are included, whatever their shard.
        """
        now = self._clock()
        async with self._database.read() as connection:
            by_lane = await announcements.due(connection, now, shards, busy, most)
            if fallbacks:
                by_lane |= await announcements.stranded_among(connection, fallbacks, now)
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
        """Extends the leases of tries that are still running."""
        async with self._database.write() as connection:
            await announcements.renew(connection, keys, self._holder, self._clock() + LEASE_SECONDS)

    async def give_back(self, keys: Collection[str]) -> None:
        """Ends the leases of tries that were cut short, so that the next process need not wait for them."""
        async with self._database.write() as connection:
            await announcements.renew(connection, keys, self._holder, until=0)

    async def retry_in(self, guild_id: int) -> None:
        """Retries what could not reach a server and checks its champion's role, after its permissions have changed."""
        async with self._database.read() as connection:
            if not await announcements.depends_on_permissions(connection, guild_id):
                return
        async with self._database.write() as connection:
            await announcements.requeue_for_permissions(connection, guild_id, self._clock())
        self.wake()

    async def check_roles(self, shards: Shards) -> None:
        """Checks every champion's role in these shards, whose permissions may have changed while the bot was away."""
        async with self._database.write() as connection:
            await announcements.requeue_crownings(connection, shards, self._clock())
        self.wake()

    async def refusals_in(self, guild_id: int) -> list[tuple[AnnouncementTopic, int]]:
        """Returns the topic and error code of each refusal that is waiting for another try."""
        async with self._database.read() as connection:
            return await announcements.refusals_in(connection, guild_id, self._clock())

    async def recover_from_wrong_clock(self) -> None:
        """Makes due whatever was postponed while the clock was ahead."""
        async with self._database.read() as connection:
            if not await announcements.has_postponed_too_far(connection, self._clock()):
                return
        async with self._database.write() as connection:
            await announcements.requeue_postponed_too_far(connection, self._clock())
        self.wake()

    async def refresh_server(self, connection: Connection, guild_id: int, in_seconds: float = 0) -> None:
        """Queues a server's cards and its champion's role again, in the transaction that corrects its results."""
        await announcements.refresh_server(connection, guild_id, self._clock() + in_seconds)

    async def drop_expired(self) -> None:
        async with self._database.write() as connection:
            await announcements.drop_expired(connection, self._clock())

    async def _record(self, connection: Connection, announcement: Announcement, outcome: DeliveryOutcome) -> None:
        """Ends a lease, and stores when the announcement is next due, if ever."""
        if isinstance(outcome, Done):
            await self._record_arrival(connection, announcement, outcome)
            return
        after = replace(announcement, tries=announcement.tries + 1, stranded=not isinstance(outcome, Failed))
        if isinstance(outcome, Failed) and after.tried_at is None:
            after = replace(after, tried_at=announcement.leased_at)
        retry_at, code = None, None
        if isinstance(outcome, RefusedForNow):
            retry_at, code = self._clock() + refusal_delay(after.tries), outcome.code
        elif isinstance(outcome, Failed | ChannelClosed):
            retry_at = self._clock() + retry_delay(after.tries)
        await announcements.release(connection, after, self._holder, retry_at, code)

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


def refusal_delay(tries: int) -> float:
    """Returns the seconds to wait after that many refusals in a row."""
    return min(FIRST_REFUSED_SECONDS * 4.0 ** min(tries - 1, _MOST_DOUBLINGS), LONGEST_REFUSED_SECONDS)
