"""Each day's two sheets: dealt from the date and a secret, ahead of time, and kept."""

import hmac
import secrets
from typing import NamedTuple

from bot.app.analysis.pars import Pars
from bot.app.locks import Locks
from bot.contest import days
from bot.contest.days import Day
from bot.contest.results import AnyGame, Series
from bot.game.advice import Par
from bot.game.errors import Refusal
from bot.game.rules import Setup
from bot.records import Actor, Clock
from bot.solver.doodle.daily import find_daily_field
from bot.solver.par import find_daily_sheet
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import dailies, meta, pars
from bot.storage.database import Database

QUICK_SECONDS = 0.6  # while a player waits
AHEAD_SECONDS = 30.0
_FINDERS = {Series.MATCH: find_daily_sheet, Series.DOODLE: find_daily_field}
_TELLING_DIGITS, _DISGUISING_DIGITS = 12, 3


class DailySheet(NamedTuple):
    series: Series
    day: Day
    setup: Setup
    par: Par


class Secret(NamedTuple):
    """Makes values that cannot be worked out without the database."""

    key: str

    def seed(self, series: Series, day: Day) -> int:
        return int(self._hash(f"sheet:{series}:{day}"), 16)

    def erasure_token(self, user_id: int, series: Series, day: Day) -> str:
        return self._hash(f"erased:{user_id}:{series}:{day}")

    def _hash(self, text: str) -> str:
        return hmac.new(self.key.encode(), text.encode(), "sha256").hexdigest()


def title_of(series: Series, day: Day) -> str:
    return f"{'Doodle daily' if series is Series.DOODLE else 'Daily'} #{days.number_of(day)}"


class DailySheets:
    def __init__(self, database: Database, pool: SolverPool, par_book: Pars, clock: Clock) -> None:
        self._database, self._pool, self._pars, self._clock = database, pool, par_book, clock
        self._dealing = Locks()
        self._secret: Secret | None = None

    async def stored(self, series: AnyGame, day: Day) -> DailySheet | None:
        async with self._database.read() as connection:
            setup = await dailies.sheet(connection, series, day)
            par = setup and await pars.get(connection, setup, 1)
        return DailySheet(Series(str(series)), day, setup, par) if setup and par else None

    async def get(self, series: Series, day: Day, user_id: int) -> DailySheet:
        """Deals it now if nothing has yet: on a new install, or for a date from before it."""
        if sheet := await self.stored(series, day):
            return sheet
        async with self._dealing[hash((series, day))]:
            return await self.stored(series, day) or await self._deal(series, day, user_id, QUICK_SECONDS)

    async def prepare_ahead(self) -> None:
        """Every date that is live, and the next. Raises the pool's refusals."""
        live, today = days.live_days(self._clock()), days.day_at(self._clock())
        wanted = sorted(range(live.start, live.stop + 1), key=lambda day: abs(day - today - 0.25))
        sheets = [
            await self.stored(series, day) or await self._deal(series, day, None, AHEAD_SECONDS)
            for day in wanted
            for series in Series
        ]
        for sheet in sheets:
            await self._pars.improve(sheet.setup, AHEAD_SECONDS)

    async def refuse_if_live(self, _: Actor, chosen: Setup) -> None:
        async with self._database.read() as connection:
            live = await dailies.sheets_from(connection, days.live_days(self._clock()).start)
        if any(resembles(chosen.digits, setup.digits) for setup in live):
            raise Refusal("That is a daily sheet that is still being played. It opens for practice once it has ended.")

    async def secret(self) -> Secret:
        if not self._secret:
            async with self._database.write() as connection:
                key = await meta.set_once(connection, "daily_secret", secrets.token_hex(32))
            self._secret = Secret(key)
        return self._secret

    async def _deal(self, series: Series, day: Day, user_id: int | None, seconds: float) -> DailySheet:
        seed = (await self.secret()).seed(series, day)
        setup, par = await self._pool.run(user_id, _FINDERS[series], seed, days.weekday(day), seconds=seconds)
        async with self._database.write() as connection:
            if await dailies.add_sheet(connection, series, day, setup):
                await pars.put(connection, setup, 1, par)
        sheet = await self.stored(series, day)  # another's, if theirs came first
        assert sheet is not None
        return sheet


def resembles(chosen: bytes, sheet: bytes) -> bool:
    """Also with cells crossed out, digits added at the end, or a few changed."""
    live = [typed == dealt for typed, dealt in zip(chosen, sheet, strict=False) if typed]
    return live.count(True) >= _TELLING_DIGITS and live.count(False) <= _DISGUISING_DIGITS
