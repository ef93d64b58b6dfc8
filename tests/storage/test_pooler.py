"""PostgreSQL behind a real PgBouncer in transaction mode, as Supabase and Neon offer it."""

import asyncio

import pytest

from bot.storage import meta
from bot.storage.backups import back_up, restore
from bot.storage.database import Database
from bot.storage.upgrade import check_usable, revisions, upgrade
from tests.support.hosting import HostedBot, board_in, score_of
from tests.support.pgbouncer import running_pgbouncer


@pytest.fixture(scope="module")
def new_pooled_database(postgres):
    with running_pgbouncer(postgres.port) as port:
        yield lambda: postgres.new_database().replace(f":{postgres.port}/", f":{port}/")


async def test_a_game_is_played_backed_up_restored_and_played_on(new_pooled_database, standin, clock, tmp_path):
    first, second = new_pooled_database() + "?pgbouncer=true", new_pooled_database()
    async with HostedBot(standin, first, clock):
        await standin.slash("newgame", board="375591234")
        assert score_of(await standin.slash("move", cells="a1 b1")) == 2
        assert score_of(await standin.slash("move", cells="c1 d1")) == 4
        assert await back_up(first, tmp_path / "pooled.backup") == (1, 1)
    assert await restore(second, tmp_path / "pooled.backup") == (1, 1)
    async with HostedBot(standin, second, clock):
        assert score_of(await standin.click(board_in(standin), "Undo")) == 2


async def test_processes_that_start_together_migrate_an_old_schema_once(new_pooled_database):
    url = new_pooled_database()
    await upgrade(url, revisions()[0])
    await asyncio.gather(*(upgrade(url) for _ in range(4)))
    assert await check_usable(url) == revisions()[-1]


async def test_more_clients_than_sessions_each_get_their_own_answers(new_pooled_database):
    async def write_and_read(number):
        async with database.write() as connection:
            await meta.put(connection, f"key {number}", str(number))
        async with database.read() as connection:
            return [await meta.get(connection, f"key {number}") for _ in range(3)]

    async with Database.open(new_pooled_database()) as database:
        answers = await asyncio.gather(*map(write_and_read, range(40)))
    assert answers == [[str(number)] * 3 for number in range(40)]
