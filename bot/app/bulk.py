"""Database work whose size depends on data, done in small batches that leave room for moves."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from bot.app.load.pacer import Pacer
from bot.storage.database import Connection, Database

_REST_PER_SECOND_WORKED = 3
_LONGEST_REST_SECONDS = 0.1  # a batch that took longer was waiting for the database, not working


class BulkWork:
    """Runs one batch at a time for the whole process, in turn, and rests after each.

    So however many exports and erasures are under way, together they take a quarter of the event loop and of
    SQLite's one writer.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pacer = Pacer(_REST_PER_SECOND_WORKED, _LONGEST_REST_SECONDS)

    def read(self) -> AbstractAsyncContextManager[Connection]:
        """Opens one batch. Work on its rows inside the block, so that it counts towards the rest."""
        return self._batch(self._database.read())

    def write(self) -> AbstractAsyncContextManager[Connection]:
        """Opens one batch, as a transaction of its own."""
        return self._batch(self._database.write())

    @asynccontextmanager
    async def _batch(self, connecting: AbstractAsyncContextManager[Connection]) -> AsyncIterator[Connection]:
        async with self._pacer.paced(), connecting as connection:
            yield connection
