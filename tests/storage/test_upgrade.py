import asyncio
import itertools
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.config import SetupError
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.engines import sqlite_path
from bot.storage.maintenance import alter, examine
from bot.storage.upgrade import revisions, stored_revision, upgrade
from tests.storage.filling import DROPPED, contents, fill

LATEST = revisions()[-1]
UPGRADE_ON_CUE = """
import asyncio, logging, sys
import alembic.command, aiosqlite, asyncpg
from bot.storage.upgrade import upgrade
logging.basicConfig(level=logging.INFO, stream=sys.stdout)
print("ready", flush=True)
input()
asyncio.run(upgrade(sys.argv[1]))
"""


async def execute(url, statement):
    await alter(url, lambda connection: connection.execute(text(statement)))


async def refusal_of(url):
    with pytest.raises(SetupError) as refused:
        await upgrade(url)
    return str(refused.value)


def with_lesson_columns(tables):
    """The same contents, with each player's places in the tutorials also in the columns that used to hold them."""
    places = {(row["user_id"], row["course"]): row["place"] for row in tables.get("lesson_places", [])}
    players = [
        {f"{course}_lesson": places.get((row["user_id"], course), 0) for course in ("match", "doodle")} | row
        for row in tables["players"]
    ]
    return tables | {"players": players}


def assert_nothing_lost(before, after):
    after = with_lesson_columns(after)
    for name in before.keys() - {"alembic_version"}:
        columns = [each for each in before[name][0] if each in after[name][0] or f"{name}.{each}" not in DROPPED]
        was, now = ([{column: row[column] for column in columns} for row in each[name]] for each in (before, after))
        assert sorted(now, key=repr) == sorted(was, key=repr)


async def test_the_migrations_build_what_schema_py_describes(database_url):
    def differences(connection):
        found = compare_metadata(MigrationContext.configure(connection), schema.metadata)
        for table in schema.metadata.tables.values():  # Alembic does not compare primary keys
            if inspect(connection).get_pk_constraint(table.name)["constrained_columns"] != table.primary_key.c.keys():
                found.append(table.primary_key)
        return found

    await upgrade(database_url)
    assert await examine(database_url, differences) == []


async def test_no_key_comes_from_a_sequence_which_a_restore_would_leave_behind(postgres):
    await upgrade(url := postgres.new_database())
    assert await examine(url, lambda connection: inspect(connection).get_sequence_names()) == []


@pytest.mark.parametrize(("old", "new"), list(itertools.pairwise(revisions())))
async def test_each_migration_keeps_every_value(database_url, old, new):
    await fill(database_url, old)
    before = await contents(database_url)
    await upgrade(database_url, new)
    assert await stored_revision(database_url) == new
    assert_nothing_lost(before, await contents(database_url))


async def test_rebuilding_a_table_keeps_its_children(database_url, next_release):
    await fill(database_url, LATEST)
    before = await contents(database_url)
    next_release()
    await upgrade(database_url)
    after = await contents(database_url)
    assert_nothing_lost(before, after)
    assert {game["novelty"] for game in after["games"]} == {7}


async def test_a_migration_that_fails_half_way_changes_nothing(database_url, next_release):
    await fill(database_url, LATEST)
    before = await contents(database_url)
    next_release('op.execute("DROP TABLE no_such_table")')
    assert "no_such_table" in await refusal_of(database_url)
    assert await contents(database_url) == before


async def test_a_migration_that_leaves_orphans_is_undone(sqlite_url, next_release):
    await fill(sqlite_url, LATEST)
    before = await contents(sqlite_url)
    next_release('op.execute("DELETE FROM games")')
    assert "would have broken it" in await refusal_of(sqlite_url)
    assert await contents(sqlite_url) == before


async def test_a_file_is_copied_before_it_is_migrated_and_only_then(sqlite_url, tmp_path, next_release):
    await fill(sqlite_url, LATEST)
    await upgrade(sqlite_url)
    assert not list(tmp_path.glob("*.bak"))
    async with Database.open(sqlite_url) as database:
        async with database.write() as connection:  # stays in the write-ahead log, which a plain copy would miss
            await connection.execute(schema.meta.insert().values(key="last", value="word"))
        before = await contents(sqlite_url)
        next_release()
        await upgrade(sqlite_url)
    assert await contents(f"{sqlite_url}.schema-{LATEST}.bak") == before


