"""A player's own data: a copy of it, or its erasure."""

import asyncio
import json

from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.duels import Duels
from bot.app.games.store import until_settled
from bot.app.players import Players
from bot.contest import days
from bot.records import Clock
from bot.storage import dailies, personal
from bot.storage.database import Database


class Privacy:
    def __init__(self, database: Database, clock: Clock, players: Players, sheets: DailySheets, duels: Duels) -> None:
        self._database, self._clock, self._players, self._sheets, self._duels = database, clock, players, sheets, duels

    async def export(self, user_id: int) -> bytes:
        async with self._database.read() as connection:
            held = await personal.export(connection, user_id)
        for rows in held.values():
            for row in rows:
                # As text, since many JSON readers round numbers of this size.
                row.update({name: str(value) for name, value in row.items() if type(value) is int and value >> 53 > 0})
                row.update({name: days.iso(row[name]) for name in ("day", "last_chance") if row.get(name)})
        return (await asyncio.to_thread(json.dumps, held, ensure_ascii=False, indent=1)).encode(errors="replace")

    async def erase(self, user_id: int) -> None:
        await self._duels.withdraw_all(user_id)
        await until_settled(lambda: self._erase(user_id))
        self._players.forget(user_id)

    async def forget_erased_attempts(self) -> None:
        async with self._database.write() as connection:
            await dailies.forget_erased_before(connection, days.live_days(self._clock()).start)

    async def _erase(self, user_id: int) -> None:
        secret, first_live = await self._sheets.secret(), days.live_days(self._clock()).start
        async with self._database.write() as connection:
            for attempt in await dailies.attempts_by(connection, user_id, None):
                if attempt.day >= first_live:
                    token = secret.erasure_token(user_id, attempt.series, attempt.day)
                    await dailies.note_erased(connection, token, attempt.day)
            await personal.erase(connection, user_id)
