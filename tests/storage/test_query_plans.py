"""SQLite picks its indexes without statistics, and a wrong pick shows only in an old server. Counts steps, not time."""

import itertools
import sqlite3
from collections import defaultdict

from bot.app.application import Application
from tests.support import growth, history


async def test_more_history_is_no_more_work(tmp_path, monkeypatch):
    steps, opening = itertools.count(), sqlite3.connect

    def counting(*arguments, **options):
        connection = opening(*arguments, **options)
        connection.set_progress_handler(lambda: next(steps) < 0, 100)
        return connection

    async def cost(action):
        before = next(steps)
        await action
        return next(steps) - before

    async def start(url):
        async with Application.open(url, lambda: growth.NOW) as app:
            await app.showings.last_played()

    monkeypatch.setattr(sqlite3, "connect", counting)
    monkeypatch.setattr(history, "SERVERS", 1)
    playing, stats, starting = [], [], []
    for days in (30, 120):
        url = f"sqlite:///{tmp_path}/{days}.db"
        async with Application.open(url, lambda: growth.NOW) as app:
            await growth.prepare(app, days * history.MEMBERS)
            playing.append(await cost(growth.visit(app, 0, defaultdict(list))))
            stats.append(await cost(app.stats.of(history.user_id(1, 0), "", "", 1, 0)))
        starting.append(await cost(start(url)))
    assert starting[1] <= starting[0] + 1
    assert playing[0] > 1, "no steps were counted"
    assert playing[1] < 1.05 * playing[0]
    # Stats read the player's own days and weeks. Passing over anyone else's would take over two steps a row.
    more_rows = (120 - 30) * history.MEMBERS
    assert (stats[1] - stats[0]) * 100 < 2 * more_rows
