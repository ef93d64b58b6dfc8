"""What ten times the history costs. Timed at the application, since drawing and sending would only hide growth."""

import asyncio
import statistics
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.figures import Figure
from bot.app.application import Application
from tests.support.growth import NOW, QUERIES, Times, prepare, visit
from tests.support.postgres import running_postgres

_SMALL, _LARGE, _GROWTH = 100_000, 1_000_000, 1.5
_VISITS = 40


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, running_postgres(fsync=True) as server:
        sqlite_urls = [f"sqlite:///{Path(folder, name)}" for name in ("small", "large")]
        return asyncio.run(_measure([*sqlite_urls, server.new_database(), server.new_database()]))


async def _measure(urls: list[str]) -> list[Figure]:
    async with AsyncExitStack() as stack:
        apps = [await stack.enter_async_context(Application.open(url, lambda: NOW)) for url in urls]
        on_sqlite, on_postgres = apps[:2], apps[2:]
        await asyncio.gather(_fill(*on_sqlite), _fill(*on_postgres))  # side by side, since this is most of the time
        return [await _compare("SQLite", *on_sqlite), await _compare("PostgreSQL", *on_postgres)]


async def _fill(small: Application, large: Application) -> None:
    await prepare(small, _SMALL)
    await prepare(large, _LARGE)


async def _compare(database: str, small: Application, large: Application) -> Figure:
    times: dict[Application, Times] = {small: defaultdict(list), large: defaultdict(list)}
    for member in range(_VISITS):  # in turns, so that both meet the same disturbances
        for app in times:
            await visit(app, member, times[app])
    before, after = ({work: statistics.median(ms) for work, ms in each.items()} for each in times.values())
    worst = max(QUERIES, key=lambda work: after[work] / before[work])
    labels = {"a move": "a move", "`/daily`": "`/daily`", worst: f"the worst of {len(QUERIES)} leaderboards"}
    return Figure(
        f"{_LARGE:,} stored results against {_SMALL:,}, on {database}",
        "; ".join(f"{label} {after[w] / before[w]:.2f} times ({after[w]:.1f} ms)" for w, label in labels.items()),
        f"Within {_GROWTH} times",
        all(after[work] <= _GROWTH * before[work] for work in before),
    )
