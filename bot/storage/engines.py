"""Makes engines and connection pools from a `DATABASE_URL`: all that differs between the databases in connecting."""

import asyncio
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from sqlalchemy import URL, NullPool, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.config.database_url import SQLITE
from bot.storage.postgres_options import asyncpg_arguments

BUSY_SECONDS = 2  # for a lock that another program holds
WAIT_SECONDS = 8  # for a free connection, or an answer
PATIENT_SECONDS = 60  # for the lock of another process that is migrating a file
_SQLITE_READERS = 3
_POSTGRES_CONNECTIONS = 8  # two processes fit the smallest hosted plans' limit of 20

# A pooler in transaction mode lends each transaction another session, so no prepared statement may have a name.
_NO_SESSION_STATE = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


class Pool(Protocol):
    async def take(self) -> AsyncConnection: ...

    async def give_back(self, connection: AsyncConnection) -> None: ...

    async def close(self) -> None: ...


class Pools(NamedTuple):
    reader: Pool  # each statement on its own
    writer: Pool  # for transactions, which on SQLite `Database` begins and ends itself


class _SqlitePool:
    """Lends at most `count` connections, first come first served. They hold no state between uses.

    They stay checked out of SQLAlchemy, whose own pool costs more to use than a move's query.
    """

    def __init__(self, engine: AsyncEngine, count: int) -> None:
        self._engine = engine
        self._free = asyncio.Semaphore(count)
        self._idle: list[AsyncConnection] = []
        self._is_closed = False

    async def take(self) -> AsyncConnection:
        """Raises `TimeoutError` if none comes free in time."""
        async with asyncio.timeout(WAIT_SECONDS if self._free.locked() else None):
            await self._free.acquire()
        try:
            return self._idle.pop() if self._idle else await self._engine.connect()
        except BaseException:
            self._free.release()
            raise

    async def give_back(self, connection: AsyncConnection) -> None:
        self._free.release()
        if connection.invalidated or self._is_closed:
            await asyncio.shield(connection.close())
        else:
            self._idle.append(connection)

    async def close(self) -> None:
        """Closes those that are idle, and the others as they come back."""
        self._is_closed = True
        while self._idle:
            await self._idle.pop().close()


class _PostgresPool:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def take(self) -> AsyncConnection:
        return await self._engine.connect()

    async def give_back(self, connection: AsyncConnection) -> None:
        await asyncio.shield(connection.close())

    async def close(self) -> None:
        await self._engine.dispose()


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(SQLITE)) if url.startswith(SQLITE) else None


def place_of(url: str) -> str:
    """Says where the data is, in words that hold no password."""
    if path := sqlite_path(url):
        return str(path)
    parts = urlsplit(url)
    return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"


def make_pools(url: str) -> Pools:
    if path := sqlite_path(url):
        options = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True, "poolclass": NullPool}
        reader, writer = _sqlite_engine(path, BUSY_SECONDS, **options), _sqlite_engine(path, BUSY_SECONDS, **options)
        event.listen(writer.sync_engine, "connect", _make_writes_safe)
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        return Pools(_SqlitePool(reader, _SQLITE_READERS), _SqlitePool(writer, 1))
    pool = {"pool_size": _POSTGRES_CONNECTIONS, "max_overflow": 0, "pool_timeout": WAIT_SECONDS, "pool_pre_ping": True}
    writer = _postgres_engine(url, WAIT_SECONDS, **pool)
    return Pools(_PostgresPool(writer.execution_options(isolation_level="AUTOCOMMIT")), _PostgresPool(writer))


def maintenance_engine(url: str) -> AsyncEngine:
    """Makes an engine for work on the whole database: no time limit on statements, and SQLite's foreign keys off.

    With them on, rebuilding a table would cascade and empty its children.
    """
    if path := sqlite_path(url):
        return _sqlite_engine(path, PATIENT_SECONDS, poolclass=NullPool)
    return _postgres_engine(url, None, poolclass=NullPool)


def _postgres_engine(url: str, statement_seconds: float | None, **options: Any) -> AsyncEngine:
    arguments = {**asyncpg_arguments(url, WAIT_SECONDS), **_NO_SESSION_STATE, "command_timeout": statement_seconds}
    return create_async_engine("postgresql+asyncpg://", connect_args=arguments, hide_parameters=True, **options)


def _sqlite_engine(path: Path, busy_seconds: float, **options: Any) -> AsyncEngine:
    # With no isolation level, the sqlite3 module leaves BEGIN to us.
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": busy_seconds, "isolation_level": None},
        hide_parameters=True,
        **options,
    )
    event.listen(engine.sync_engine, "connect", _overwrite_what_is_deleted)
    return engine


def _overwrite_what_is_deleted(connection: DBAPIConnection, _record: object) -> None:
    # Unless SQLite was built otherwise, a deleted row stays readable in the file.
    cursor = connection.cursor()
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.close()


def _make_writes_safe(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.close()
