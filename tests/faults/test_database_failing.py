"""The database locked, full or away: a move is refused plainly, leaves no trace, and plays once it is back."""

import asyncio
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.errors import StorageUnavailable
from bot.storage import engines, games
from tests.support.faults import PAIRS, stored
from tests.support.hosting import HostedBot, actor, board_in, labels_of, score_of


@pytest.fixture(autouse=True)
def short_wait_for_locks(monkeypatch):
    monkeypatch.setattr(engines, "BUSY_SECONDS", 0.05)


@contextmanager
def locked(hosted):
    with closing(sqlite3.connect(hosted.app.database.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


async def every_way_of_adding_is_refused(discord, caplog, cause):
    board = board_in(discord)
    for action in (discord.say("add"), discord.slash("add"), discord.click(board, "Add (4)")):
        said = (await action).text
        incident = re.search(r"host: (\w+)", said)[1]
        assert "nothing was changed" in said and re.search(rf"\[{incident}\].*{cause}", caplog.text)
    assert discord.messages[board.id] == board


async def play_resumes(discord, hosted):
    shown = await discord.slash("add")
    assert "Add (3)" in shown.text and score_of(shown) == 2 and await stored(hosted) == ["a1 b1", "add"]


async def test_locked(discord, hosted, board, caplog):
    await discord.say("a1 b1")
    with locked(hosted):
        await every_way_of_adding_is_refused(discord, caplog, "locked")
        assert "Error id" in (await discord.say("hint")).text
        assert "nothing was changed" in (await discord.slash("newgame", user="bob")).text
        assert score_of(await discord.slash("board")) == 2
    await play_resumes(discord, hosted)


async def test_full(discord, hosted, caplog):
    async def limit_pages(pages):
        async with hosted.app.database.write() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    await discord.slash("newgame", board="37" * 740)
    await discord.say("a1 b1")
    await limit_pages(1)
    with pytest.raises(StorageUnavailable):
        for number in range(1000):  # uses up the free pages, one at a time
            await hosted.app.remember(f"filler {number}", "x" * 3000)
    await every_way_of_adding_is_refused(discord, caplog, "full")
    await limit_pages(10**6)
    await play_resumes(discord, hosted)


async def test_postgresql_away(standin, postgres, clock, caplog):
    async with HostedBot(standin, postgres.new_database(), clock) as hosted:
        await standin.slash("newgame", board=PAIRS)
        await standin.say("a1 b1")
        try:
            await asyncio.to_thread(postgres.stop)
            await every_way_of_adding_is_refused(standin, caplog, "unavailable")
        finally:
            await asyncio.to_thread(postgres.start)
        await play_resumes(standin, hosted)


async def test_postgresql_lost_during_a_commit_makes_no_promise(standin, postgres, clock, monkeypatch):
    async def log_then_cut(connection, *arguments):
        await log(connection, *arguments)
        backend = (await connection.exec_driver_sql("SELECT pg_backend_pid()")).scalar()
        async with hosted.app.database.read() as other:
            await other.exec_driver_sql(f"SELECT pg_terminate_backend({backend}, 5000)")

    log = games.log
    async with HostedBot(standin, postgres.new_database(), clock) as hosted:
        await standin.slash("newgame", board=PAIRS)
        await standin.say("a1 b1")
        with monkeypatch.context() as patch:
            patch.setattr(games, "log", log_then_cut)
            assert "`/board` shows whether it counted" in (await standin.slash("add")).text
        await play_resumes(standin, hosted)


async def test_a_failure_halfway_through_saving_keeps_neither_half(standin, database_url, clock, caplog, monkeypatch):
    async def fail(*_):
        raise OSError("disk gone")

    async with HostedBot(standin, database_url, clock) as hosted:
        await standin.slash("newgame", board=PAIRS)
        await standin.say("a1 b1")
        with monkeypatch.context() as patch:
            patch.setattr(games, "log", fail)
            await every_way_of_adding_is_refused(standin, caplog, "disk gone")
        await play_resumes(standin, hosted)


async def test_what_was_saved_just_before_a_lock_is_shown_and_not_called_refused(discord, hosted, monkeypatch):
    async def start_then_lock(*arguments, **options):
        started = await start(*arguments, **options)
        lock.__enter__()
        return started

    start, lock = hosted.app.starter._store_in_place_of_old, locked(hosted)
    await hosted.app.players.visit(actor())
    monkeypatch.setattr(hosted.app.starter, "_store_in_place_of_old", start_then_lock)
    [board] = (await discord.slash("newgame", board=PAIRS)).messages
    lock.__exit__(None, None, None)
    assert "Add (3)" in labels_of((await discord.click(board, "Add (4)")).last)


async def test_a_broken_constraint_gets_an_error_id_and_is_not_retried(discord, board, caplog, monkeypatch):
    async def write_a_null(connection, *_, **__):
        tries.append(1)
        await connection.exec_driver_sql("INSERT INTO meta (key, value) VALUES ('trial', NULL)")

    tries = []
    monkeypatch.setattr(games, "log", write_a_null)
    incident = re.search(r"host: (\w+)", (await discord.slash("add")).text)[1]
    assert re.search(rf"(?s)\[{incident}\].*NOT NULL", caplog.text) and len(tries) == 1
    caplog.clear()  # the error was expected
