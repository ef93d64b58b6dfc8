"""Turns a file's bytes into text, and writes files whole or not at all."""

import io
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import webencodings


def decode(data: bytes) -> str:
    """Reads UTF-8, or the encoding that a byte order mark names. A byte that does not fit becomes U+FFFD."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def decode_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Reads a stream as `decode` would, and yields each line as it arrives. A line ends with LF, CR LF or CR."""
    # The library's own stream decoder waits for three bytes, so a first line of "5" would get no answer.
    encoding = webencodings.decode(stream.peek(), "utf-8")[1].name
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        for line in text:
            yield line.removeprefix("\ufeff").removesuffix("\n")


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Writes `data` to `path` through `atomic_draft`. A device or a pipe is written to, never replaced."""
    if path.is_char_device() or path.is_fifo():
        path.write_bytes(data)
        return
    with atomic_draft(path, private=private) as draft:
        draft.write_bytes(data)


@contextmanager
def atomic_draft(path: Path, *, private: bool = False, overwrite: bool = True) -> Iterator[Path]:
    """Yields an empty file to fill, then flushes it to the disk and moves it to `path`.

    After a failure or a power cut, `path` holds all of the old contents or all of the new.
    A symbolic link is followed. Only its owner can read a `private` file.
    Without `overwrite`, a file that is already there raises `FileExistsError`.
    """
    path = Path(os.path.realpath(path))
    draft = path.parent / f".numbermatch-{secrets.token_hex(6)}.part"
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        if not overwrite:
            path.touch(exist_ok=False)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The new name is part of the folder. Windows and some network disks cannot flush one.
    with suppress(OSError):
        _flush(path.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
