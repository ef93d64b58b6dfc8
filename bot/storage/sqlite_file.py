"""A SQLite database as a file: whether it is sound, whether it can be written, and a copy of it."""

import os
import random
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.config import SetupError
from bot.files import atomic_draft
from bot.storage import backup_folder, journal
from bot.storage.engines import BUSY_SECONDS, PATIENT_SECONDS

OUR_TABLES = {"alembic_version", "games", "meta"}  # at every revision

_MOVE_IT = "Make it writable, or point DATABASE_URL at another folder."
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_LEAST_ROOM = 1 << 20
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
    """Reads the schema revision from the file's first pages. Raises `SetupError` if it is not a file of ours."""
    if os.path.isdir(path):
        raise SetupError(f"{path} is a folder. DATABASE_URL needs a file name, such as {path / 'numbermatch.db'}.")
    if not os.path.exists(path):
        return None
    journal.set_aside_if_foreign(path)
    with _reading(path) as file:
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if tables and not tables >= OUR_TABLES:
            raise SetupError(f"{path} belongs to another program and was left alone. Set another DATABASE_URL.")
        return file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0] if tables else None


def require_sound(path: Path) -> None:
    """Reads the whole file, and raises `SetupError` if it is damaged."""
    check = "integrity_check" if damage_was_seen(path) else "quick_check"  # the slower one also compares the indexes
    with _reading(path) as file:
        try:
            health = file.execute(f"PRAGMA {check}(1)").fetchone()[0]
        except sqlite3.DatabaseError as error:
            note_if_damage(path, error)
            raise
    if health != "ok":
        _note_damage(path)
        raise damaged(path, " ".join(health.split()))
    with suppress(OSError):
        _damage_note(path).unlink()


def problem_with(path: Path) -> str | None:
    """Says what a quick look finds wrong with the file of a running bot, or returns None."""
    if damage_was_seen(path):
        return str(damaged(path, "as was seen earlier"))
    if not path.exists():
        return f"{path} has been moved or deleted. Put it back before the bot stops."
    try:
        with _reading(path) as file:  # a new connection, since the bot's own answer from memory
            file.execute("SELECT count(*) FROM meta")
    except SetupError as error:
        return str(error)
    return lack_of_room(path)


def note_if_damage(path: Path, error: BaseException) -> bool:
    """Returns True if SQLite's error means a damaged file, and has the next start check the whole file."""
    if is_damage := _is_damage(error):
        _note_damage(path)
    return is_damage


def damage_was_seen(path: Path) -> bool:
    return os.path.exists(_damage_note(path))


def damaged(path: Path, sign: str) -> SetupError:
    advice = backup_folder.restore_advice(path)
    return SetupError(
        f"{path} is damaged ({sign}) and was left alone. Stop the bot, move the file aside, and {advice}."
    )


def require_writable(path: Path) -> None:
    """Raises `SetupError` unless the file can be written, and its folder too, where SQLite keeps its journal."""
    folder = next(parent for parent in path.parents if os.path.exists(parent) or parent == parent.parent)
    if not os.path.isdir(folder):
        raise SetupError(f"Cannot keep the database in {folder}, which is not a folder. Check DATABASE_URL.")
    for needed in (folder, path):
        if os.path.exists(needed) and not os.access(needed, os.W_OK):
            raise SetupError(f"Cannot write to {needed}. {_MOVE_IT}")


def lack_of_room(path: Path, needed: int = 0) -> str | None:
    """Says so if the disk that holds `path` has no room for a few writes and `needed` bytes more."""
    with suppress(OSError):
        usage = shutil.disk_usage(next(parent for parent in path.parents if parent.exists()))
        if usage.total and usage.free < needed + _LEAST_ROOM:  # some network disks give no sizes
            return f"The disk that holds {path} is full. Free some space on it."
    return None


def prepare(path: Path) -> None:
    """Creates the file if need be, in the mode that lets readers and a writer work at once. The mode lasts."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
            _damage_note(path).unlink(missing_ok=True)  # of an earlier file
    except OSError as error:
        raise SetupError(lack_of_room(path) or f"Cannot create {path} ({error.strerror}). {_MOVE_IT}") from error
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
            "Check that the disk has room for twice the database."
        ) from error
    return copy


def is_open_elsewhere(path: Path) -> bool:
    """Returns True if another connection has the file open, even an idle one."""
    # SQLite's own wait would keep a read lock meanwhile, so two shards that ask together would block each other.
    deadline = time.monotonic() + BUSY_SECONDS
    while _is_open_elsewhere_now(path):
        if time.monotonic() > deadline:
            return True
        time.sleep(random.uniform(0, _RETRY_SECONDS))
    return False


def _is_open_elsewhere_now(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=0)) as file:
        try:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:  # any other failure is explained by the work that follows
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=PATIENT_SECONDS)) as file:
            yield file
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            raise damaged(path, str(error)) from error
        # Even a reader writes, to the `-shm` file.
        advice = "Check that the disk has room, the file's permissions, and what else has it open."
        raise SetupError(lack_of_room(path) or f"Cannot read {path} ({error}). {advice}") from error


def _is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)


def _damage_note(path: Path) -> Path:
    return path.with_name(f"{path.name}-damaged")


def _note_damage(path: Path) -> None:
    with suppress(OSError):
        _damage_note(path).touch()
