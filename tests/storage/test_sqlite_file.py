"""A damaged file and a full disk, at a start and while the bot runs."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.config import SetupError
from bot.errors import StorageUnavailable
from bot.storage import meta, schema
from bot.storage.database import Database
from bot.storage.engines import sqlite_path
from bot.storage.upgrade import revisions, upgrade
from tests.storage.filling import damage_table, fill


@pytest.fixture
async def path(sqlite_url):
    await fill(sqlite_url, revisions()[-1])
    return sqlite_path(sqlite_url)


async def test_a_start_reads_the_whole_file_only_after_damage_was_seen(sqlite_url, path):
    sound = path.read_bytes()
    damage_table(path, "games")
    async with Database.open(sqlite_url) as database:
        assert await database.problem() is None
        with pytest.raises(StorageUnavailable):
            async with database.read() as connection:
                await connection.execute(select(schema.games))
        assert "is damaged" in await database.problem()
    before = path.read_bytes()
    with pytest.raises(SetupError, match=r"is damaged .* move the file aside, and restore"):
        await upgrade(sqlite_url)
    assert path.read_bytes() == before

    path.write_bytes(sound)
    async with Database.open(sqlite_url) as database:
        assert await database.problem() is None


async def test_a_new_file_does_not_inherit_the_damage_of_the_old(sqlite_url, path):
    path.with_name("games.db-damaged").touch()
    path.unlink()
    async with Database.open(sqlite_url) as database:
        assert await database.problem() is None


async def test_a_damaged_file_is_not_upgraded(sqlite_url, path, next_release):
    damage_table(path, "players")
    before = path.read_bytes()
    next_release()
    with pytest.raises(SetupError, match="is damaged"):
        await upgrade(sqlite_url)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("mishap", "said"),
    [(lambda path: path.write_text("a shopping list " * 99), "is damaged"), (lambda path: path.unlink(), "or deleted")],
)
async def test_a_file_that_is_ruined_under_an_idle_bot_is_noticed(sqlite_url, path, mishap, said):
    async with Database.open(sqlite_url) as database:
        assert await database.problem() is None
        mishap(path)
        assert said in await database.problem()


async def test_a_database_that_takes_no_writes_is_a_problem_until_it_does(sqlite_url, path, monkeypatch):
    monkeypatch.setattr("bot.storage.engines.BUSY_SECONDS", 0)
    async with Database.open(sqlite_url) as database:
        with closing(sqlite3.connect(path)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageUnavailable):
                async with database.write() as connection:
                    await meta.put(connection, "key", "value")
            assert "locked" in await database.problem()
        assert await database.problem() is None


async def test_a_full_disk_is_named_by_the_health_check_and_by_a_start(sqlite_url, path, monkeypatch):
    def fail(*_, **__):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR
        raise error

    async with Database.open(sqlite_url) as database:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1 << 30, free=0))
        assert await database.problem() == f"The disk that holds {path} is full. Free some space on it."
    monkeypatch.setattr(sqlite3, "connect", fail)
    for url in (sqlite_url, f"{sqlite_url}.new"):
        with pytest.raises(SetupError, match=r"is full\. Free some space"):
            await upgrade(url)
