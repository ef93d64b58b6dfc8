"""The migrations work out what the bot now keeps as it goes. The two must agree."""

import asyncio
import random
import shutil
from datetime import date

import pytest

from bot.app.application import Application
from bot.contest.results import Result
from bot.game.registry import daily_games, game_type
from bot.storage.backups import tables_at
from bot.storage.maintenance import alter
from bot.storage.upgrade import upgrade
from tests.storage.filling import contents
from tests.support.contests import clearing_in, moment, plant, play
from tests.support.hosting import Clock, actor

BEFORE = "0006"


async def play_eight_days(url, clock):
    chance, clock.now = random.Random(3), moment("2027-03-29 09:00")  # a week that has a new month in it
    async with Application.open(url, clock) as app:
        for game in daily_games():
            await plant(app, date(2027, 3, 29), count=8, game=game)
        for day in range(8):
            for name in "abcdefghi" if day == 0 else "ab":
                await app.dailies.open(actor(name), daily_games()[day == 7])
                clock.now += chance.random()
                if name == "b" and day in (0, 7):
                    for line in ("hint", "a1 b1", "hint", "undo"):
                        await play(app, actor(name), line)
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


async def test_stored_results_get_the_keys_and_numbers_that_playing_gives(played, database_url):
    def copy_old_columns(connection):
        for table in tables_at(BEFORE):
            if table.name in ("games", "attempts", "entries"):
                rows = [
                    {"title": "", "note": "", "announced": True, "at_par": False, "beat_par": False, "hinted_at": ""}
                    | row
                    for row in played[table.name]
                ]
                rows = [{column.name: row[column.name] for column in table.c} for row in rows]
                connection.execute(table.insert(), rows)

    await upgrade(database_url, BEFORE)
    await alter(database_url, copy_old_columns)
    await upgrade(database_url)
    migrated = await contents(database_url)
    for table, column in (("entries", "number"), ("entries", "opened_at"), ("attempts", "number")):
        old, new = ({row["game_id"]: row[column] for row in each[table]} for each in (played, migrated))
        assert new == old != {}
    for row in migrated["entries"]:
        assert row["sort_key"] == Result(*map(row.get, Result._fields)).old_sort_key(game_type(row["series"]))
