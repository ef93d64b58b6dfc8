import asyncio
import gc
import gzip
import os
import random
import threading
import tracemalloc

import pytest
from sqlalchemy import text

from bot.config import SetupError
from bot.storage import backup_file, schema
from bot.storage.backups import back_up, restore, tables_at
from bot.storage.database import Database
from bot.storage.engines import sqlite_path
from bot.storage.maintenance import alter
from bot.storage.upgrade import revisions, stored_revision, upgrade
from tests.storage.filling import add_rows, contents, fill

FIRST_RELEASE, LATEST = "0002", revisions()[-1]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "monday.backup"


@pytest.fixture
async def backup(tmp_path, file):
    await fill(url := f"sqlite:///{tmp_path / 'source.db'}", LATEST, rows=30)
    await back_up(url, file)
    return file


async def refusal_of(url, file):
    with pytest.raises(SetupError) as refused:
        await restore(url, file)
    return str(refused.value)


async def test_a_round_trip_between_any_two_databases_loses_nothing(database_url, second_url, file):
    await fill(database_url, LATEST, rows=210)
    assert await back_up(database_url, file) == await restore(second_url, file) == (210, 210)
    restored = await contents(second_url)
    assert restored == await contents(database_url)
    assert {name for name, rows in restored.items() if len(rows) == 210} == set(schema.metadata.tables)


# test_upgrade.py takes a full PostgreSQL through each of the other revisions.
@pytest.mark.parametrize(
    ("revision", "second_url"),
    [*((revision, "sqlite") for revision in revisions()), (FIRST_RELEASE, "postgres"), (LATEST, "postgres")],
    indirect=["second_url"],
)
async def test_a_backup_of_any_revision_opens_in_a_later_release(sqlite_url, second_url, file, revision, next_release):
    await fill(sqlite_url, revision)
    next_release()
    await back_up(sqlite_url, file)
    assert await stored_revision(sqlite_url) == revision
    await restore(second_url, file)
    await upgrade(sqlite_url)
    assert await contents(second_url) == await contents(sqlite_url)


async def test_the_first_format_is_still_read(sqlite_url, file):
    file.write_text(
        '{"numbermatch_backup":1,"schema":"0001"}\n'
        '{"table":"members","columns":["guild_id","user_id","name"]}\n[1,2,"Zo\\u00eb"]\n{"rows":1}\n'
    )
    await restore(sqlite_url, file)
    [member] = (await contents(sqlite_url))["members"]
    assert (member["guild_id"], member["user_id"], member["name"]) == (1, 2, "Zoë")


async def test_a_backup_is_of_one_moment_and_holds_up_no_writer(database_url, tmp_path, file, monkeypatch):
    await fill(database_url, LATEST)
    before, tables, write = await contents(database_url), tables_at(LATEST), backup_file.write

    def with_a_write_after_each(sections):
        for number, section in enumerate(sections, start=100):
            yield section
            adding = alter(database_url, lambda connection, n=number: add_rows(connection, tables, [n]))
            writer = threading.Thread(target=asyncio.run, args=[adding])
            writer.start()
            writer.join()

    monkeypatch.setattr(backup_file, "write", lambda *given: write(*given[:2], with_a_write_after_each(given[2])))
    await back_up(database_url, file)
    await restore(copy := f"sqlite:///{tmp_path / 'copy.db'}", file)
    assert await contents(copy) == before
    assert len((await contents(database_url))["games"]) == len(before["games"]) + len(tables)


async def test_rows_are_streamed_rather_than_held(database_url, file, tmp_path):
    rows = [{"sheet": str(number), "par": "7" * 5000} for number in range(6000)]
    await upgrade(database_url)
    await alter(database_url, lambda connection: connection.execute(schema.pars.insert(), rows))
    tables_at(LATEST)  # which is slow to trace, and holds no rows
    tracemalloc.start()
    try:
        await back_up(database_url, file)
        await restore(f"sqlite:///{tmp_path / 'copy.db'}", file)
        assert tracemalloc.get_traced_memory()[1] < 6000 * 5000 / 3
    finally:
        tracemalloc.stop()


async def test_other_programs_tables_in_postgresql_stay_out_of_it(postgres, sqlite_url, file):
    await fill(url := postgres.new_database(), LATEST)
    await alter(url, lambda connection: connection.execute(text("CREATE TABLE recipes AS SELECT 'soup' AS name")))
    await back_up(url, file)
    assert b"soup" not in gzip.decompress(file.read_bytes())


async def test_a_full_disk_leaves_no_file_and_no_traceback(database_url, file, tmp_path, monkeypatch, caplog):
    def fill_up(_, data):
        if data.startswith(b"["):
            raise OSError(28, "No space left on device")

    await fill(database_url, LATEST)
    monkeypatch.setattr(gzip.GzipFile, "write", fill_up)
    with pytest.raises(SetupError, match="No space left"):
        await back_up(database_url, file)
    gc.collect()
    assert not list(tmp_path.glob("monday*")) and not [record for record in caplog.records if record.exc_info]


