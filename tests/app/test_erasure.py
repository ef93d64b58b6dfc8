import asyncio
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import select, update

from bot.app.application import Application
from bot.app.intents import OpenGame
from bot.app.load.gate import Erasing
from bot.config import data_folder
from bot.errors import StorageUnavailable
from bot.game.tutorial import LessonStep
from bot.records import Kind
from bot.storage import personal
from bot.storage.backups import back_up, restore
from bot.storage.engines import sqlite_path
from bot.storage.schema import games
from bot.storage.upgrade import upgrade
from bot.storage.web_sessions import SessionEnded
from tests.storage.filling import contents
from tests.support.contests import clear_daily, moment, plant, play
from tests.support.hosting import actor
from tests.support.pages import page_of, served, start_on
from tests.support.searches import ask, current, give_up

ALICE, BOB, ADMIN = actor(), actor("bob"), actor("boss", admin=True)


async def tables_with(url, who=ALICE):
    held = {name: str(rows) for name, rows in (await contents(url)).items()}
    return {name for name, text in held.items() if str(who.user_id) in text or who.name in text}


def files_with(*folders, who=ALICE):
    """Names the files that hold the player's name, or their id as text or as SQLite stores a number."""
    forms = (who.name.encode(), str(who.user_id).encode(), who.user_id.to_bytes(8))
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return {path.name for path in files if any(form in path.read_bytes() for form in forms)}


async def play_a_little(app, who=ALICE):
    """Leaves the player with a finished game and an open one, which is returned."""
    await give_up(app, who, (await start_on(app, who, "192837465")).id)
    record = await start_on(app, who, "192837465")
    await play(app, who, "a1 b1")
    return record


def delete_without_overwriting(path):
    """Leaves Alice's name in a free page, as SQLite does by default."""
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA secure_delete = OFF")
        file.execute("INSERT INTO meta VALUES ('old', ?)", ["alice " * 50_000])
        file.execute("DELETE FROM meta WHERE key = 'old'")


async def test_no_file_holds_an_erased_player_once_they_are_told(migrated_sqlite_url, clock, tmp_path):
    async with Application.open(migrated_sqlite_url, clock) as app:
        await play_a_little(app)
        await start_on(app, ALICE, "192837465", kind=Kind.SHARED)
        await play(app, ALICE, "a1 b1")
        await play_a_little(app, BOB)
        assert files_with(tmp_path)
        await app.privacy.erase(ALICE.user_id)
        assert files_with(tmp_path, data_folder()) == set()
    assert files_with(tmp_path, data_folder()) == set()
    assert files_with(tmp_path, who=BOB) == {"games.db"}


@pytest.mark.parametrize("at_a_stop", [True, False])
async def test_an_erasure_clears_the_files_unused_space(migrated_sqlite_url, clock, tmp_path, at_a_stop):
    async with Application.open(migrated_sqlite_url, clock) as app:
        delete_without_overwriting(app.database.path)
        await app.privacy.erase(ALICE.user_id)
        assert files_with(tmp_path) == {"games.db"}
        if not at_a_stop:
            await app.eraser.catch_up()
            assert files_with(tmp_path) == set()
    assert files_with(tmp_path) == set()


