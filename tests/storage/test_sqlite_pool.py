import asyncio

import pytest
from sqlalchemy import insert, select, text

from bot.errors import StorageUnavailable
from bot.storage import engines
from bot.storage.database import Database
from bot.storage.schema import meta

SLOW = text("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500000) SELECT count(*) FROM n")


async def add(database, key, then=None):
    async with database.write() as connection:
        await connection.execute(insert(meta).values(key=key, value="test"))
        if then:
            await then(connection)


async def keys(database):
    async with database.read() as connection:
        return set(await connection.scalars(select(meta.c.key).where(meta.c.value == "test")))


async def test_a_wait_for_the_writer_ends_as_an_outage_and_leaves_it_usable(migrated_sqlite_url, monkeypatch):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.01)
    async with Database.open(migrated_sqlite_url) as database:
        async with database.write():
            with pytest.raises(StorageUnavailable):
                await add(database, "late")
        await add(database, "next")
        assert await keys(database) == {"next"}


async def test_a_write_that_is_cancelled_in_a_statement_keeps_nothing_and_the_next_one_works(migrated_sqlite_url):
    running = asyncio.Event()

    async def run_slowly(connection):
        running.set()
        await connection.execute(SLOW)
        await asyncio.Event().wait()

    async with Database.open(migrated_sqlite_url) as database:
        cancelled = asyncio.create_task(add(database, "cancelled", run_slowly))
        await running.wait()
        following = asyncio.create_task(add(database, "next"))
        await asyncio.sleep(0.01)
        cancelled.cancel()
        await following
        assert await keys(database) == {"next"}
