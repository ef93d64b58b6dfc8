"""Reading and deleting many rows, a few at a time."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, tuple_

from bot.storage.database import Connection
from bot.storage.schema import actions, games

Values = dict[str, Any]


async def rows_after(
    connection: Connection, table: Table, which: ColumnElement[bool], last: Mapping[str, Any] | None, count: int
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
