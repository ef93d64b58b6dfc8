"""The backup format: lines of JSON, compressed with gzip, whose checksum shows any damage.

    {"numbermatch_backup": 1, "schema": "0001"}
    {"table": "pars", "columns": ["sheet", "par"]}    for each table, parents before children,
    ["...", "..."]                                    followed by its rows
    {"rows": 1}

Every later release must go on reading this.
"""

import gzip
import json
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bot.config import SetupError
from bot.files import atomic_draft
from bot.invocation import command
from bot.storage.upgrade import revisions

_MARK, _FORMAT = "numbermatch_backup", 1
_LONGEST_LINE = 1 << 26
_BATCH_ROWS, _BATCH_BYTES = 200, 1 << 20


class Section(NamedTuple):
    """All of a table's rows, or the next few."""

    table: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def write(path: Path, revision: str, sections: Iterable[Section]) -> None:
    """Writes a backup and reads it back, or leaves nothing. Only its owner can read it, and it replaces no file."""
    if os.path.lexists(path):
        raise SetupError(f"{path} already exists, and was left alone. Choose a new file name for the backup.")
    remove_abandoned_drafts(path.parent)
    try:
        with ExitStack() as until_renamed, atomic_draft(path, private=True, overwrite=False) as draft:
            with suppress(OSError):  # some network disks have no locks
                until_renamed.enter_context(_locked(draft))
            # gzip would record the draft's name, and some programs unpack to that name.
            with draft.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw) as file:
                for entry in _entries(revision, sections):
                    file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
            if not _is_readable(draft):
                raise SetupError(f"{path} could not be read back, so no backup was made. The disk may be failing.")
    except OSError as error:
        raise SetupError(
            f"Cannot write {path} ({error.strerror or error}), so no backup was made. "
            "Check that the folder exists and is writable, and that the disk has room."
        ) from error


def remove_abandoned_drafts(folder: Path) -> None:
    """Deletes what a killed backup or upgrade left half written, since it holds players' data."""
    for draft in folder.glob(".numbermatch-*.part"):
        with suppress(OSError), _locked(draft):
            draft.unlink()


def revision_of(path: Path) -> str:
    """Returns the schema revision of a backup. Raises `SetupError` if this release cannot read it."""
    with _opened(path) as next_line:
        first_line = next_line()
        if first_line.startswith(b"SQLite format 3"):
            raise SetupError(
                f"{path} is a SQLite database, not a backup. Point DATABASE_URL at it, "
                f"and either run the bot on it or copy it out with `{command('backup')}`."
            )
        try:
            header = json.loads(first_line)
            version, revision = header[_MARK], header["schema"]
        except (ValueError, TypeError, KeyError):
            raise _not_a_backup(path) from None
    if version != _FORMAT or revision not in revisions():
        raise SetupError(f"{path} was made by a newer release. Upgrade Number Match, then restore it.")
    return str(revision)


def read(path: Path) -> Iterator[Section]:
    """Yields the rows in small batches. Damage may show only at the end, so keep nothing until then."""
    with _opened(path) as next_line:
        next_line()
        heading: dict[str, Any] = {}
        batch: list[list[Any]] = []
        size = count = 0
        try:
            while "rows" not in heading:
                entry = json.loads(line := next_line())
                if batch and (isinstance(entry, dict) or len(batch) >= _BATCH_ROWS or size >= _BATCH_BYTES):
                    yield Section(heading["table"], heading["columns"], batch)
                    batch, size = [], 0
                if isinstance(entry, dict):
                    heading = entry
                else:
                    batch.append(entry)
                    size += len(line)
                    count += 1
        except (ValueError, KeyError):
            raise damaged(path) from None
        if heading["rows"] != count or next_line():  # reading to the end is what tests the checksum
            raise damaged(path)


def damaged(path: Path) -> SetupError:
    return SetupError(f"{path} is cut short or damaged, so nothing was restored. Copy it again, or use another backup.")


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """Marks a draft as in use until the block or the process ends. Raises `OSError` if it already is."""
    if sys.platform == "win32":  # where an open file cannot be deleted anyway
        yield
    else:
        import fcntl

        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def _is_readable(path: Path) -> bool:
    try:
        revision_of(path)
        for _section in read(path):
            pass
    except SetupError:
        return False
    return True


def _entries(revision: str, sections: Iterable[Section]) -> Iterator[object]:
    yield {_MARK: _FORMAT, "schema": revision}
    count = 0
    for table, columns, rows in sections:
        yield {"table": table, "columns": list(columns)}
        for row in rows:
            yield list(row)
            count += 1
    yield {"rows": count}


@contextmanager
def _opened(path: Path) -> Iterator[Callable[[], bytes]]:
    """Yields a function that reads the next line."""
    try:
        with gzip.open(path) if _is_packed(path) else path.open("rb") as file:
            yield lambda: file.readline(_LONGEST_LINE)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged(path) from None
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}).") from error


def _is_packed(path: Path) -> bool:
    """Returns False for a backup that a browser or a file manager has unpacked."""
    try:
        with gzip.open(path) as file:
            file.peek(1)
    except gzip.BadGzipFile:
        return False
    return True


def _not_a_backup(path: Path) -> SetupError:
    return SetupError(f"{path} is not a Number Match backup. Give `restore` a file that `backup` wrote.")
