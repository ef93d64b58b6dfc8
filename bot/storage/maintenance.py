"""One transaction over the whole database, for a migration, a backup or a check. Failures are put to the host."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, exc, func, select

from bot.config import SetupError
from bot.config.database_url import passwords_in
from bot.logs import redact
from bot.storage import sqlite_file
from bot.storage.engines import maintenance_engine, sqlite_path

T = TypeVar("T")

_LOCK = 0x6E756D626572  # any number that every process agrees on
_ADVICE_BY_STATE = {
    "28000": "Check the user and password in DATABASE_URL.",
    "28P01": "Check the user and password in DATABASE_URL.",
    "3D000": "Create that database, or check its name in DATABASE_URL.",
    "42501": "Make the user in DATABASE_URL the owner of that database.",
    "42704": "Remove that option from DATABASE_URL.",
    "42P07": "Another program uses that database. Give the bot one of its own.",
}


async def examine(url: str, work: Callable[[Connection], T]) -> T:
    """`work` sees the database as it was at one moment, and holds up no writer."""
    with _explained(url):
        async with maintenance_engine(url).connect() as connection:
            if sqlite_path(url):
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            return await connection.run_sync(work)


async def alter(url: str, work: Callable[[Connection], T]) -> T:
    """All of `work` or none of it, in one process at a time."""
    with _explained(url):
        if path := sqlite_path(url):
            await asyncio.to_thread(sqlite_file.prepare, path)
        async with maintenance_engine(url).begin() as connection:
            if path:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            return await connection.run_sync(work)


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from_driver = isinstance(error, exc.DBAPIError | sqlite3.Error) or type(error).__module__.startswith("asyncpg")
        if not from_driver and not isinstance(error, OSError):
            raise
        cause = getattr(error, "orig", None) or error
        said = redact(str(cause).partition("\n")[0], passwords_in(url)) or "no answer"
        if path := sqlite_path(url):
            advice = f"Check that the disk has room, and that no other program has {path} open."
        else:
            usual = "Check DATABASE_URL, and that PostgreSQL is running."
            advice = _ADVICE_BY_STATE.get(getattr(cause, "sqlstate", ""), usual)
        raise SetupError(f"Cannot use the database ({said}). {advice}") from error
