"""A SQLite database as a file: whether it is sound, whether it can be written, and a copy of it."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.config import SetupError
from bot.files import atomic_draft
from bot.invocation import command
from bot.storage.engines import BUSY_SECONDS, PATIENT_SECONDS

_MOVE_IT = "Make it writable, or point DATABASE_URL at another folder."
_RETRY_SECONDS = 0.05
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


def require_recent_sqlite() -> None:
    """Raises `SetupError` if Python's SQLite is too old to run the bot's queries."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs {needed} or newer. "
            "Upgrade the system (Debian 12 and Ubuntu 22.04 will do), use the container, or use PostgreSQL."
        )


def revision_in(path: Path) -> str | None:
    """Reads the schema revision, changing nothing. Raises `SetupError` if it is damaged or another program's."""
    if os.path.isdir(path):
        raise SetupError(f"{path} is a folder. DATABASE_URL needs a file name, such as {path / 'numbermatch.db'}.")
    if not os.path.exists(path):
        return None
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=PATIENT_SECONDS)) as file:
            if (health := file.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(health.split()))
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if tables and "alembic_version" not in tables:
                raise SetupError(f"{path} belongs to another program and was left alone. Set another DATABASE_URL.")
            return file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0] if tables else None
    except sqlite3.OperationalError as error:
        raise SetupError(f"Cannot read {path} ({error}). Check its permissions, and what else has it open.") from error
    except sqlite3.DatabaseError as error:
        raise SetupError(
            f"{path} is damaged ({error}) and was left alone. "
            f"Move it aside, then start afresh or run `{command('restore')}` with your last backup."
        ) from error


def require_writable(path: Path) -> None:
    """Raises `SetupError` unless the file can be written, and its folder too, where SQLite keeps its journal."""
    folder = next(parent for parent in path.parents if os.path.exists(parent) or parent == parent.parent)
    if not os.path.isdir(folder):
        raise SetupError(f"Cannot keep the database in {folder}, which is not a folder. Check DATABASE_URL.")
    for needed in (folder, path):
        if os.path.exists(needed) and not os.access(needed, os.W_OK):
            raise SetupError(f"Cannot write to {needed}. {_MOVE_IT}")


def prepare(path: Path) -> None:
    """Creates the file if need be, in the mode that lets readers and a writer work at once. The mode lasts."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
    except OSError as error:
        raise SetupError(f"Cannot create {path} ({error.strerror}). {_MOVE_IT}") from error
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            with closing(sqlite3.connect(path)) as file:
                file.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            # When two processes change the mode together, SQLite turns one away without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


def copy_before_upgrade(path: Path, revision: str) -> Path:
    """Copies the database to a file beside it, and returns that file's path."""
    copy = path.with_name(f"{path.name}.schema-{revision}.bak")
    try:
        with (
            atomic_draft(copy, private=True) as draft,
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(draft)) as destination,
        ):
            source.backup(destination)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"Cannot copy the database to {copy} before upgrading it ({error}), so it was left alone. "
            "Check that the disk has room."
        ) from error
    return copy
