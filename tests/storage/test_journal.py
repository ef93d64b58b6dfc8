import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import database as database_module
from bot.storage import journal, meta, schema
from bot.storage.backups import back_up, restore
from bot.storage.database import Database
from bot.storage.engines import sqlite_path


@pytest.fixture
def path(migrated_sqlite_url):
    return sqlite_path(migrated_sqlite_url)


@pytest.fixture
def never_idle(monkeypatch):
    monkeypatch.setattr(database_module, "_IDLE_SECONDS", 3600)


async def put(database, value):
    async with database.write() as connection:
        await meta.put(connection, "key", value)


async def value_in(url):
    async with Database.open(url) as database, database.read() as connection:
        return await meta.get(connection, "key")


def as_a_kill_leaves_it(path):
    return Path(shutil.copytree(path.parent, path.parent / "killed"), path.name)


def files_holding(folder, text):
    return [file.name for file in folder.iterdir() if text.encode() in file.read_bytes()]


async def until_empty(path):
    async with asyncio.timeout(10):
        while not journal.is_empty(path):
            await asyncio.sleep(0.01)


async def test_an_idle_bot_has_everything_in_the_file_itself(sqlite_url, path, tmp_path):
    async with Database.open(sqlite_url) as database:
        await put(database, "latest")
        await until_empty(path)
        shutil.copy(path, tmp_path / "copy.db")
    assert await value_in(f"sqlite:///{tmp_path / 'copy.db'}") == "latest"


@pytest.mark.parametrize("emptied", [0, 1, 3])
async def test_a_kill_loses_nothing_from_the_journal(sqlite_url, path, never_idle, emptied):
    async with Database.open(sqlite_url) as database, Database.open(sqlite_url) as second:
        for number in range(emptied):
            await put(database, str(number))
            await second.empty_journal()
        for writer in (database, second, database):
            await put(writer, "first")
        await put(second, "latest")
        killed = as_a_kill_leaves_it(path)
    assert await value_in(f"sqlite:///{killed}") == "latest"


@pytest.mark.parametrize("first_use", ["start", "backup"])
async def test_an_older_copy_is_not_mixed_with_a_left_over_journal(sqlite_url, path, never_idle, first_use, tmp_path):
    async with Database.open(sqlite_url) as database:
        await put(database, "older")
    older = path.read_bytes()
    async with Database.open(sqlite_url) as database:
        await put(database, "newer" * 10_000)
        killed = as_a_kill_leaves_it(path)
    killed.write_bytes(older)
    url = f"sqlite:///{killed}"
    if first_use == "backup":
        await back_up(url, tmp_path / "a.backup")
        await restore(url := f"sqlite:///{tmp_path / 'restored.db'}", tmp_path / "a.backup")
    assert await value_in(url) == "older"
    assert files_holding(killed.parent, "newernewer") == ["games.db-wal.bak"]


async def test_a_newer_copy_is_not_mixed_with_one_either(sqlite_url, path, never_idle):
    async with Database.open(sqlite_url) as database:
        await put(database, "older")
        killed = as_a_kill_leaves_it(path)
    async with Database.open(sqlite_url) as database:
        await put(database, "newer")
    shutil.copy(path, killed)
    assert await value_in(f"sqlite:///{killed}") == "newer"


async def test_what_is_deleted_leaves_both_files_once_a_reader_has_gone(sqlite_url, path, tmp_path):
    async with Database.open(sqlite_url) as database:
        await put(database, "Ada Lovelace")
        await put(database, "")
        await database.empty_journal()
        assert files_holding(tmp_path, "Lovelace") == []

        await put(database, "Ada Lovelace")
        with closing(sqlite3.connect(path)) as backup:
            backup.executescript("BEGIN; SELECT * FROM meta")
            await put(database, "")
            await database.empty_journal()
            assert files_holding(tmp_path, "Lovelace")
        await until_empty(path)
        assert files_holding(tmp_path, "Lovelace") == []


async def test_deleted_rows_are_overwritten_however_sqlite_was_built(sqlite_url, path, monkeypatch):
    def with_upstream_defaults(*arguments, connect=sqlite3.connect, **options):
        file = connect(*arguments, **options)
        file.execute("PRAGMA secure_delete = OFF")
        return file

    monkeypatch.setattr(sqlite3, "connect", with_upstream_defaults)
    async with Database.open(sqlite_url) as database:
        await put(database, "Ada Lovelace" * 1000)
        async with database.write() as connection:
            await connection.execute(schema.meta.delete())
    assert files_holding(path.parent, "Lovelace") == []
