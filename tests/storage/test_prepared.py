"""A prepared statement goes round SQLAlchemy on SQLite, and must give what SQLAlchemy would."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import BigInteger, Boolean, Double, Text, bindparam, insert, select, update

from bot.storage.database import Conflict, Database
from bot.storage.prepared import Prepared
from bot.storage.schema import meta

ADD = Prepared(insert(meta))
TYPES = {"flag": Boolean, "whole": BigInteger, "real": Double, "text": Text}
ECHO = select(*(bindparam(name, type_=kind).label(name) for name, kind in TYPES.items()))
VALUES = {
    "flag": st.booleans(),
    "whole": st.integers(-(2**63), 2**63 - 1),
    "real": st.floats(allow_nan=False),
    "text": st.text(),
}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(values=st.fixed_dictionaries({name: st.none() | each for name, each in VALUES.items()}))
async def test_values_come_back_as_sqlalchemy_gives_them(migrated_sqlite_url, values):
    database = Database(migrated_sqlite_url)
    async with database.read() as connection:
        ours, theirs = await Prepared(ECHO).run(connection, values), (await connection.execute(ECHO, values)).one()
    await database.close()
    assert repr(ours._asdict()) == repr(theirs._asdict())


async def test_a_write_says_whether_it_found_its_row_and_a_taken_key_is_a_conflict(database_url):
    change = Prepared(update(meta).where(meta.c.key == bindparam("name"), meta.c.value != "").returning(meta.c.value))
    async with Database.open(database_url) as database:
        async with database.write() as connection:
            assert await ADD.run(connection, {"key": "a", "value": "1"}) is None
            assert (await change.run(connection, {"name": "a", "value": "2"})).value == "2"
            assert await change.run(connection, {"name": "b", "value": "2"}) is None
        with pytest.raises(Conflict):
            async with database.write() as connection:
                await ADD.run(connection, {"key": "b", "value": "1"})
                await ADD.run(connection, {"key": "a", "value": "1"})
        async with database.read() as connection:
            assert await connection.scalar(select(meta.c.value).where(meta.c.key == "b")) is None


async def test_a_write_that_is_cancelled_while_it_waits_for_the_lock_does_not_keep_it(migrated_sqlite_url):
    async def add(key):
        async with database.write() as connection:
            await ADD.run(connection, {"key": key, "value": ""})

    async with Database.open(migrated_sqlite_url) as database:
        await add("committed")
        with closing(sqlite3.connect(database.path)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            waiting = asyncio.create_task(add("cancelled"))
            await asyncio.sleep(0.05)
            waiting.cancel()
            other_program.rollback()
            await asyncio.wait([waiting])
            other_program.execute("BEGIN IMMEDIATE")
            assert not other_program.execute("SELECT 1 FROM meta WHERE key = 'cancelled'").fetchall()
