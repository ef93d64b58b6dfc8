"""The migration works out in SQL what the bot now keeps as it goes. The two must agree."""

import asyncio
import random
import shutil
from datetime import date

import pytest

from bot.app.application import Application
from bot.game.registry import daily_games
from bot.storage.backups import tables_at
from bot.storage.maintenance import alter
from bot.storage.upgrade import upgrade
from tests.storage.filling import contents
from tests.support.contests import clearing_in, moment, plant, play
from tests.support.hosting import Clock, actor

BEFORE, TABLES = "0006", "0007"


async def play_eight_days(url, clock):
    chance, clock.now = random.Random(3), moment("2027-03-29 09:00")  # a week that has a new month in it
    async with Application.open(url, clock) as app:
        for game in daily_games():
            await plant(app, date(2027, 3, 29), count=8, game=game)
        for day in range(8):
            for name in "abcdefghi" if day == 0 else "ab":
                await app.dailies.open(actor(name), daily_games()[day == 7])
                clock.now += chance.random()
                await play(app, actor(name), "a1 b1" if name == "i" else clearing_in(chance.randint(2, 4)))
            clock.advance(days=1)
        await app.settler.settle_closed_days()
    return await contents(url)


@pytest.fixture(scope="module")
def played(migrated_file, tmp_path_factory):
    """Every table, as playing leaves it."""
    return asyncio.run(
        play_eight_days(f"sqlite:///{shutil.copy(migrated_file, tmp_path_factory.mktemp('played'))}", Clock())
    )


async def test_stored_results_get_the_keys_points_and_totals_that_playing_gives(played, database_url):
    def copy_old_columns(connection):
        for table in tables_at(BEFORE):
            if table.name in ("games", "entries"):
                rows = [{"title": "", "note": "", "announced": True} | row for row in played[table.name]]
                rows = [{column.name: row[column.name] for column in table.c} for row in rows]
                connection.execute(table.insert(), rows)

    await upgrade(database_url, BEFORE)
    await alter(database_url, copy_old_columns)
    await upgrade(database_url, TABLES)
    migrated = await contents(database_url)
    assert migrated["period_standings"] == played["period_standings"] != []
    for column in ("number", "stars", "above_best", "opened_at"):
        old, new = ({row["game_id"]: row[column] for row in each["entries"]} for each in (played, migrated))
        assert new == old
