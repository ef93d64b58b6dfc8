"""Timed work on the tables: it stores what is final, follows a new best possible, and gives old results their stars."""

import logging

from bot.app.bulk import BulkWork
from bot.app.competition.daily_sheets import DailySheets
from bot.contest import days
from bot.contest.days import Day
from bot.contest.form import form_game
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games
from bot.records import Clock
from bot.storage import contests, dailies, forms, meta, servers, standings
from bot.storage.contests import Contest, EntryReader
from bot.storage.dailies import Targets
from bot.storage.database import Database

log = logging.getLogger(__name__)

_OLD_RESULTS = "old_results"  # in `meta`: how far the work on results from before there were stars has come
_NEED_STARS, _DONE = "need stars", "done"
_FORMS_AT_ONCE = 5


class Settler:
    def __init__(self, database: Database, bulk: BulkWork, sheets: DailySheets, clock: Clock) -> None:
        self._database = database
        self._bulk = bulk
        self._sheets = sheets
        self._clock = clock
        self._followed: dict[tuple[GameType, Day], Targets | None] = {}  # as `follow_new_bests` last saw them

    async def settle_closed_days(self) -> None:
        """Stores the places of each day that has closed, measured against its best possible as it is now."""
        async with self._bulk.read() as connection:
            due = await contests.unsettled(connection, closed_by=self._clock())
        for contest in due:
            await self._recount(contest)
            await self._store_places(contest)

    async def follow_new_bests(self) -> None:
        """Measures an open day's results again when its best possible has fallen."""
        live = [(game, day) for game in daily_games() for day in days.live_days(self._clock())]
        async with self._bulk.read() as connection:
            targets = {daily: await dailies.targets(connection, *daily) for daily in live}
            changed = {daily for daily in live if targets[daily] != self._followed.get(daily)}
            unsettled = await contests.unsettled(connection, closed_by=None) if changed else []
        for contest in unsettled:
            if (contest.game, contest.day) in changed:
                await self._recount(contest)
        self._followed = targets

    async def reopen_unfinished_weeks(self) -> None:
        """Takes back the titles that the migration to stars, which has no clock, gave for weeks that had not ended.

        It runs once for each database, before anyone is served.
        """
        async with self._database.read() as connection:
            if await meta.get(connection, _OLD_RESULTS):
                return
        now = self._clock()
        async with self._database.write() as connection:
            for guild_id, monday in await standings.old_weeks_from(connection, days.live_days(now).start - 6):
                if days.day_at(now, (await servers.get(connection, guild_id)).zone) < monday + 7:
                    await standings.drop_old_champions(connection, guild_id, monday)
            await meta.put(connection, _OLD_RESULTS, _NEED_STARS if await dailies.in_old_order(connection) else _DONE)

    async def count_old_stars(self) -> None:
        """Works out stars and form for results from before there were stars, the latest first. It is needed once."""
        async with self._bulk.read() as connection:
            if await meta.get(connection, _OLD_RESULTS) != _NEED_STARS:
                return
            played = await dailies.in_old_order(connection)
            servers_by_day = await contests.servers_by_day(connection)
        for game, day in played:
            await self._sheets.prepare_goals(game, day)
            for guild_id in servers_by_day.get((game, day), ()):
                await self._recount(Contest(guild_id, game, day), with_form=False)
        await self._work_out_forms()
        async with self._bulk.write() as connection:
            await meta.put(connection, _OLD_RESULTS, _DONE)
        log.info("Worked out the stars of earlier results (dailies: %d)", len(played))

    async def _recount(self, contest: Contest, *, with_form: bool = True) -> None:
        """Corrects a contest's stars and totals, and its players' form, a batch at a time."""
        with_form = with_form and contest.game is form_game()
        count = _FORMS_AT_ONCE if with_form else standings.PLAYERS_AT_ONCE
        while True:
            async with self._bulk.write() as connection:
                await contests.lock_server(connection, contest.guild_id)
                user_ids = await standings.recount_some(connection, contest, count)
                for user_id in user_ids if with_form else ():
                    await forms.refresh(connection, contest.guild_id, user_id)
            if len(user_ids) < count:
                return

    async def _store_places(self, contest: Contest) -> None:
        reader = EntryReader(contest)
        while True:
            async with self._bulk.write() as connection:
                await contests.lock_server(connection, contest.guild_id)
                await standings.settle_some(connection, reader)
            if reader.next_user_id is None:
                return

    async def _work_out_forms(self) -> None:
        last = (0, 0)
        while True:
            async with self._bulk.write() as connection:
                members = await forms.members_after(connection, last, _FORMS_AT_ONCE)
                for user_id, guild_id in members:
                    await forms.refresh(connection, guild_id, user_id)
            if not members:
                return
            last = members[-1]
