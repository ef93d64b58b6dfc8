"""Makes SQLAlchemy engines from a `DATABASE_URL`: all that differs between SQLite and PostgreSQL in connecting."""

from pathlib import Path
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

from sqlalchemy import URL, AdaptedConnection, Connection, NullPool, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry, PoolResetState

from bot.config.database_url import SQLITE
from bot.storage.postgres_options import asyncpg_arguments

BUSY_SECONDS = 2  # for a lock that another program holds
WAIT_SECONDS = 8  # for a free connection, or an answer
PATIENT_SECONDS = 60  # for the lock of another process that is migrating a file
COMMITTED = "committed"  # set in a connection's `info` just before it is given back
_SQLITE_READERS = 3
_POSTGRES_CONNECTIONS = 8  # two processes fit the smallest hosted plans' limit of 20

# A pooler in transaction mode lends each transaction another session, so no prepared statement may have a name.
_NO_SESSION_STATE = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


class Engines(NamedTuple):
    reader: AsyncEngine  # each statement on its own
    writer: AsyncEngine  # in transactions


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(SQLITE)) if url.startswith(SQLITE) else None


def place_of(url: str) -> str:
    """Says where the data is, in words that hold no password."""
    if path := sqlite_path(url):
        return str(path)
    parts = urlsplit(url)
    return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"


def make_engines(url: str) -> Engines:
    pool = {"max_overflow": 0, "pool_timeout": WAIT_SECONDS}
    if path := sqlite_path(url):
        no_transactions = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
        reader = _sqlite_engine(path, BUSY_SECONDS, pool_size=_SQLITE_READERS, **no_transactions, **pool)
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        writer = _sqlite_engine(path, BUSY_SECONDS, pool_size=1, pool_reset_on_return=None, **pool)
        event.listen(writer.sync_engine, "connect", _make_writes_safe)
        event.listen(writer.sync_engine, "begin", _take_write_lock)
        event.listen(writer.sync_engine, "reset", _roll_back_unless_committed)
        return Engines(reader, writer)
    writer = _postgres_engine(url, WAIT_SECONDS, pool_size=_POSTGRES_CONNECTIONS, pool_pre_ping=True, **pool)
    return Engines(writer.execution_options(isolation_level="AUTOCOMMIT"), writer)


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


def _roll_back_unless_committed(connection: DBAPIConnection, entry: ConnectionPoolEntry, state: PoolResetState) -> None:
    # The pool's own reset would make a trip to the driver's thread after every commit.
    if not entry.info.pop(COMMITTED, False) and state.asyncio_safe:
        connection.rollback()


def _take_write_lock(connection: Connection) -> None:
    # Even if the transaction starts with a read: one that asked for the lock later could be refused it.
    # Asked of the driver, in one trip to its thread: a cursor would take three.
    adapted = cast(AdaptedConnection, connection.connection.dbapi_connection)
    adapted.run_async(lambda driver: driver.execute_fetchall("BEGIN IMMEDIATE"))
