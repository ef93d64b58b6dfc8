"""One transaction over the whole database, for a migration, a backup or a check. A failure is a `SetupError`."""

import asyncio
import sqlite3
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, exc, func, select

from bot.config import SetupError
from bot.config.database_url import passwords_in
from bot.config.errors import Unreachable
from bot.logs import redact
from bot.storage import journal, sqlite_file
from bot.storage.engines import maintenance_engine, sqlite_path

T = TypeVar("T")

_LOCK = 0x6E756D626572  # any number that every process agrees on
_STARTING_UP = "57P03"
_ADVICE_BY_STATE = {
    "28000": "Check the user and password in DATABASE_URL.",
    "28P01": "Check the user and password in DATABASE_URL.",
    "3D000": "Create that database, or check its name in DATABASE_URL.",
    "08P01": "A pooler refused this. Check the database's name and the options in DATABASE_URL.",
    "42501": "Make the user in DATABASE_URL the owner of that database.",
    "42704": "Remove that option from DATABASE_URL.",
    "53100": "The disk of the PostgreSQL server is full. Free some space on it.",
    "42P07": "Another program uses that database. Give the bot one of its own.",
}


async def examine(url: str, work: Callable[[Connection], T]) -> T:
    """Runs `work` on the database as it was at one moment, without holding up any writer."""
    with _explained(url):
        async with maintenance_engine(url).connect() as connection:
            if sqlite_path(url):
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            return await connection.run_sync(work)


async def alter(url: str, work: Callable[[Connection], T]) -> T:
    """Runs `work` in one transaction, in one process at a time."""
    with _explained(url):
        if path := sqlite_path(url):
            await asyncio.to_thread(sqlite_file.prepare, path)
        async with maintenance_engine(url).begin() as connection:
            if path:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                if journal.is_empty(path):
                    await journal.raise_number(connection)
            else:
                # The lock ends with the transaction, so it works through a pooler.
                await connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            return await connection.run_sync(work)


@contextmanager
def _explained(url: str) -> Iterator[None]:
    """Turns the database's failures into a `SetupError` with a remedy."""
    try:
        yield
    except Exception as error:
        from_driver = isinstance(error, exc.DBAPIError | sqlite3.Error) or type(error).__module__.startswith("asyncpg")
        if not from_driver and not isinstance(error, OSError):
            raise
        cause = getattr(error, "orig", None) or error
        said = redact(str(cause).partition("\n")[0], passwords_in(url)) or "no answer"
        state = getattr(cause, "sqlstate", "")
        if path := sqlite_path(url):
            if sqlite_file.note_if_damage(path, cause):
                raise sqlite_file.damaged(path, said) from error
            advice = (
                sqlite_file.lack_of_room(path)
                or f"Check that the disk has room, and that no other program has {path} open."
            )
        elif isinstance(error, ssl.SSLCertVerificationError):
            advice = "Check the host's name in DATABASE_URL, or add sslrootcert=FILE with your provider's certificate."
        elif _lacks_tls(error):
            advice = "Turn TLS on at the server. If the network to it is yours, add sslmode=disable to DATABASE_URL."
        else:
            advice = _ADVICE_BY_STATE.get(state, "Check DATABASE_URL, and that PostgreSQL is running.")
        message = f"Cannot use the database ({said}). {advice}"
        if not path and (state == _STARTING_UP or _is_network_failure(error)):
            raise Unreachable(message) from error
        raise SetupError(message) from error


def _is_network_failure(error: Exception) -> bool:
    # A refused or missing certificate is an OSError too, and waiting does not mend it.
    return isinstance(error, OSError) and not (isinstance(error, ssl.SSLError | FileNotFoundError) or _lacks_tls(error))


def _lacks_tls(error: Exception) -> bool:
    return "rejected SSL upgrade" in str(error)  # asyncpg has no class for it
