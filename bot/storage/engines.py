"""A `DATABASE_URL` to SQLAlchemy engines: all that differs between SQLite and PostgreSQL in connecting."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import URL, AsyncAdaptedQueuePool, NullPool
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config.database_url import SQLITE
from bot.storage import sqlite_driver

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
        return Engines(_sqlite_engine(path, writes=False), _sqlite_engine(path, writes=True))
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


def _sqlite_engine(path: Path, *, writes: bool) -> AsyncEngine:
    return create_async_engine(
        "sqlite+aiosqlite://",
        async_creator=partial(sqlite_driver.connect, path, BUSY_SECONDS, writes=writes),
        poolclass=AsyncAdaptedQueuePool,
        # One writer, so that writes queue here in order instead of polling SQLite's lock.
        pool_size=1 if writes else _SQLITE_READERS,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
    )


def _postgres_engine(url: str, statement_seconds: float | None, **options: Any) -> AsyncEngine:
    import asyncpg

    # asyncpg reads the URL itself, since it knows `sslmode` and the other options that hosts put there.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(asyncpg.connect, url, timeout=WAIT_SECONDS, command_timeout=statement_seconds),
        hide_parameters=True,
        **options,
    )
