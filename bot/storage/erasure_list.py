"""The marks of erasures, kept outside the database so that restoring it cannot undo one."""

import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from bot.files import decode, write_atomically

log = logging.getLogger(__name__)

_HEADING = "# Keyed hashes of erased players. Keep this file: the bot erases them again after a restore.\n"
_MARK = re.compile(r"[0-9a-f]{64}-[0-9a-f]{16}")


class ErasureList:
    """A file of the same marks in each folder. A failure is logged once, and holds up no erasure."""

    def __init__(self, folders: Iterable[Path], name: str) -> None:
        self._paths = {folder / f"erased-{name}.txt" for folder in folders}
        self._failed: set[Path] = set()

    def read(self) -> set[str]:
        return {mark for path in self._paths for mark in self._marks_in(path)}

    def add(self, marks: Collection[str]) -> None:
        for path in self._paths:
            try:
                listed = _read(path)
                if not listed.issuperset(marks):
                    path.parent.mkdir(0o700, parents=True, exist_ok=True)
                    lines = "".join(f"{mark}\n" for mark in sorted(listed.union(marks)))
                    write_atomically(path, (_HEADING + lines).encode(), private=True)
            except OSError as error:
                self._warn(path, error)

    def _marks_in(self, path: Path) -> set[str]:
        try:
            return _read(path)
        except OSError as error:
            self._warn(path, error)
            return set()

    def _warn(self, path: Path, error: OSError) -> None:
        if path not in self._failed:
            self._failed.add(path)
            log.warning(
                "Cannot use %s (%s), which keeps players erased after a restore. Give the bot room and access there.",
                path,
                error.strerror,
            )


def _read(path: Path) -> set[str]:
    return set(_MARK.findall(decode(path.read_bytes()))) if path.exists() else set()
