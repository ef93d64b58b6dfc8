"""Looks after SQLite's `-wal` file, which holds the latest writes until they are moved into the database file.

SQLite applies that journal to any file of the right name, even an older copy that was put in its place. So the first
write into an empty journal raises the file's `user_version` by one. The journal's number is then the file's own, or
the next.
"""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engines import PATIENT_SECONDS
from bot.storage.prepared import driver_of

log = logging.getLogger(__name__)


def is_empty(database: Path) -> bool:
    try:
        return os.path.getsize(_journal_of(database)) == 0
    except FileNotFoundError:
        return True


async def raise_number(connection: AsyncConnection) -> None:
    """Numbers a new journal. Call it with the write lock held, and only while the journal is empty."""
    driver = driver_of(connection)
    [[number]] = await driver.execute_fetchall("PRAGMA user_version")
    await driver.execute_fetchall(f"PRAGMA user_version = {number + 1}")


def empty(database: Path) -> bool:
    """Moves the journal into the file. Returns False, without waiting, if it is in use or the disk refuses."""
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=0)) as file:
            file.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the slow part, for which no writer waits
            is_busy = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
    return not is_busy


def set_aside_if_foreign(database: Path) -> None:
    """Renames a journal that was left by another copy of the database."""
    if is_empty(database):
        return
    try:
        # The journal is read before and after the file, since a running bot may be raising both numbers.
        before, in_file, after = (_number(database, view) for view in ("mode=ro", "immutable=1", "mode=ro"))
    except sqlite3.Error:
        return  # as for a file that a kill left half updated, which needs its journal
    if not before - 1 <= in_file <= after:
        journal = Path(_journal_of(database))
        with suppress(FileNotFoundError):  # another process was first
            kept = journal.replace(f"{journal}.bak")
            Path(f"{os.path.realpath(database)}-shm").unlink()
            log.warning("%s was left by another copy of the database, and is now %s", journal, kept.name)


@cache  # every write asks
def _journal_of(database: Path) -> str:
    return f"{os.path.realpath(database) if os.path.islink(database) else database}-wal"


def _number(database: Path, view: str) -> int:
    with closing(sqlite3.connect(f"{database.as_uri()}?{view}", uri=True, timeout=PATIENT_SECONDS)) as file:
        return int(file.execute("PRAGMA user_version").fetchone()[0])
