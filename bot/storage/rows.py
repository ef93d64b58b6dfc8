"""Queries for any table: writing rows that may not be there yet, and reading or deleting many, a few at a time."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cachetools import cached
from sqlalchemy import ColumnElement, Insert, Table, delete, select, tuple_

from bot.storage.database import Connection, upsert
from bot.storage.schema import actions, games

Values = dict[str, Any]
T = TypeVar("T")


def built_once(build: Callable[..., T]) -> Callable[..., T]:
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


async def rows_after(
    connection: Connection, table: Table, which: ColumnElement[bool], last: Values | None, count: int
) -> list[Values]:
    """Returns the next rows in the order of the table's key. `last` is the row that ended the batch before."""
    key = list(table.primary_key)
    rows = select(table).where(which).order_by(*key).limit(count)
    if last:
        rows = rows.where(tuple_(*key) > tuple(last[column.name] for column in key))
    return [row._asdict() for row in await connection.execute(rows)]


async def delete_some(connection: Connection, table: Table, which: ColumnElement[bool], count: int) -> int:
    """Deletes up to `count` rows, and returns how many."""
    some = select(*table.primary_key).where(which).limit(count).correlate(None)
    return (await connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some)))).rowcount


async def delete_some_games(
    connection: Connection, which: ColumnElement[bool], most_games: int, most_rows: int
) -> bool:
    """Deletes a batch of some games' actions, and the games once they have none. Returns False if it found no game."""
    game_ids = list(await connection.scalars(select(games.c.id).where(which).limit(most_games)))
    if not game_ids:
        return False
    if await delete_some(connection, actions, actions.c.game_id.in_(game_ids), most_rows) < most_rows:
        await connection.execute(delete(games).where(games.c.id.in_(game_ids)))
    return True