async def test_a_backup_replaces_no_file(sqlite_url, file, monkeypatch):
    await fill(sqlite_url, LATEST)
    with pytest.raises(SetupError, match="already exists"):
        await back_up(sqlite_url, sqlite_path(sqlite_url))

    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("made meanwhile"))
    with pytest.raises(SetupError, match="File exists"):
        await back_up(sqlite_url, file)
    assert file.read_text() == "made meanwhile"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
async def test_a_backup_is_private(backup):
    assert backup.stat().st_mode & 0o077 == 0


async def test_a_database_in_use_is_not_restored_over(database_url, backup):
    await fill(database_url, LATEST, rows=1)
    before = await contents(database_url)
    said = await refusal_of(database_url, backup)
    assert "is not empty" in said and ("move that file" if sqlite_path(database_url) else "an empty database") in said
    assert await contents(database_url) == before


async def test_a_database_that_the_bot_has_only_started_on_counts_as_empty(database_url, backup):
    await upgrade(database_url)
    await alter(database_url, lambda connection: add_rows(connection, [schema.meta, schema.pars], [0]))
    assert await restore(database_url, backup) == (30, 30)


async def test_the_journal_of_a_file_that_was_moved_aside_does_no_harm(sqlite_url, backup, tmp_path):
    journal = tmp_path / "games.db-wal"
    async with Database.open(sqlite_url) as database:
        async with database.write() as connection:
            await connection.run_sync(add_rows, [schema.games], [99])
        left_behind = journal.read_bytes()
    sqlite_path(sqlite_url).unlink()
    journal.write_bytes(left_behind)
    assert await restore(sqlite_url, backup) == (30, 30)


def changed_at(data, place):
    return data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]


def test_a_backup_that_is_cut_or_changed_anywhere_cannot_be_read(backup):
    whole = backup.read_bytes()
    for place in (*random.Random(6).sample(range(200, len(whole) - 8), 10), len(whole) - 6):
        for damaged in (whole[:place], changed_at(whole, place)):
            backup.write_bytes(damaged)
            with pytest.raises(SetupError, match="cut short or damaged"):
                list(backup_file.read(backup))


async def test_damage_that_shows_half_way_or_only_at_the_end_restores_nothing(database_url, backup):
    whole = backup.read_bytes()
    await upgrade(database_url)
    before = await contents(database_url)
    for place in (len(whole) // 2, len(whole) - 6):
        backup.write_bytes(changed_at(whole, place))
        assert "cut short or damaged" in await refusal_of(database_url, backup)
    assert await contents(database_url) == before
    backup.write_bytes(whole)
    assert await restore(database_url, backup) == (30, 30)


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: lines[:-1],
        lambda lines: lines[:-2] + lines[-1:],
        lambda lines: lines + lines,
        lambda lines: [*lines[:-2], lines[-3], lines[-1]],
        lambda lines: [*lines[:-2], b"7\n", lines[-1]],
        lambda lines: [line.replace(b'"table":"pars"', b'"table":"parts"') for line in lines],
        lambda lines: [line.replace(b'"successor"', b'"heir"') for line in lines],
    ],
    ids=["no end", "row lost", "two in one", "row doubled", "not a row", "unknown table", "unknown column"],
)
async def test_an_unpacked_backup_that_was_edited_restores_nothing(sqlite_url, backup, edit):
    backup.write_bytes(b"".join(edit(gzip.decompress(backup.read_bytes()).splitlines(keepends=True))))
    assert "cut short or damaged" in await refusal_of(sqlite_url, backup)
    assert await contents(sqlite_url) == {}


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "not a Number Match backup"),
        (b"\x89PNG\r\n", "not a Number Match backup"),
        (gzip.compress(b"[1]\n"), "not a Number Match backup"),
        (b"SQLite format 3\0", "is a SQLite database"),
        (gzip.compress(b'{"numbermatch_backup": 1, "schema": "9999"}\n'), "newer release"),
        (gzip.compress(b'{"numbermatch_backup": 2, "schema": "0001"}\n'), "newer release"),
    ],
    ids=["empty", "picture", "other gzip", "database", "newer schema", "newer format"],
)
async def test_another_kind_of_file_is_refused_before_a_database_is_made(sqlite_url, file, data, advice):
    file.write_bytes(data)
    assert advice in await refusal_of(sqlite_url, file)
    assert not sqlite_path(sqlite_url).exists()


async def test_a_backup_that_does_not_read_back_is_not_kept(sqlite_url, file, tmp_path, monkeypatch):
    await fill(sqlite_url, LATEST)
    write = gzip.GzipFile.write
    monkeypatch.setattr(gzip.GzipFile, "write", lambda packed, data: write(packed, data.replace(b"[", b"?")))
    with pytest.raises(SetupError, match="could not be read back"):
        await back_up(sqlite_url, file)
    assert not file.exists() and not list(tmp_path.glob("*.part"))


def test_a_backup_under_way_is_not_taken_for_a_left_over(file):
    def sections():
        backup_file.remove_abandoned_drafts(file.parent)
        yield backup_file.Section("meta", ["key", "value"], [["a", "b"]])

    backup_file.write(file, LATEST, sections())
    assert [section.rows for section in backup_file.read(file)] == [[["a", "b"]]]
