"""Erases a player's data, so that no stop, restore or late press leaves any of it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.app.announcements.outbox import Outbox
from bot.app.bulk import BulkWork
from bot.app.competition.champions import give_up_roles
from bot.app.competition.duels import Duels
from bot.app.games.store import until_settled
from bot.app.load.gate import Gate
from bot.app.players import Players
from bot.app.schedule import run_logged
from bot.contest import days
from bot.errors import StorageUnavailable
from bot.records import Clock
from bot.storage import entries, erasures, personal
from bot.storage.database import Database
from bot.storage.erasures import ErasureList
from translation import later

_MOST_BYTES_COMPACTED_IN_PLAY = 16 * 2**20  # moves wait meanwhile, so a larger file is left for a start or a stop


class Eraser:
    def __init__(
        self,
        database: Database,
        bulk: BulkWork,
        clock: Clock,
        *,
        gate: Gate,
        players: Players,
        duels: Duels,
        outbox: Outbox,
    ) -> None:
        self._database = database
        self._bulk = bulk
        self._clock = clock
        self._gate = gate
        self._players = players
        self._duels = duels
        self._outbox = outbox
        self._list = ErasureList([], "")  # until `running` knows its name

    @asynccontextmanager
    async def running(self, data_folder: Path) -> AsyncIterator[None]:
        """Finishes every erasure before the block, so that nothing played inside it is taken for older data."""
        # The data folder serves PostgreSQL, and a backup that is restored into another folder.
        folders = [data_folder, *([self._database.path.parent] if self._database.path else [])]
        async with self._database.write() as connection:
            self._list = ErasureList((folder / "backups" for folder in folders), await erasures.prepare(connection))
        await run_logged(partial(self.catch_up, self._database))  # without rests, since nobody is playing yet
        await run_logged(self._compact)
        yield
        await run_logged(self._compact)

    async def erase(self, user_id: int) -> None:
        """Stores the request, and carries it out. If that is cut short, `catch_up` does the rest."""
        with self._gate.erasing(user_id):
            await until_settled(partial(self._request, user_id))
            try:
                await self._update_list()
                await self._carry_out(user_id, self._bulk)
            except StorageUnavailable as error:
                message = later("I lost my database part of the way through. I'll finish erasing once it is back.")
                raise StorageUnavailable(message, error.detail) from error

    async def catch_up(self, writer: Database | None = None) -> None:
        """Carries out the erasures that were cut short, or that a restore has undone."""
        await self._update_list()
        async with self._database.read() as connection:
            pending = await erasures.pending(connection)
        for user_id in pending:
            if not self._gate.is_erasing(user_id):
                with self._gate.erasing(user_id):
                    await run_logged(partial(self._carry_out, user_id, writer or self._bulk))
        if (path := self._database.path) and path.stat().st_size <= _MOST_BYTES_COMPACTED_IN_PLAY:
            await self._compact()

    async def forget_attempts(self) -> None:
        """Deletes the hashes of erased attempts at dailies that have ended everywhere."""
        async with self._database.write() as connection:
            await erasures.drop_kept_attempts(connection, before=days.live_days(self._clock()).start)

    async def _request(self, user_id: int) -> None:
        async with self._database.write() as connection:
            await erasures.request(connection, user_id)

    async def _update_list(self) -> None:
        """Gives the list and the database each the marks that only the other has."""
        listed = await asyncio.to_thread(self._list.read)
        async with self._database.read() as connection:
            stored = await erasures.marks(connection)
        if lost := listed - stored:
            async with self._database.write() as connection:
                await erasures.request_again(connection, lost)
        await asyncio.to_thread(self._list.add, listed | stored)

    async def _carry_out(self, user_id: int, writer: Database | BulkWork) -> None:
        """Erases a player's past games a batch at a time, and then all the rest at once."""
        await self._gate.wait_for_player(user_id)
        await self._duels.withdraw_all(user_id)
        while await until_settled(partial(self._erase_some, user_id, writer)):
            pass
        await until_settled(partial(self._erase_rest, user_id))
        self._players.forget(user_id)
        self._outbox.wake()
        await self._database.empty_journal()

    async def _erase_some(self, user_id: int, writer: Database | BulkWork) -> bool:
        async with writer.write() as connection:
            is_pending = await erasures.lock_pending(connection, user_id)
            return is_pending and await personal.erase_some(connection, user_id, self._clock())

    async def _erase_rest(self, user_id: int) -> None:
        now = self._clock()
        async with self._database.write() as connection:
            if not await erasures.lock_pending(connection, user_id):
                return
            for guild_id in await entries.give_up_open_places(connection, user_id, now):
                await self._outbox.refresh_server(connection, guild_id)  # today's card names them
            await erasures.keep_attempts(connection, user_id, days.live_days(now).start)
            await give_up_roles(connection, user_id, now)
            await erasures.keep_exclusions(connection, user_id)
            await personal.erase(connection, user_id)
            await erasures.finish(connection, user_id)

    async def _compact(self) -> None:
        """Rewrites a SQLite file after an erasure, and once after a release that did not overwrite what it deleted.

        Even with `secure_delete`, a row that SQLite once moved between pages can leave a copy behind.
        """
        if self._database.path is None:
            return
        async with self._database.read() as connection:
            count = await erasures.due_for_compacting(connection)
            if count is None:
                return
            await erasures.compact(connection)
        async with self._database.write() as connection:
            await erasures.note_compacted(connection, count)
        await self._database.empty_journal()
