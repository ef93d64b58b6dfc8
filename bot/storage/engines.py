"""A `DATABASE_URL` to SQLAlchemy engines: all that differs between SQLite and PostgreSQL in connecting."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import URL, NullPool, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config.database_url import SQLITE

BUSY_SECONDS = 2  # for a lock that another program holds
WAIT_SECONDS = 8  # for a free connection, or an answer
PATIENT_SECONDS = 60  # for the lock of another process that is migrating a file
_SQLITE_READERS = 3
_POSTGRES_CONNECTIONS = 8  # two processes fit the smallest hosted plans' limit of 20


class Engines(NamedTuple):
    reader: AsyncEngine  # each statement on its own
    writer: AsyncEngine  # in transactions


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(SQLITE)) if url.startswith(SQLITE) else None


def place_of(url: str) -> str:
    """Where the data is, in words that hold no password."""
    if path := sqlite_path(url):
        return str(path)
    parts = urlsplit(url)
    return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"


def make_engines(url: str) -> Engines:
    if path := sqlite_path(url):
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        writer = _sqlite_engine(path, connections=1)
        event.listen(writer.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
        return Engines(_sqlite_engine(path, connections=_SQLITE_READERS, pool_reset_on_return=None), writer)
    pool = {"pool_size": _POSTGRES_CONNECTIONS, "max_overflow": 0, "pool_timeout": WAIT_SECONDS, "pool_pre_ping": True}
    writer = _postgres_engine(url, WAIT_SECONDS, **pool)
    return Engines(writer.execution_options(isolation_level="AUTOCOMMIT"), writer)


def maintenance_engine(url: str) -> AsyncEngine:
    """For work on the whole database: statements have no time limit, and SQLite's foreign keys are off.

    With them on, rebuilding a table would cascade and empty its children.
    """
    if path := sqlite_path(url):
        return create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": PATIENT_SECONDS, "isolation_level": None},
            poolclass=NullPool,
            hide_parameters=True,
        )
    return _postgres_engine(url, None, poolclass=NullPool)


def _sqlite_engine(path: Path, connections: int, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
        **options,
    )
    event.listen(engine.sync_engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres_engine(url: str, statement_seconds: float | None, **options: Any) -> AsyncEngine:
    import asyncpg

    # asyncpg reads the URL itself, since it knows `sslmode` and the other options that hosts put there.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(asyncpg.connect, url, timeout=WAIT_SECONDS, command_timeout=statement_seconds),
        hide_parameters=True,
        **options,
    )
