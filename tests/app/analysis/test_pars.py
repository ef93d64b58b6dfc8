"""Par is searched for once, and never holds up the end of a sheet."""

import asyncio
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot.app.analysis import pars
from bot.solver.interface import find_par
from bot.storage import pars as stored_pars
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.searches import ALICE, Searches, play, start
from tests.support.waiting import eventually


@pytest.fixture
def searches(app, monkeypatch):
    for name in ("_AHEAD_SECONDS", "_THOROUGH_SECONDS", "_QUICK_SECONDS", "_PATIENCE_SECONDS"):
        monkeypatch.setattr(pars, name, 120)
    return Searches(app.pool)


async def stored(app, setup):
    """The par that is stored once every search has ended."""
    await asyncio.gather(*app.pars._searches._tasks)
    return await app.pars.known(setup, 1)


async def blocked(app, connection):
    """Waits until another writer is held up by this transaction."""
    if connection.dialect.name == "sqlite":
        await eventually(lambda: len(app.database.queue))
        return
    waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    async with asyncio.timeout(60):
        while not (await connection.exec_driver_sql(waiters)).scalar():
            pass


async def test_a_sheet_that_many_are_finishing_is_searched_once_in_the_background(app, searches):
    searches.hold()
    for who in (ALICE, actor("bob")):
        setup = (await start(app, "37" * 7, who)).game.setup
        await play(app, "a1 b1", who)
    searches.release()
    par = await stored(app, setup)
    assert par.proved and await app.pars.promptly(1, setup, 1) == par == await app.pars.thoroughly(1, setup, 1)
    assert searches.asked == [(None, "find_par")]


async def test_a_par_that_is_late_is_left_out_but_kept_for_next_time(app, searches, monkeypatch):
    monkeypatch.setattr(pars, "_PATIENCE_SECONDS", 0)
    setup = game_on("1144").setup
    searches.hold()
    assert await app.pars.promptly(1, setup, 1) is None
    await eventually(lambda: searches.asked)
    searches.release()
    assert (await stored(app, setup)).moves == 1


async def test_a_search_that_finds_nothing_is_repeated_only_with_more_time(app, searches):
    setup = game_on("12", adds=0).setup
    assert [await app.pars.thoroughly(1, setup, 1) for _ in range(2)] == [None, None]
    assert len(searches.asked) == 1
    await app.pars.improve(setup, 240)
    assert len(searches.asked) == 2


async def test_a_stored_par_gives_way_only_to_a_better_one(app, searches):
    setup = game_on("1144").setup
    best = await app.pool.run(1, find_par, setup, 1, seconds=120)
    rough = replace(best, moves=2, proved=False)
    for known, found, kept in ((rough, best, best), (replace(best, proved=False), rough, replace(best, proved=False))):
        async with app.database.write() as connection:
            await stored_pars.put(connection, setup, 1, known)
        app.pool.run = AsyncMock(return_value=found)
        assert await pars.Pars(app.database, app.pool).thoroughly(1, setup, 1) == kept == await stored(app, setup)


async def test_a_worse_par_that_is_stored_at_the_same_moment_does_not_replace_a_better(app):
    setup = game_on("1144").setup
    best = find_par(setup, 1, 120)

    async def keep(moves):
        async with app.database.write() as connection:
            await stored_pars.keep_better(connection, setup, 1, replace(best, moves=moves, proved=False))

    await keep(9)
    async with app.database.write() as connection:
        await stored_pars.keep_better(connection, setup, 1, replace(best, moves=10, proved=False))  # only reads
        rival = asyncio.create_task(keep(5))
        await blocked(app, connection)
        await stored_pars.keep_better(connection, setup, 1, best)
    await rival
    assert await stored(app, setup) == best