async def test_what_an_earlier_release_deleted_goes_at_the_first_start(sqlite_url, clock, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.app.erasure._MOST_BYTES_COMPACTED_IN_PLAY", 0)  # however large the file is
    await upgrade(sqlite_url, "0008")
    with closing(sqlite3.connect(sqlite_path(sqlite_url), isolation_level=None)) as file:
        file.execute("INSERT INTO meta VALUES ('daily_secret', 'abc')")
    delete_without_overwriting(sqlite_path(sqlite_url))
    assert "games.db" in files_with(tmp_path)
    async with Application.open(sqlite_url, clock):
        assert not files_with(tmp_path) & {"games.db", "games.db-wal"}


async def test_a_restored_backup_is_erased_again_and_a_later_one_keeps_new_games(app, database_url, clock, tmp_path):
    async def restored(name):
        url = f"sqlite:///{tmp_path}/{name}/restored.db"
        await restore(url, tmp_path / f"{name}.backup")
        assert "games" in await tables_with(url)
        async with Application.open(url, clock):
            assert "games" in await tables_with(url, BOB)
            return url

    await play_a_little(app)
    await play_a_little(app, BOB)
    await back_up(database_url, tmp_path / "before.backup")
    await app.privacy.erase(ALICE.user_id)
    new_game = await play_a_little(app)
    await back_up(database_url, tmp_path / "after.backup")
    assert await tables_with(await restored("before")) == set()
    assert new_game.id in [game["id"] for game in (await contents(await restored("after")))["games"]]

    await app.privacy.erase(ALICE.user_id)
    shutil.copy(tmp_path / "after.backup", tmp_path / "between.backup")
    assert await tables_with(await restored("between")) == set()


async def test_an_older_file_copied_back_is_erased_again_only_once(migrated_sqlite_url, clock, tmp_path):
    url, path = migrated_sqlite_url, sqlite_path(migrated_sqlite_url)
    async with Application.open(url, clock) as app:
        await play_a_little(app)
    older = path.read_bytes()
    async with Application.open(url, clock) as app:
        await app.privacy.erase(ALICE.user_id)
    path.write_bytes(older)
    shutil.rmtree(data_folder())  # the list beside the backups is enough
    async with Application.open(url, clock) as app:
        assert files_with(tmp_path) == set()
        new_game = await play_a_little(app)
    async with Application.open(url, clock) as app:
        assert (await current(app)).id == new_game.id


async def test_an_erasure_holds_for_its_own_database_alone(app, clock, tmp_path):
    other_url = f"sqlite:///{tmp_path}/other.db"
    async with Application.open(other_url, clock) as other:
        await play_a_little(other)
        await app.privacy.erase(ALICE.user_id)
        await other.eraser.catch_up()
    assert "games" in await tables_with(other_url)


async def test_a_list_that_cannot_be_written_holds_up_no_erasure(migrated_sqlite_url, clock, tmp_path, caplog):
    (tmp_path / "backups").touch()
    async with Application.open(migrated_sqlite_url, clock) as app:
        await play_a_little(app)
        await app.privacy.erase(ALICE.user_id)
        await app.eraser.catch_up()
        assert await tables_with(migrated_sqlite_url) == set()
        assert caplog.text.count("keeps players erased after a restore") == 1
        (tmp_path / "backups").unlink()
        await app.eraser.catch_up()
    assert len(list(tmp_path.glob("backups/erased-*.txt"))) == 1


@pytest.mark.parametrize("failure", [asyncio.CancelledError(), StorageUnavailable("", "away")], ids=["stop", "outage"])
async def test_an_erasure_that_is_cut_short_is_finished(app, database_url, clock, monkeypatch, failure):
    async def fail(*_):
        raise failure

    await play_a_little(app)
    with monkeypatch.context() as patch, pytest.raises(type(failure)):
        patch.setattr(personal, "erase", fail)
        await app.privacy.erase(ALICE.user_id)
    assert "games" in await tables_with(database_url)
    if isinstance(failure, StorageUnavailable):
        await app.eraser.catch_up()
    else:
        async with Application.open(database_url, clock):
            pass
    assert await tables_with(database_url) == set()


async def test_an_action_under_way_is_erased_too_and_a_new_one_is_refused(app, database_url):
    go_on = asyncio.Event()

    async def slow_action():
        await app.gate.enter(ALICE.user_id, "command")
        await go_on.wait()
        await start_on(app, ALICE, "1928")

    action = asyncio.create_task(slow_action())
    await asyncio.sleep(0)
    erasing = asyncio.create_task(app.privacy.erase(ALICE.user_id))
    await asyncio.wait([erasing], timeout=0.3)
    for refused in (app.gate.enter(ALICE.user_id, "command"), app.privacy.erase(ALICE.user_id)):
        with pytest.raises(Erasing):
            await asyncio.create_task(refused)
    await asyncio.create_task(app.gate.enter(BOB.user_id, "command"))
    go_on.set()
    await asyncio.gather(action, erasing)
    assert await tables_with(database_url) == set()
    await asyncio.create_task(app.gate.enter(ALICE.user_id, "command"))


async def test_a_page_of_another_process_stores_nothing_after_the_erasure(app, database_url, clock):
    shared = await start_on(app, BOB, "192837465", kind=Kind.SHARED)
    on_page = (await app.web_sessions.enter("a" * 64, await app.web_sessions.new_link(ALICE, None))).actor
    async with Application.open(database_url, clock) as other:
        await other.privacy.erase(ALICE.user_id)
    app.players.forget(ALICE.user_id)
    for write in (
        start_on(app, on_page, "1928"),
        play(app, on_page, "a1 b1"),
        ask(app, OpenGame(shared.id), on_page),
        app.players.change(on_page, one_column=True),
        app.learners.reach(on_page, LessonStep.resume("match", 1)),
        app.reminders.choose(on_page, 18),
    ):
        with pytest.raises(SessionEnded):
            await write
    await app.players.visit(on_page)
    assert await tables_with(database_url) == set()


async def test_a_page_cannot_move_in_the_game_that_it_is_in_once_its_session_has_gone(app):
    record = await start_on(app, ALICE, "192837465")
    on_page = (await app.web_sessions.enter("a" * 64, await app.web_sessions.new_link(ALICE, None))).actor
    await play(app, on_page, "a1 b1")
    await app.web_sessions.revoke(ALICE.guild_id, ALICE.user_id)
    with pytest.raises(SessionEnded):
        await play(app, on_page, "c1 d1")
    assert (await app.store.load(record.id)).game.turn == 1


async def test_an_open_page_cannot_start_a_game_after_the_erasure(migrated_sqlite_url, clock, monkeypatch):
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 60)
    async with Application.open(migrated_sqlite_url, clock) as app, served(app) as visits:
        page = await page_of(app, visits, ALICE)
        await app.privacy.erase(ALICE.user_id)
        assert "session has ended" in (await page.send("play"))["text"]
    assert await tables_with(migrated_sqlite_url) == set()


