"""Each day's sheets: dealt from the date and a secret, ahead of time, and kept."""

import asyncio
from typing import NamedTuple

from bot.app.analysis.pars import Pars
from bot.app.locks import Locks
from bot.contest import days
from bot.contest.days import Day
from bot.game.advice import Par
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.registry import daily_games
from bot.game.rules import Setup
from bot.game.stars import Goals
from bot.records import Actor, Clock
from bot.solver.goals import find_best, find_goals
from bot.solver.interface import find_daily, find_par
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import dailies, goals, meta, pars
from bot.storage.database import Database
from translation import later

QUICK_SECONDS = 0.6  # while a player waits
AHEAD_SECONDS = 30.0
_OLD_SHEET_SECONDS = 2.0
# A board counts as a copy of a sheet if this many digits are the same, and no more than this many differ.
_FEWEST_SAME, _MOST_DIFFERENT = 12, 3


class DailySheet(NamedTuple):
    game: GameType
    day: Day
    setup: Setup
    par: Par  # what reviews compare with
    goals: Goals
    old_order: bool = False  # it was opened before there were stars, so its places are not by the number


class DailySheets:
    def __init__(self, database: Database, pool: SolverPool, known_pars: Pars, clock: Clock) -> None:
        self._database = database
        self._pool = pool
        self._pars = known_pars
        self._clock = clock
        self._dealing = Locks()
        self._searched: set[Setup] = set()  # a second search of the same length would find no more

    async def stored(self, game: GameType, day: Day) -> DailySheet | None:
        """Returns a sheet that has been dealt. One from before there were stars gets its goals now, if it has none."""
        async with self._database.read() as connection:
            setup = await dailies.sheet(connection, game, day)
            par = setup and await pars.get(connection, setup, 1)
            if not (setup and par):
                return None
            known = await dailies.targets(connection, game, day) and await goals.get(connection, setup)
            old_order = await dailies.has_old_order(connection, game, day)
        if not known:
            async with self._dealing[setup]:
                # Not in the pool, which may refuse or be busy for long: this takes a moment, and is needed once.
                known = await self._goals(setup) or await asyncio.to_thread(find_goals, setup, par, 0)
                known = await self._keep_goals(game, day, setup, known)
        return DailySheet(game, day, setup, par, known, old_order)

    async def get(self, game: GameType, day: Day, user_id: int) -> DailySheet:
        """Returns a sheet, and deals it if nothing has yet: on a new install, or for a date from before it."""
        if sheet := await self.stored(game, day):
            return sheet
        async with self._dealing[game, day]:
            return await self.stored(game, day) or await self._deal(game, day, user_id, QUICK_SECONDS)

    async def prepare_ahead(self) -> None:
        """Deals the sheets of the live dates and the next, and improves their solutions. Raises the pool's refusals."""
        live, today = days.live_days(self._clock()), days.day_at(self._clock())
        wanted = sorted(range(live.start, live.stop + 1), key=lambda day: (abs(day - today), day < today))
        sheets = [
            await self.stored(game, day) or await self._deal(game, day, None, AHEAD_SECONDS)
            for day in wanted
            for game in daily_games()
        ]
        for sheet in sheets:
            if not sheet.goals.best.proved and sheet.setup not in self._searched:
                best = await self._pool.run(None, find_best, sheet.setup, sheet.par, seconds=AHEAD_SECONDS)
                self._searched.add(sheet.setup)
                await self._keep_goals(sheet.game, sheet.day, sheet.setup, sheet.goals._replace(best=best))
            await self._pars.improve(sheet.setup, AHEAD_SECONDS)
        self._searched &= {sheet.setup for sheet in sheets}

    async def prepare_goals(self, game: GameType, day: Day) -> None:
        """Works out the goals of a sheet from before there were stars. Raises the pool's refusals."""
        async with self._database.read() as connection:
            setup = await dailies.sheet(connection, game, day)
        if setup is None:
            return
        known = await self._goals(setup)
        if not (known and known.best.proved):
            par = await self._pars.known(setup, 1)
            par = par or await self._pool.run(None, find_par, setup, 1, seconds=_OLD_SHEET_SECONDS)
            known = await self._pool.run(None, find_goals, setup, par, seconds=_OLD_SHEET_SECONDS) if par else known
        if known:
            await self._keep_goals(game, day, setup, known)

    async def refuse_if_live(self, actor: Actor, chosen: Setup) -> None:
        """Refuses a chosen board that copies a daily that has not ended everywhere."""
        if actor.is_local:
            return
        async with self._database.read() as connection:
            live = await dailies.sheets_from(connection, days.live_days(self._clock()).start)
        if any(resembles(chosen.digits, setup.digits) for setup in live):
            raise Refusal(later("That daily is still being played. It opens for practice once it has ended."))

    async def seed(self, game: GameType, day: Day) -> int:
        """Returns a daily's seed, which cannot be worked out without the database."""
        async with self._database.write() as connection:
            secret = await meta.secret(connection)
        return int(meta.keyed_hash(secret, f"sheet:{game.key}:{day}"), 16)

    async def _deal(self, game: GameType, day: Day, user_id: int | None, seconds: float) -> DailySheet:
        seed = await self.seed(game, day)
        setup, par = await self._pool.run(user_id, find_daily, game.key, seed, days.weekday(day), seconds=seconds)
        async with self._database.write() as connection:
            if await dailies.add_sheet(connection, game, day, setup):
                await pars.put(connection, setup, 1, par)
            kept = await dailies.sheet(connection, game, day)  # another's, if theirs came first
            assert kept is not None
            known = await pars.get(connection, kept, 1)
        # A sheet is stored with its par, so only damage leaves it without one.
        known = known or await self._pool.run(user_id, find_par, kept, 1, seconds=seconds)
        if not known:
            raise Refusal(later("That daily is being repaired. Try again in a few minutes."))
        found = await self._pool.run(user_id, find_goals, kept, known, seconds=seconds / 2)
        async with self._database.write() as connection:
            par, found = await pars.keep_better(connection, kept, 1, known), await goals.keep(connection, kept, found)
            return DailySheet(game, day, kept, par, found, await dailies.has_old_order(connection, game, day))

    async def _goals(self, setup: Setup) -> Goals | None:
        async with self._database.read() as connection:
            return await goals.get(connection, setup)

    async def _keep_goals(self, game: GameType, day: Day, setup: Setup, found: Goals) -> Goals:
        async with self._database.write() as connection:
            await dailies.link_goals(connection, game, day, setup)
            return await goals.keep(connection, setup, found)


def resembles(chosen: bytes, sheet: bytes) -> bool:
    """Says whether a board is the sheet, perhaps with cells crossed out, digits added or a few changed."""
    live = [typed == dealt for typed, dealt in zip(chosen, sheet, strict=False) if typed]
    return live.count(True) >= _FEWEST_SAME and live.count(False) <= _MOST_DIFFERENT
