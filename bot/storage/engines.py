"""A `DATABASE_URL` to SQLAlchemy engines: all that differs between SQLite and PostgreSQL in connecting."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

BUSY_SECONDS = 2  # for a lock that another program holds
WAIT_SECONDS = 8  # for a free connection, or an answer
_SQLITE_PREFIX = "sqlite:///"
_SQLITE_READERS = 3
_POSTGRES_CONNECTIONS = 8  # two processes fit the smallest hosted plans' limit of 20


class Engines(NamedTuple):
    reader: AsyncEngine  # each statement on its own
    writer: AsyncEngine  # in transactions


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(_SQLITE_PREFIX)) if url.startswith(_SQLITE_PREFIX) else None


def make_engines(url: str) -> Engines:
    if path := sqlite_path(url):
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        writer = _sqlite_engine(path, connections=1)
        event.listen(writer.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
        return Engines(_sqlite_engine(path, connections=_SQLITE_READERS, pool_reset_on_return=None), writer)
    writer = _postgres_engine(url)
    return Engines(writer.execution_options(isolation_level="AUTOCOMMIT"), writer)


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
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres_engine(url: str) -> AsyncEngine:
    import asyncpg

    # asyncpg reads the URL itself, since it knows `sslmode` and the other options that hosts put there.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(asyncpg.connect, url, timeout=WAIT_SECONDS, command_timeout=WAIT_SECONDS),
        pool_size=_POSTGRES_CONNECTIONS,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
