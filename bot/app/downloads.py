"""Files for people to download, compressed as they are written so that a long one needs little memory."""

import gzip
import io
from typing import NamedTuple

MOST_BYTES = 10 * 2**20  # what Discord lets any bot send


class Download(NamedTuple):
    name: str
    data: bytes


class DownloadWriter:
    def __init__(self, name: str) -> None:
        self._name = name
        self._compressed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._compressed, mode="wb", compresslevel=6)

    @property
    def compressed_bytes(self) -> int:
        return self._compressed.tell()

    def write(self, text: str) -> None:
        self._file.write(text.encode(errors="replace"))

    def finish(self, most_plain_bytes: int) -> Download:
        """Returns the plain file if it is small enough, and otherwise a .gz of it."""
        plain_bytes = self._file.tell()
        self._file.close()
        if plain_bytes <= most_plain_bytes:
            return Download(self._name, gzip.decompress(self._compressed.getvalue()))
        return Download(f"{self._name}.gz", self._compressed.getvalue())
