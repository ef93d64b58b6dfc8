"""Writing rows that may or may not be there yet."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Table

from bot.storage.database import Connection, upsert

Values = Mapping[str, object]


async def put(connection: Connection, table: Table, *rows: Values) -> None:
    """Sets the columns that are given, and leaves the others."""
    if rows:
        insert = upsert(connection, table)
        given = {name: insert.excluded[name] for name in _outside_the_key(table, rows[0]) or rows[0]}
        await connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=given), rows)


async def add_to(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    """Adds to the columns that are given, from 0 in a new row."""
    if rows:
        insert = upsert(connection, table)
        sums = {name: table.c[name] + insert.excluded[name] for name in _outside_the_key(table, rows[0])}
        await connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums), rows)


def _outside_the_key(table: Table, row: Values) -> list[str]:
    return [name for name in row if not table.c[name].primary_key]
