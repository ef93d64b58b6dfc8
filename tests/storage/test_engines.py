import sqlite3
from contextlib import closing

import pytest

from bot.config import SetupError
from bot.storage.database import Database
from bot.storage.upgrade import upgrade


async def test_sqlite_writes_are_flushed_and_checked(sqlite_url):
    async with Database.open(sqlite_url) as database, database.write() as connection:
        for pragma, value in {"synchronous": 2, "foreign_keys": 1, "journal_mode": "wal"}.items():
            assert (await connection.exec_driver_sql(f"PRAGMA {pragma}")).scalar() == value


async def test_a_sqlite_transaction_holds_the_write_lock_from_its_first_read(sqlite_url):
    async with Database.open(sqlite_url) as database:
        with closing(sqlite3.connect(database.path, timeout=0)) as other_program:
            async with database.write() as connection:
                await connection.exec_driver_sql("SELECT 1")
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other_program.execute("BEGIN IMMEDIATE")
            other_program.execute("BEGIN IMMEDIATE")


async def test_an_old_sqlite_is_named_before_anything_is_made(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(SetupError, match=r"SQLite 3\.34\.1, and the bot needs 3\.35"):
        await upgrade(sqlite_url)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=prefer&channel_binding=prefer&connect_timeout=10",
        "pgbouncer=true&connection_limit=1&schema=public&supa=base-pooler.x",
        "keepalives=1&keepalives_idle=30&gssencmode=disable&application_name=my%20bot",
    ],
    ids=["Neon", "Supabase", "libpq"],
)
async def test_a_url_works_as_its_provider_gives_it(postgres, options):
    async with Database.open(f"{postgres.new_database()}?{options}") as database:
        assert await database.problem() is None
