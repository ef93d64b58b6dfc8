"""Writing rows that may or may not be there yet."""

from collections.abc import Callable, Mapping, Sequence

from cachetools import cached
from sqlalchemy import Insert, Table

from bot.storage.database import Connection, upsert

Values = Mapping[str, object]
Builder = Callable[..., Insert]


def built_once(build: Builder) -> Builder:
    """Keeps what `build(connection, ...)` returns, for each kind of database. To build costs more than to run."""
    return cached({}, key=lambda connection, *others: (connection.dialect.name, *others))(build)


async def put(connection: Connection, table: Table, *rows: Values) -> None:
    """Sets the columns that are given, and leaves the others."""
    if rows:
        await connection.execute(_setting(connection, table, tuple(rows[0])), rows)


async def add_to(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    """Adds to the columns that are given, from 0 in a new row."""
    if rows:
        await connection.execute(_adding(connection, table, tuple(rows[0])), rows)


@built_once
def _setting(connection: Connection, table: Table, columns: tuple[str, ...]) -> Insert:
    insert = upsert(connection, table)
    given = {name: insert.excluded[name] for name in _outside_the_key(table, columns) or columns}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=given)


@built_once
def _adding(connection: Connection, table: Table, columns: tuple[str, ...]) -> Insert:
    insert = upsert(connection, table)
    sums = {name: table.c[name] + insert.excluded[name] for name in _outside_the_key(table, columns)}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums)


def _outside_the_key(table: Table, columns: Sequence[str]) -> list[str]:
    return [name for name in columns if not table.c[name].primary_key]
