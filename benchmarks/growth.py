"""What ten times the history costs. Timed at the application, since drawing and sending would only hide growth."""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from benchmarks import history
from benchmarks.figures import Figure
from benchmarks.harness import some_match
from bot.app.application import Application
from bot.app.competition.leaderboards import Period, Query
from bot.app.competition.table_list import MAIN_DAILY, all_tables
from bot.app.play.requests import Request
from bot.contest import days
from bot.game.actions import Add
from bot.game.board import digits_to_text
from bot.game.number_match import deal_sheet
from bot.records import Actor
from tests.support.contests import MATCH, MONDAY, moment, plant
from tests.support.postgres import running_postgres

_SMALL, _LARGE, _GROWTH = 100_000, 1_000_000, 1.5
NOW = moment("2027-03-27 12:00")  # late in a week and a month, when those tables are at their longest
_SERVER = 1
_QUERIES = {
    **{f"daily, {period}": Query(MAIN_DAILY, period) for period in Period},
    **{table.key: Query(table.key) for table in all_tables() if not table.has_periods},
}

Times = dict[str, list[float]]


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(_compare("SQLite", *(f"sqlite:///{Path(folder, name)}" for name in ("small", "large"))))
    with running_postgres(fsync=True) as server:
        return figures + asyncio.run(_compare("PostgreSQL", server.new_database(), server.new_database()))


async def _compare(database: str, small_url: str, large_url: str) -> list[Figure]:
    async with Application.open(small_url, lambda: NOW) as small, Application.open(large_url, lambda: NOW) as large:
        times: dict[Application, Times] = {small: defaultdict(list), large: defaultdict(list)}
        for app, results in ((small, _SMALL), (large, _LARGE)):
            await prepare(app, results)
        for member in range(history.MEMBERS):  # in turns, so that both meet the same disturbances
            for app in times:
                await visit(app, member, times[app])
    before, after = ({work: statistics.median(ms) for work, ms in each.items()} for each in times.values())
    worst = max(_QUERIES, key=lambda work: after[work] / before[work])
    labels = {"a move": "a move", "`/daily`": "`/daily`", worst: f"the worst of {len(_QUERIES)} leaderboards"}
    return [
        Figure(
            f"{_LARGE:,} stored results against {_SMALL:,}, on {database}",
            "; ".join(f"{label} {after[w] / before[w]:.2f} times ({after[w]:.1f} ms)" for w, label in labels.items()),
            f"Within {_GROWTH} times",
            all(after[work] <= _GROWTH * before[work] for work in before),
        )
    ]


async def prepare(app: Application, results: int) -> None:
    await history.fill(app, results)
    await plant(app, count=days.day_at(NOW) - MONDAY.toordinal() + 1, board=digits_to_text(deal_sheet(1, 1)))


async def visit(app: Application, member: int, times: Times) -> None:
    async def timed(work: str, action: Callable[[], Awaitable]):
        began = time.perf_counter()
        outcome = await action()
        times[work].append((time.perf_counter() - began) * 1000)
        return outcome

    actor = Actor(history.user_id(_SERVER, member), "Player", "player", _SERVER, _SERVER)
    game = (await timed("`/daily`", partial(app.dailies.open, actor, MATCH))).record.game
    request = Request(actor, [some_match(game, random.Random(member)) or Add()], event_id=member)
    if not (await timed("a move", partial(app.turns.take, request))).turn.applied:
        raise RuntimeError("the move was refused")
    for work, query in _QUERIES.items():
        if not (await timed(work, partial(app.leaderboards.page, _SERVER, actor.user_id, query))).view.rows:
            raise RuntimeError(f"the {work} table is empty")
