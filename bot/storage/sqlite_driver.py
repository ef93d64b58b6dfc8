"""aiosqlite, with one trip to its thread for each statement.

As it comes it makes four: to open a cursor, execute, fetch and close. Under load those trips cost more than the SQL.
"""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON")


class _Cursor:
    """As much of a cursor as SQLAlchemy uses. It holds its rows, and nothing of SQLite's."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: "_Connection") -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Sequence[Any] = ()) -> None:
        await self._connection.in_its_thread(lambda sqlite: self._read(sqlite.execute(sql, parameters)))

    async def executemany(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.in_its_thread(lambda sqlite: self._read(sqlite.executemany(sql, rows)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _read(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid


class _Connection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection], writes: bool) -> None:
        super().__init__(connect, iter_chunk_size=1)
        self._writes = writes
        self._thread.daemon = True  # or one that was left open would keep the process from ending

    def cursor(self) -> _Cursor:  # type: ignore[override]
        return _Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def in_its_thread(self, work: Callable[[sqlite3.Connection], None]) -> None:
        def begin_and_work() -> None:
            # Even for a read: a transaction that asked for the write lock later could be refused it.
            if self._writes and not self.in_transaction:
                self._conn.execute("BEGIN IMMEDIATE")
            work(self._conn)

        await self._execute(begin_and_work)  # type: ignore[no-untyped-call]


async def connect(path: Path, busy_seconds: float, *, writes: bool) -> aiosqlite.Connection:
    return await _Connection(partial(_open, path, busy_seconds), writes)


def _open(path: Path, busy_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=busy_seconds, isolation_level=None)
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection
