"""A player's own data: a copy of it, or its erasure."""

import asyncio
import json

from bot.app.bulk import BulkWork
from bot.app.downloads import MOST_BYTES, Download, DownloadWriter
from bot.app.erasure import Eraser
from bot.app.locks import Locks
from bot.contest import days
from bot.game.errors import Refusal
from bot.storage import personal
from bot.storage.rows import Values
from translation import later

_MOST_PLAIN_BYTES = 2 * 2**20  # a longer export is sent compressed
_EXPORTS_AT_ONCE = 3  # each may hold MOST_BYTES; the rest wait
_LARGEST_EXACT = 2**53  # many JSON readers round a larger number


class Privacy:
    def __init__(self, bulk: BulkWork, eraser: Eraser) -> None:
        self._bulk = bulk
        self._eraser = eraser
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
        await self._eraser.erase(user_id)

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
