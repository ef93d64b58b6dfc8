"""A very large server's tables, on SQLite: what they cost, and whether they get in another server's way."""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from itertools import count
from pathlib import Path

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import running_bot
from bot.app.application import Application
from bot.app.competition.leaderboards import Period, TableQuery
from bot.contest import days
from bot.records import Actor
from tests.support import history
from tests.support.contests import CLEAR, open_daily, plant, play
from tests.support.loopback import StandIn, id_of

FEW, MANY = 2_000, 20_000
_DAYS = 7  # up to today; a month's totals have a row for each player, however many days they hold
_GROWTH = 3
_SAMPLES = 11
_AT_ONCE, _ROUNDS = 10, 5
_SERVER = id_of("guild", "home")
_PAGE, _FINISH = "a page of the month with one's own rank", "a finish"


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        names = count()
        return asyncio.run(measure_on("SQLite", lambda: f"sqlite:///{Path(folder, str(next(names)))}"))


async def measure_on(database: str, new_url: Callable[[], str]) -> list[Figure]:
    small_url, large_url = new_url(), new_url()
    async with Application.open(small_url, time.time) as small, Application.open(large_url, time.time) as large:
        await _fill(small, FEW)
        await _fill(large, MANY)
        times = {small: defaultdict(list), large: defaultdict(list)}
        for sample in range(_SAMPLES):  # in turns, so that both meet the same disturbances
            for app, members in ((small, FEW), (large, MANY)):
                times[app][_PAGE].append(await _time_page(app, sample * members // _SAMPLES))
                times[app][_FINISH].append(await _time_finish(app, sample))
    figures = []
    for work in (_PAGE, _FINISH):
        few, many = statistics.median(times[small][work]), statistics.median(times[large][work])
        figures.append(
            Figure(
                f"{MANY:,} daily players against {FEW:,}, on {database}: {work}",
                f"{many / few:.2f} times ({many * 1000:.1f} ms against {few * 1000:.1f})",
                f"Within {_GROWTH} times",
                many <= _GROWTH * few,
            )
        )
    async with running_bot(url=large_url) as discord:
        return [*figures, await _crowd_opens_the_month(discord, database)]


async def _fill(app: Application, members: int) -> None:
    today = days.day_at(app.clock())
    crowd = history.Crowd(1, members, first_server=_SERVER, with_games=False)
    await history.fill_days(app, crowd, range(today - _DAYS + 1, today + 1))
    await plant(app, date.fromordinal(today - _DAYS), count=_DAYS + 2)


async def _time_page(app: Application, member: int) -> float:
    began = time.perf_counter()
    page = await app.leaderboards.page(_SERVER, history.user_id(1, member), TableQuery(period=Period.MONTH))
    taken = time.perf_counter() - began
    if not page.place:
        raise RuntimeError("the asker is not on the table")
    return taken


async def _time_finish(app: Application, number: int) -> float:
    """Times a clear, which stores its result and corrects the player's totals and form."""
    newcomer = Actor(number + 1, "Newcomer", "newcomer", _SERVER, _SERVER)
    await open_daily(app, newcomer)
    await play(app, newcomer, "a1 b1")
    began = time.perf_counter()
    await play(app, newcomer, "c1 d1")
    return time.perf_counter() - began


async def _crowd_opens_the_month(discord: StandIn, database: str) -> Figure:
    async def open_month(user: str) -> None:
        asked = await discord.slash("leaderboard", user, period="month")

        def is_shown() -> bool:  # on a slow machine, "Thinking…" comes first
            return asked.original in discord.messages and "Your rank" in discord.messages[asked.original].text

        if not await discord.until(is_shown, discord.patience):
            raise RuntimeError(f"the table was not shown: {asked.text}")

    users = [f"reader{number}" for number in range(_AT_ONCE)]
    for user in users:
        await discord.slash("daily", user)
        await discord.slash("move", user, cells=CLEAR)
    bystander = Bystander(discord)
    await bystander.play_in_quiet()
    async with bystander.playing():
        for _ in range(_ROUNDS):
            await asyncio.gather(*map(open_month, users))
    return bystander.figure(f"{_AT_ONCE} people at a time open that month's table, on {database}")
