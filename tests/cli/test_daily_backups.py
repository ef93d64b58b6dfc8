import asyncio
import math
import os
import shutil
import time
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli import daily_backups
from bot.cli.daily_backups import back_up_if_due, backing_up_daily
from bot.config import SetupError
from bot.storage import backup_folder
from bot.storage.backups import restore
from bot.storage.engines import sqlite_path
from bot.storage.upgrade import revisions, upgrade
from tests.storage.filling import contents, damage_table, fill
from tests.support.waiting import eventually


@pytest.fixture
async def database(sqlite_url):
    await fill(sqlite_url, revisions()[-1])
    return sqlite_path(sqlite_url)


@pytest.fixture
def in_this_process(monkeypatch):
    """Saves the second that a process takes to start."""

    async def copy(database, backup):
        await asyncio.to_thread(daily_backups._copy, database, backup)

    monkeypatch.setattr(daily_backups, "_copy_in_a_process", copy)


def aged(file, days):
    file.parent.mkdir(exist_ok=True)
    file.touch()
    os.utime(file, (then := time.time() - days * backup_folder.DAY_SECONDS, then))
    return file


def old_backup(database, days):
    return aged(database.parent / "backups" / f"{database.name}.2020-01-01-{abs(round(days * 10)):06}.backup", days)


def ages(database):
    return [round(copy.age / backup_folder.DAY_SECONDS, 1) for copy in backup_folder.backups_of(database)]


async def test_a_backup_is_made_once_and_restores_everything(database, sqlite_url, tmp_path):
    assert await back_up_if_due(database, 7) and await back_up_if_due(database, 7)
    [backup] = (tmp_path / "backups").iterdir()
    await restore(copy := f"sqlite:///{tmp_path / 'copy.db'}", backup)
    assert await contents(copy) == await contents(sqlite_url)


async def test_a_database_with_no_data_gets_none_unless_earlier_ones_must_age_out(migrated_sqlite_url, in_this_process):
    database = sqlite_path(migrated_sqlite_url)
    assert await back_up_if_due(database, 1) and not backup_folder.folder_of(database).exists()
    old_backup(database, 2)
    assert await back_up_if_due(database, 1) and ages(database) == [0]


@pytest.mark.parametrize(
    ("days", "before", "after"),
    [
        (7, [0.9], [0.9]),
        (7, [1.1, 2, 3, 4, 5, 6, 7], [0, 1.1, 2, 3, 4, 5, 6]),
        (3, [40, 41, 42], [0, 40, 41]),
        (2, [-30, 2], [0, 2]),
        (3, [-30], [0, math.inf]),
        (0, [2, 8], [2]),
    ],
    ids=["not due", "a week", "a long stop", "a wrong clock", "only a wrong clock", "off"],
)
async def test_the_newest_are_kept(database, in_this_process, days, before, after):
    for age in before:
        old_backup(database, age)
    assert await back_up_if_due(database, days) and ages(database) == after


async def test_the_bot_s_other_copies_expire_and_the_host_s_do_not(database, tmp_path, in_this_process):
    expired = [aged(tmp_path / name, 8) for name in ("games.db.schema-0002.bak", "games.db-wal.bak")]
    expired += [aged(folder / ".numbermatch-0123456789ab.part", 0) for folder in (tmp_path, tmp_path / "backups")]
    others = ("games.db.bak", "backups/2020-01-01.backup", "backups/other.db.2020-01-01-000000.backup")
    kept = [aged(tmp_path / "games.db.schema-0008.bak", 6), *(aged(tmp_path / name, 99) for name in others)]
    for age in range(1, 7):
        old_backup(database, age)
    assert await back_up_if_due(database, 7)
    assert [file for file in expired + kept if file.exists()] == kept


def test_a_clock_that_is_ahead_does_not_take_the_copy_from_before_an_upgrade(tmp_path):
    database, copy = tmp_path / "games.db", aged(tmp_path / "games.db.schema-0008.bak", 1)
    old_backup(database, 0.9)
    backup_folder.remove_expired(database, 7, lambda: time.time() + 30 * backup_folder.DAY_SECONDS)
    assert copy.exists()


def test_a_clock_that_is_behind_takes_the_oldest_backup_and_not_the_newest(tmp_path):
    backups = [aged(tmp_path / f"backups/games.db.2020-01-0{day}-000000.backup", 4 - day) for day in (1, 2, 3)]
    backup_folder.remove_expired(tmp_path / "games.db", 2, lambda: 0)
    assert [backup.exists() for backup in backups] == [False, True, True]


@given(name=st.text("ab.[]*? é", min_size=1, max_size=8).map("x{}".format))
def test_a_database_of_any_name_finds_its_own_backups_alone(tmp_path_factory, name):
    database = tmp_path_factory.mktemp("named") / name
    old_backup(database.with_name("xa"), 3)
    own = old_backup(database, 3)
    assert [copy.path for copy in backup_folder.backups_of(database)] == [own]


async def test_damage_is_logged_keeps_every_backup_and_stops_the_next_start(database, sqlite_url, caplog):
    newest, copy = old_backup(database, 2), aged(database.with_name("games.db.schema-0002.bak"), 9)
    old_backup(database, 3)
    damage_table(database, "games")
    assert not await back_up_if_due(database, 1)
    [logged] = caplog.messages
    assert "daily backup failed" in logged and "is damaged" in logged and f'restore "{newest}"' in logged
    assert ages(database) == [2, 3] and copy.exists()
    with pytest.raises(SetupError, match="is damaged"):
        await upgrade(sqlite_url)


async def test_other_failures_are_logged_with_their_remedy(database, in_this_process, caplog, monkeypatch):
    (folder := backup_folder.folder_of(database)).touch()
    assert not await back_up_if_due(database, 7) and "Make it a writable folder" in caplog.messages[-1]
    folder.unlink()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1 << 30, free=1 << 20))
    assert not await back_up_if_due(database, 7) and "Free some space" in caplog.messages[-1]
    assert not list(folder.iterdir())


async def test_a_running_bot_makes_the_next_when_it_falls_due(database, in_this_process, monkeypatch):
    monkeypatch.setattr(daily_backups, "_CHECK_SECONDS", 0.01)
    monkeypatch.setattr(daily_backups, "back_up_if_due", check := AsyncMock(wraps=back_up_if_due))
    earlier = old_backup(database, 0.5)
    async with backing_up_daily(database, 7):
        await eventually(lambda: check.call_count > 1)
        assert ages(database) == [0.5]
        aged(earlier, 1)
        await eventually(lambda: ages(database) == [0, 1])
