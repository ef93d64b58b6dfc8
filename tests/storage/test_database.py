import asyncio

import pytest
from sqlalchemy.exc import IntegrityError

from bot.storage import meta
from bot.storage.database import Conflict, Database

TABLE = """
CREATE TABLE trial (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, parent INTEGER REFERENCES trial (id), CHECK (id > 0)
)
"""


@pytest.mark.parametrize(
    ("row", "raised"),
    [
        ("1, 'same key', NULL", Conflict),
        ("2, 'first', NULL", Conflict),
        ("2, 'no parent', 7", Conflict),
        ("2, NULL, NULL", IntegrityError),
        ("-2, 'fails the check', NULL", IntegrityError),
    ],
)
async def test_only_what_another_writer_could_cause_is_a_conflict(database_url, row, raised):
    database = Database(database_url)
    try:
        async with database.write() as connection:
            await connection.exec_driver_sql(TABLE)
            await connection.exec_driver_sql("INSERT INTO trial VALUES (1, 'first', NULL)")
        with pytest.raises(raised):
            async with database.write() as connection:
                await connection.exec_driver_sql(f"INSERT INTO trial VALUES ({row})")
    finally:
        await database.close()


async def test_a_lost_database_is_named_as_the_problem(unused_tcp_port):
    database = Database(f"postgresql://me@127.0.0.1:{unused_tcp_port}/games")
    assert (await database.problem()).startswith("the database is unavailable (")


@pytest.mark.parametrize("turns_of_the_loop", range(1, 8))
async def test_a_write_that_is_cancelled_at_any_point_leaves_the_next_one_free(sqlite_url, turns_of_the_loop):
    async with Database.open(sqlite_url) as database:

        async def write(value):
            async with database.write() as connection:
                await meta.put(connection, "key", value)

        await write("first")
        cancelled = asyncio.create_task(write("cancelled"))
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)
        cancelled.cancel()
        await asyncio.wait([cancelled])
        await write("last")
        async with database.read() as connection:
            assert await meta.get(connection, "key") == "last"
