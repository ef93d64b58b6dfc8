"""An erasure in the installed program, which is killed part of the way."""

import asyncio
import signal
import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from bot.app.application import Application
from bot.records import Kind
from bot.storage.engines import sqlite_path
from tests.process.support import NUMBERMATCH
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.loopback.state import wait_for

ALICE, GAMES = actor(), 300


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_the_next_start_finishes_an_erasure(standin, migrated_sqlite_url, tmp_path):
    def games_left():
        with closing(sqlite3.connect(sqlite_path(migrated_sqlite_url))) as file:
            return file.execute("SELECT count(*) FROM games").fetchone()[0]

    async with Application.open(migrated_sqlite_url, time.time) as app:
        await app.players.visit(ALICE)
        async with app.store.transaction() as transaction:
            draft = replace(app.store.draft(ALICE, Kind.DAILY, game_on("1928").setup, ranked=False), ended_at=1)
            for number in range(1, GAMES + 1):
                await transaction.add(replace(draft, id=number))
    await standin.start([NUMBERMATCH], {"DATABASE_URL": migrated_sqlite_url, "BACKUP_DAYS": "0"}, cwd=tmp_path)
    question = (await standin.click((await standin.slash("mydata")).last, "Erase…")).last
    pressing = asyncio.create_task(standin.click(question, "Erase everything"))
    assert await wait_for(lambda: games_left() < GAMES, asyncio.Event(), 30, poll=0.005)
    await standin.kill()
    pressing.cancel()
    assert games_left() > 0

    await standin.restart()
    assert games_left() == 0
    assert await standin.kill(signal.SIGTERM) == 0
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"alice" not in stored and ALICE.user_id.to_bytes(8) not in stored
