"""Runs the statements that every move needs, each with one trip to SQLite's thread.

SQLAlchemy makes three or four trips for a statement, which cost more than the statement does. So here it only compiles
them, and aiosqlite is called directly. On PostgreSQL they run as any other does.
"""

from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import aiosqlite
from sqlalchemy import Boolean, Dialect, Insert, Select, Update
from sqlalchemy.ext.asyncio import AsyncConnection

Values = Mapping[str, Any]


class _Compiled(NamedTuple):
    sql: str
    parameters: Sequence[str]  # the name for each placeholder
    constants: Values  # those that the statement holds itself


class Prepared:
    """A statement whose values and columns are all numbers, text, booleans or null, and which has no `in_`."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # by the names given, which choose the columns to write
        columns = statement.exported_columns
        self._row: Any = namedtuple("Row", map(str, columns.keys()))  # type: ignore[misc]
        self._booleans = [place for place, column in enumerate(columns) if isinstance(column.type, Boolean)]

    async def run(self, connection: AsyncConnection, values: Values) -> Any:
        """Returns the first row, or None if there is none."""
        if connection.dialect.name != "sqlite":
            result = await connection.execute(self._statement, values)
            return result.first() if result.returns_rows else None
        names = tuple(values)
        if names not in self._compiled:
            self._compiled[names] = self._compile(connection.dialect, names)
        sql, parameters, constants = self._compiled[names]
        given = {**constants, **values}
        for row in await driver_of(connection).execute_fetchall(sql, [given[name] for name in parameters]):
            cells = list(row)
            for place in self._booleans:
                cells[place] = None if cells[place] is None else bool(cells[place])
            return self._row(*cells)
        return None

    def _compile(self, dialect: Dialect, names: tuple[str, ...]) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect, column_keys=names)
        return _Compiled(compiled.string, compiled.positiontup or (), compiled.construct_params(dict.fromkeys(names)))


def driver_of(connection: AsyncConnection) -> aiosqlite.Connection:
    assert connection.sync_connection
    return cast(aiosqlite.Connection, connection.sync_connection.connection.driver_connection)