async def test_a_damaged_game_stops_neither_an_export_nor_an_erasure(app, database_url):
    await start_on(app, ALICE, "192837465", kind=Kind.SHARED)
    await play(app, ALICE, "a1 b1")
    async with app.database.write() as connection:
        snapshot = await connection.scalar(select(games.c.snapshot))
        await connection.execute(update(games).values(snapshot=snapshot[:-1]))
    assert b'"first_sheet": null' in (await app.privacy.export(ALICE.user_id)).data
    await app.privacy.erase(ALICE.user_id)
    assert await tables_with(database_url) == set()


@pytest.mark.parametrize("is_lifted", [False, True])
async def test_an_exclusion_outlasts_an_erasure_until_an_admin_lifts_it(app, database_url, clock, is_lifted):
    clock.now = moment("2027-03-08 12:00")
    await plant(app)
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, True)
    for _ in range(2):
        await app.privacy.erase(ALICE.user_id)
    assert await tables_with(database_url) == set()
    assert await app.moderation.is_excluded(ADMIN, ALICE.user_id)
    assert not await app.moderation.is_excluded(ADMIN, BOB.user_id)
    assert not await app.moderation.is_excluded(replace(ADMIN, guild_id=5), ALICE.user_id)
    if is_lifted:
        await app.moderation.set_excluded(ADMIN, ALICE.user_id, False)
    await app.players.visit(actor(guild="away"))
    await clear_daily(app, ALICE)
    assert [entry["stars"] > 0 for entry in (await contents(database_url))["entries"]] == [is_lifted]
    assert await app.moderation.excluded(ADMIN) == (set() if is_lifted else {ALICE.user_id})
