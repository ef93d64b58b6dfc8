"""Timed work on the tables. They are right without it: it stores what is final, and mends what a crash cut short."""

import logging

from bot.app.bulk import BulkWork
from bot.records import Clock
from bot.storage import contests, forms, meta, standings
from bot.storage.contests import Contest, Walk
from bot.storage.database import Database

log = logging.getLogger(__name__)

_CAUGHT_UP = "tables_caught_up"
_FORMS_AT_ONCE = 5
_FORMS_AT_ONCE_BEFORE_PLAY = 200


class Settler:
    def __init__(self, database: Database, bulk: BulkWork, clock: Clock) -> None:
        self._database = database
        self._bulk = bulk
        self._clock = clock

    async def settle_closed_days(self) -> None:
        """Stores the places of each day that has closed, and measures its form against its final par."""
        async with self._bulk.read() as connection:
            due = await contests.unsettled(connection, closed_by=self._clock())
        for contest in due:
            await self._follow_new_par(contest)
            await _settle(self._bulk, contest, store_places=True)

    async def catch_up(self) -> None:
        """Works out what the first release did not store: points for days not yet placed, and everyone's form.

        It runs once for each database, before anyone is served.
        """
        async with self._database.read() as connection:
            if await meta.get(connection, _CAUGHT_UP):
                return
            unsettled = await contests.unsettled(connection, closed_by=None)
        for contest in unsettled:
            await _settle(self._database, contest, store_places=False)
        if count := await self._work_out_forms():
            log.info("Worked out form from the stored results (members: %d)", count)
        async with self._database.write() as connection:
            await meta.put(connection, _CAUGHT_UP, "yes")

    async def _follow_new_par(self, contest: Contest) -> None:
        is_outdated = True
        while is_outdated:
            async with self._bulk.write() as connection:
                is_outdated = await forms.follow_new_par(connection, contest, _FORMS_AT_ONCE)

    async def _work_out_forms(self) -> int:
        known_pars: forms.KnownPars = {}
        last, count = (0, 0), 0
        while True:
            async with self._database.write() as connection:
                members = await forms.members_after(connection, last, _FORMS_AT_ONCE_BEFORE_PLAY)
                for user_id, guild_id in members:
                    await forms.refresh(connection, guild_id, user_id, known_pars)
            if not members:
                return count
            last = members[-1]
            count += len(members)


async def _settle(writer: BulkWork | Database, contest: Contest, *, store_places: bool) -> None:
    walk = Walk(contest)
    while True:
        async with writer.write() as connection:
            await contests.lock_server(connection, contest.guild_id)
            await standings.settle_some(connection, walk, store_places=store_places)
        if walk.next_user_id is None:
            return
