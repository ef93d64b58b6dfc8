"""A player's own data: a copy of it, or its erasure."""

import asyncio
import json

from bot.app.announcements.outbox import Outbox
from bot.app.bulk import BulkWork
from bot.app.competition.champions import give_up_roles
from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.duels import Duels
from bot.app.downloads import MOST_BYTES, Download, DownloadWriter
from bot.app.games.store import until_settled
from bot.app.locks import Locks
from bot.app.players import Players
from bot.contest import days
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.records import Clock
from bot.storage import dailies, entries, personal
from bot.storage.batches import Values
from bot.storage.database import Database
from translation import later

_MOST_PLAIN_BYTES = 2 * 2**20  # a longer export is sent compressed
_EXPORTS_AT_ONCE = 3  # each may hold MOST_BYTES; the rest wait
_LARGEST_EXACT = 2**53  # many JSON readers round a larger number


class Privacy:
    def __init__(
        self,
        database: Database,
        bulk: BulkWork,
        clock: Clock,
        players: Players,
        sheets: DailySheets,
        duels: Duels,
        outbox: Outbox,
    ) -> None:
        self._database = database
        self._bulk = bulk
        self._clock = clock
        self._players = players
        self._sheets = sheets
        self._duels = duels
        self._outbox = outbox
        self._exporting = Locks()
        self._room_to_export = asyncio.Semaphore(_EXPORTS_AT_ONCE)

    async def export(self, user_id: int, most_bytes: int = MOST_BYTES) -> Download:
        """Returns all that is held on a player, as JSON with a list of rows for each table."""
        exporting = self._exporting[user_id]
        if exporting.locked():
            raise Refusal(later("I'm still working on your last export."))
        most_bytes = min(most_bytes, MOST_BYTES)
        async with exporting, self._room_to_export:
            file = DownloadWriter("mydata.json")
            for number, name in enumerate(personal.EXPORTED_TABLES):
                file.write(f'{"," if number else "{"}\n "{name}": [')
                await self._write_rows(file, name, user_id, most_bytes)
                file.write("\n ]")
            file.write("\n}\n")
            download = file.finish(min(most_bytes, _MOST_PLAIN_BYTES))
        _require_sendable(len(download.data), most_bytes)
        return download

    async def erase(self, user_id: int) -> None:
        """Erases a player's past games a batch at a time, and then all the rest at once."""
        await self._duels.withdraw_all(user_id)
        has_begun = False
        try:
            while await until_settled(lambda: self._erase_some(user_id)):
                has_begun = True
            await until_settled(lambda: self._erase_rest(user_id))
        except StorageUnavailable as error:
            if not has_begun:
                raise
            message = later("I lost my database part of the way through. Erase again in a moment to finish.")
            raise StorageUnavailable(message, error.detail) from error
        self._players.forget(user_id)
        self._outbox.wake()

    async def forget_erased_attempts(self) -> None:
        async with self._database.write() as connection:
            await dailies.forget_erased_before(connection, days.live_days(self._clock()).start)

    async def _write_rows(self, file: DownloadWriter, table: str, user_id: int, most_bytes: int) -> None:
        last = None
        while True:
            async with self._bulk.read() as connection:
                rows = await personal.export_some(connection, table, user_id, last)
                if not rows:
                    return
                file.write(",\n  " if last else "\n  ")
                file.write(",\n  ".join(json.dumps(_readable(row), ensure_ascii=False) for row in rows))
            _require_sendable(file.compressed_bytes, most_bytes)
            last = rows[-1]

    async def _erase_some(self, user_id: int) -> bool:
        async with self._bulk.write() as connection:
            return await personal.erase_some(connection, user_id, self._clock())

    async def _erase_rest(self, user_id: int) -> None:
        secret, now = await self._sheets.secret(), self._clock()
        async with self._database.write() as connection:
            for guild_id in await entries.give_up_open_places(connection, user_id, now):
                await self._outbox.refresh_server(connection, guild_id)  # today's card names them
            for attempt in await dailies.attempts_by(connection, user_id, None):
                if attempt.day >= days.live_days(now).start:
                    token = secret.erasure_token(user_id, attempt.game_type, attempt.day)
                    await dailies.note_erased(connection, token, attempt.day)
            await give_up_roles(connection, user_id, now)
            await personal.erase(connection, user_id)


def _require_sendable(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise Refusal(later("Your data is more than I can send. Ask the bot's host for it."))


def _readable(row: Values) -> Values:
    """Returns what a player may see of a row, with its days as dates, and its ids as text."""
    readable = {name: value for name, value in row.items() if name not in personal.UNEXPORTED_COLUMNS}
    for name, value in readable.items():
        if isinstance(value, int) and value >= _LARGEST_EXACT:
            readable[name] = str(value)
        elif value and (name.endswith("day") or name == "last_chance"):
            readable[name] = days.iso(value)
    return readable
