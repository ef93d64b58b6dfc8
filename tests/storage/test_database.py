import pytest
from sqlalchemy.exc import IntegrityError

from bot.storage.database import Database
from bot.storage.errors import Conflict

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
