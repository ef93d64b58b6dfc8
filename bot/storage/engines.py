"""Makes SQLAlchemy engines from a `DATABASE_URL`: all that differs between SQLite and PostgreSQL in connecting."""

import asyncio
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from sqlalchemy import URL, NullPool, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.config.database_url import SQLITE
from bot.storage.kept_connections import KeptConnections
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


class Lender(Protocol):
    async def take(self) -> AsyncConnection: ...

    async def give_back(self, connection: AsyncConnection) -> None: ...

    async def close(self) -> None: ...


class Engines(NamedTuple):
    reader: Lender  # each statement on its own
    writer: Lender  # for transactions, which on SQLite `Database` begins and ends itself


class _Pooled:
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


def make_engines(url: str) -> Engines:
    if path := sqlite_path(url):
        options = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True, "poolclass": NullPool}
        reader, writer = (_sqlite_engine(path, BUSY_SECONDS, **options) for _ in Engines._fields)
        event.listen(writer.sync_engine, "connect", _make_writes_safe)
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        return Engines(KeptConnections(reader, _SQLITE_READERS, WAIT_SECONDS), KeptConnections(writer, 1, WAIT_SECONDS))
    pool = {"pool_size": _POSTGRES_CONNECTIONS, "max_overflow": 0, "pool_timeout": WAIT_SECONDS, "pool_pre_ping": True}
    writer = _postgres_engine(url, WAIT_SECONDS, **pool)
    return Engines(_Pooled(writer.execution_options(isolation_level="AUTOCOMMIT")), _Pooled(writer))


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
