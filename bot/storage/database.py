"""Connections and transactions, and what their failures mean."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Self, TypeAlias

from sqlalchemy import Table, exc, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import Cause, StorageUnavailable
from bot.records import Clock
from bot.storage import journal, sqlite_file
from bot.storage.engines import Pool, make_pools, sqlite_path
from bot.storage.prepared import driver_of
from bot.storage.schema import meta
from bot.storage.upgrade import upgrade
from translation import later

Connection: TypeAlias = AsyncConnection


class Conflict(Exception):
    """Another writer changed the same rows first. The caller should read them again and retry."""


class ConnectionQueue:
    """Who is waiting for a connection, which shows when the database is asked for more than it can do."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._joined_at: dict[object, float] = {}  # the oldest first

    def __len__(self) -> int:
        return len(self._joined_at)

    @property
    def longest_wait(self) -> float:
        """The seconds for which the oldest has waited, or 0."""
        now = self._clock()
        return now - next(iter(self._joined_at.values()), now)

    @contextmanager
    def joined(self) -> Iterator[None]:
        ticket = object()
        self._joined_at[ticket] = self._clock()
        try:
            yield
        finally:
            del self._joined_at[ticket]


_OUTAGES = {
    Cause.NOT_SAVED: later(
        "I can't use my database just now, so nothing was changed. Your game is safe: try again in a moment."
    ),
    Cause.MAYBE_SAVED: later("I lost my database while saving that. Your game is safe."),
}
_IDLE_SECONDS = 0.5  # without a write, before SQLite's journal is emptied
_TRIAL_KEY = "health check"
_RETRYABLE_STATES = ("40001", "40P01")  # PostgreSQL's serialisation failure and deadlock
# Another writer can take a unique key, or delete a parent row. Any other broken constraint is a bug.
_RACE_STATES = ("23505", "23503")
_SQLITE_RACES = ("SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_FOREIGNKEY")
_BUGS = (
    *(exc.IntegrityError, exc.ProgrammingError, exc.DataError),
    *(sqlite3.IntegrityError, sqlite3.ProgrammingError, sqlite3.DataError),  # a `Prepared` statement's are not wrapped
)


class Database:
    def __init__(self, url: str) -> None:
        self.path = sqlite_path(url)
        self.queue = ConnectionQueue()
        self._pools = make_pools(url)
        self._writes = 0
        self._write_has_failed = False
        self._emptying: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator[Self]:
        """Creates or upgrades the database. Raises `SetupError` when it cannot be used."""
        await upgrade(url)
        database = cls(url)
        try:
            yield database
        finally:
            await database.close()

    async def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()
            await asyncio.wait([self._emptying])
        for pool in self._pools:
            await pool.close()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with _explained(Cause.NOT_SAVED, self.path):
            async with self._connect(self._pools.reader) as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """Opens a transaction, durable once the block ends. SQLite has a single writer: never wait or nest inside."""
        try:
            with _explained(Cause.NOT_SAVED, self.path):
                async with (
                    self._connect(self._pools.writer) as connection,
                    _on_sqlite(connection, self.path) if self.path else _on_postgres(connection),
                ):
                    yield connection
        except StorageUnavailable:
            self._write_has_failed = True
            raise
        self._empty_journal_when_idle()

    async def empty_journal(self) -> None:
        """Empties SQLite's journal, which still holds what was just deleted. Never call it inside `write`.

        If a reader such as a backup is in the way, this returns, and the journal is emptied once the reader has gone.
        """
        if self.path:
            with _explained(Cause.NOT_SAVED, self.path):
                async with self._connect(self._pools.writer):  # keeps our own writes out of the way
                    if not await asyncio.to_thread(journal.empty, self.path):
                        self._empty_journal_when_idle()

    async def problem(self) -> str | None:
        """Says why the database cannot be used, or returns None if it works."""
        if self.path and (problem := await asyncio.to_thread(sqlite_file.problem_with, self.path)):
            return problem
        try:
            async with self.read() as connection:
                await connection.execute(select(1))
            if self._write_has_failed:  # a full disk still answers reads
                async with self.write() as connection:
                    await connection.execute(meta.insert().values(key=_TRIAL_KEY, value=""))
                    await connection.execute(meta.delete().where(meta.c.key == _TRIAL_KEY))
                self._write_has_failed = False
        except StorageUnavailable as error:
            return f"the database is unavailable ({error.detail})"
        return None

    def _empty_journal_when_idle(self) -> None:
        self._writes += 1
        if self.path and (not self._emptying or self._emptying.done()):
            self._emptying = asyncio.create_task(self._keep_emptying(self.path))

    async def _keep_emptying(self, path: Path) -> None:
        while not journal.is_empty(path):
            writes = self._writes
            await asyncio.sleep(_IDLE_SECONDS)
            if writes == self._writes:
                await asyncio.to_thread(journal.empty, path)

    @asynccontextmanager
    async def _connect(self, pool: Pool) -> AsyncIterator[Connection]:
        with self.queue.joined():
            connection = await pool.take()
        try:
            yield connection
        finally:
            await pool.give_back(connection)


@asynccontextmanager
async def _on_sqlite(connection: Connection, path: Path) -> AsyncIterator[None]:
    """Makes the block a transaction. It asks the driver, since SQLAlchemy's own would cost more than a move's SQL."""
    driver = driver_of(connection)
    try:
        # Even if the transaction starts with a read: one that asked for the lock later could be refused it.
        await driver.execute_fetchall("BEGIN IMMEDIATE")
        if journal.is_empty(path):
            await journal.raise_number(connection)
        yield
        await driver.commit()
    except BaseException:
        if not connection.invalidated:
            await driver.rollback()  # the driver's thread does it in its turn, even if this wait is cancelled
        raise


@asynccontextmanager
async def _on_postgres(connection: Connection) -> AsyncIterator[None]:
    yield
    with _explained(Cause.MAYBE_SAVED, None):
        await connection.commit()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Returns an insert that takes `on_conflict_do_...` on either database."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _lost_a_race(cause: Exception) -> bool:
    return getattr(cause, "sqlstate", None) in _RACE_STATES or getattr(cause, "sqlite_errorname", None) in _SQLITE_RACES


@contextmanager
def _explained(outage: Cause, path: Path | None) -> Iterator[None]:
    """Turns a lost race into `Conflict` and an outage into `StorageUnavailable`. A bug passes through."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", None) or error
        if _lost_a_race(cause) or getattr(cause, "sqlstate", None) in _RETRYABLE_STATES:
            raise Conflict(str(cause)) from error
        if isinstance(error, _BUGS):
            raise
        if path:
            sqlite_file.note_if_damage(path, cause)
        from_driver = type(error).__module__.startswith(("asyncpg", "sqlite3"))
        if from_driver or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError):
            detail = " ".join(str(cause).split()) or type(cause).__name__
            raise StorageUnavailable(_OUTAGES[outage], detail, cause=outage) from error
        raise
