"""A host who sets nothing up and reads no warning."""

import asyncio
import os
import re
import shutil
import signal
import sys

import aiohttp
import pytest

from bot.config import data_folder
from bot.storage import schema
from bot.storage.backups import back_up
from bot.storage.maintenance import alter
from bot.storage.upgrade import stored_revision, upgrade
from tests.process.support import NUMBERMATCH
from tests.support.faults import PAIRS
from tests.support.hosting import score_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


async def refusal_of(standin, folder, *arguments, **settings):
    bot = await standin.spawn([NUMBERMATCH, *arguments], settings, cwd=folder)
    assert await bot.wait(60) == 2
    return bot.output[-1]


async def test_a_bot_with_only_a_token_backs_itself_up_and_moves_to_a_new_computer(standin, tmp_path, unused_tcp_port):
    database = data_folder() / "numbermatch.db"
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # if the tests run under nohup, the bot would rightly ignore it
    await standin.start([NUMBERMATCH], cwd=tmp_path)
    await standin.slash("newgame", board=PAIRS)
    await standin.slash("move", cells="a1 b1")
    assert await standin.kill(signal.SIGHUP) == 0
    assert not database.with_name("numbermatch.db-wal").exists()

    await standin.start([NUMBERMATCH], {"METRICS_PORT": str(unused_tcp_port)}, cwd=tmp_path)
    assert await standin.until(lambda: any("Backed the database up" in line for line in standin.output), 60)
    async with aiohttp.request("GET", f"http://127.0.0.1:{unused_tcp_port}/metrics") as response:
        assert float(re.search(r"\nnumbermatch_backup_age_seconds (.*)", await response.text())[1]) < 100
    await standin.kill(signal.SIGTERM)
    [backup] = database.with_name("backups").glob("*.backup")

    database.unlink()
    said = await refusal_of(standin, tmp_path)
    assert str(database) in said and str(backup) in said and not database.exists()

    elsewhere = {"XDG_DATA_HOME": str(tmp_path / "new computer")}
    shutil.copy(backup, tmp_path / "move.backup")
    assert await (await standin.spawn([NUMBERMATCH, "restore", "move.backup"], elsewhere, cwd=tmp_path)).wait(60) == 0
    await standin.start([NUMBERMATCH], elsewhere, cwd=tmp_path)
    assert score_of(await standin.slash("move", cells="c1 d1")) == 4


async def test_two_shards_on_one_file_make_one_backup(standin, migrated_sqlite_url, tmp_path):
    await alter(migrated_sqlite_url, lambda connection: connection.execute(schema.servers.insert(), {"guild_id": 1}))
    settings = [{"DATABASE_URL": migrated_sqlite_url, "SHARD_COUNT": "2", "SHARD_IDS": shard} for shard in "01"]
    bots = [await standin.spawn([NUMBERMATCH], each, cwd=tmp_path) for each in settings]
    await asyncio.gather(*(bot.wait_ready() for bot in bots))
    assert await standin.until(lambda: any("Backed the database up" in line for line in bots[0].output), 60)
    assert len(list(tmp_path.glob("backups/*.backup"))) == 1 and not list(tmp_path.glob("backups/*.part"))
    assert not [line for line in bots[1].output if "daily_backups" in line]


@pytest.mark.parametrize("revision", ["0008", None])
async def test_another_bot_s_database_is_neither_upgraded_nor_used(standin, sqlite_url, tmp_path, revision):
    await upgrade(sqlite_url, revision)
    before = await stored_revision(sqlite_url)
    await alter(
        sqlite_url, lambda connection: connection.execute(schema.meta.insert(), {"key": "commands:1", "value": ""})
    )
    assert "belongs to another bot" in await refusal_of(standin, tmp_path, DATABASE_URL=sqlite_url)
    assert await stored_revision(sqlite_url) == before and standin.gateway.identifies == 0


async def test_a_backup_that_is_stopped_leaves_nothing_and_one_that_is_killed_is_cleared_up(
    standin, migrated_sqlite_url, tmp_path
):
    url, folder = migrated_sqlite_url, tmp_path / "out"
    folder.mkdir()
    rows = [{"sheet": str(number), "par": os.urandom(2000).hex()} for number in range(4000)]
    await alter(url, lambda connection: connection.execute(schema.pars.insert(), rows))

    async def stopped_by(number):
        backup = await standin.spawn([NUMBERMATCH, "backup", "a.backup"], {"DATABASE_URL": url}, cwd=folder)
        async with asyncio.timeout(60):
            while not any(draft.stat().st_size for draft in folder.iterdir()):
                await asyncio.sleep(0.002)
        return await backup.kill(number), backup.output

    assert await stopped_by(signal.SIGTERM) == (130, []) and not os.listdir(folder)
    await stopped_by(signal.SIGKILL)
    assert list(folder.glob("*.part"))
    await alter(url, lambda connection: connection.execute(schema.pars.delete()))
    await back_up(url, folder / "b.backup")
    assert os.listdir(folder) == ["b.backup"]