async def test_without_its_copy_a_file_is_not_migrated(sqlite_url, tmp_path, next_release):
    await fill(sqlite_url, LATEST)
    (tmp_path / f"games.db.schema-{LATEST}.bak").mkdir()
    next_release()
    assert "Cannot copy the database" in await refusal_of(sqlite_url)
    assert await stored_revision(sqlite_url) == LATEST and not list(tmp_path.glob("*.part"))


async def test_processes_that_start_together_migrate_once(database_url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    command = (sys.executable, "-c", UPGRADE_ON_CUE, database_url)
    processes = [await asyncio.create_subprocess_exec(*command, **pipes) for _ in range(2)]
    for process in processes:
        await process.stdout.readline()
    printed = await asyncio.gather(*(process.communicate(b"\n") for process in processes))
    assert [process.returncode for process in processes] == [0, 0]
    assert sum(output.count(b"Migrated the database") for output, _ in printed) == 1
    assert await stored_revision(database_url) == LATEST


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
async def test_the_bot_s_file_is_private(sqlite_url):
    await upgrade(sqlite_url)
    assert sqlite_path(sqlite_url).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("revision", "advice"), [("9999", "newer release"), ("ae1027a6acf", "another program")])
async def test_an_unknown_revision_is_left_alone(database_url, revision, advice):
    await fill(database_url, LATEST)
    await execute(database_url, f"UPDATE alembic_version SET version_num = '{revision}'")
    before = await contents(database_url)
    assert advice in await refusal_of(database_url)
    assert await contents(database_url) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"a shopping list\n" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + b"\xff" * 8192 + data[8292:],
    ],
    ids=["text", "cut short", "overwritten"],
)
async def test_a_damaged_file_is_left_alone(sqlite_url, damage):
    await fill(sqlite_url, LATEST, rows=50)
    path = sqlite_path(sqlite_url)
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert "is damaged" in await refusal_of(sqlite_url)
    assert path.read_bytes() == damaged


async def test_another_program_s_file_is_left_alone(sqlite_url):
    with closing(sqlite3.connect(path := sqlite_path(sqlite_url))) as file:
        file.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "another program" in await refusal_of(sqlite_url)
    assert path.read_bytes() == before


async def test_a_place_that_cannot_hold_a_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert f"{tmp_path} is a folder" in await refusal_of(f"sqlite:///{tmp_path}")
    assert f"{tmp_path / 'file'}, which is not a folder" in await refusal_of(f"sqlite:///{tmp_path}/file/a/games.db")
    monkeypatch.setattr(os, "access", lambda path, _: Path(path) != tmp_path)  # root may write anywhere
    assert f"Cannot write to {tmp_path}." in await refusal_of(f"sqlite:///{tmp_path}/new/games.db")


async def test_mistakes_with_postgresql_are_named_without_the_password(postgres, unused_tcp_port):
    url = postgres.new_database()
    guest = f"guest_{url.rpartition('/')[2]}"
    await execute(url, f"CREATE ROLE {guest} LOGIN")
    await execute(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    await execute(url, "CREATE TABLE games (title text)")
    url = url.replace("@", ":hunter2-hunter2@")
    for mistaken, advice in {
        url: "Another program uses that database",
        url + "x": "Create that database",
        url + "?sslmode=yes": "sslmode",
        url + "?hunter2-hunter2=1": "Remove that option",
        url.replace("numbermatch:", "nobody:"): "Check the user and password",
        url.replace("numbermatch:", f"{guest}:"): "may not create tables",
        url.replace(f":{postgres.port}/", f":{unused_tcp_port}/"): "that PostgreSQL is running",
    }.items():
        said = await refusal_of(mistaken)
        assert advice in said and "hunter2" not in said
