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
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from bot.config import SetupError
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
    """The file appears whole or not at all, is for its owner's eyes alone, and never replaces another."""
    if os.path.lexists(path):
        raise SetupError(f"{path} already exists, and was left alone. Choose a new file name for the backup.")
    try:
        with _new_file(path) as raw, gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw) as file:
            for entry in _entries(revision, sections):
                file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
    except OSError as error:
        raise SetupError(f"Cannot write {path} ({error.strerror or error}). No backup was made.") from error


def revision_of(path: Path) -> str:
    """Raises `SetupError` unless the file begins as a backup that this release can read."""
    with _opened(path) as next_line:
        try:
            header = json.loads(next_line())
            version, revision = header[_MARK], header["schema"]
        except (ValueError, TypeError, KeyError):
            raise _not_a_backup(path) from None
    if version != _FORMAT or revision not in revisions():
        raise SetupError(f"{path} was made by a newer release. Upgrade Number Match, then restore it.")
    return str(revision)


def read(path: Path) -> Iterator[Section]:
    """The rows, in small batches. Damage may show only at the end, so keep nothing until then."""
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
                    size, count = size + len(line), count + 1
        except (ValueError, KeyError):
            raise damaged(path) from None
        if heading["rows"] != count or next_line():  # reading to the end is what tests the checksum
            raise damaged(path)


def damaged(path: Path) -> SetupError:
    return SetupError(f"{path} is cut short or damaged, so nothing was restored. Copy it again, or use another backup.")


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
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        path.touch(exist_ok=False)  # the name may have been taken meanwhile
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _opened(path: Path) -> Iterator[Callable[[], bytes]]:
    try:
        with path.open("rb") as raw:
            start = raw.peek()
            if start.startswith(b"SQLite format 3"):
                raise SetupError(
                    f"{path} is a SQLite database, not a backup. Point DATABASE_URL at it, "
                    "and either run the bot on it or copy it out with `numbermatch backup`."
                )
            # Browsers and file managers like to unpack what they fetch.
            file = gzip.GzipFile(fileobj=raw) if start.startswith(b"\x1f\x8b") else raw
            yield lambda: file.readline(_LONGEST_LINE)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged(path) from None
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}).") from error


def _not_a_backup(path: Path) -> SetupError:
    return SetupError(f"{path} is not a Number Match backup. Give `restore` a file that `numbermatch backup` wrote.")
