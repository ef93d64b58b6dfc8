"""The real bot as a process of its own on a loopback Discord, and ways to load it and watch it."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import date
from pathlib import Path

import psutil

from bot.app.application import Application
from bot.contest import days
from bot.game.registry import daily_games
from tests.support.contests import plant
from tests.support.loopback import Message, Result, StandIn

HOST_MEGABYTES = 256
_CHANNELS = 100
_SAMPLE_SECONDS = 0.05

Preparation = Callable[[Application], Awaitable[None]]


@asynccontextmanager
async def quiet_discord() -> AsyncIterator[StandIn]:
    """Runs a simulated Discord on which an action returns as soon as it is answered."""
    async with StandIn(settle=0) as discord:
        discord.keep_files, discord.silence, discord.patience = False, 0, 60
        yield discord


@asynccontextmanager
async def running_bot(
    prepare: Preparation | None = None, *, daily_sheet: str = "1928", url: str | None = None, **settings: str
) -> AsyncIterator[StandIn]:
    """Runs the bot on a database that `prepare` has filled. Raises at the end if the bot has logged an error."""
    with tempfile.TemporaryDirectory() as folder:
        url = url or f"sqlite:///{Path(folder, 'games.db')}"
        async with Application.open(url, time.time) as app:
            await plant_dailies(app, daily_sheet)
            if prepare:
                await prepare(app)
        async with quiet_discord() as discord:
            settings = {"DATABASE_URL": url, "ALLOW_TEMPORARY_DATABASE": "1", **settings}
            await discord.start([sys.executable, "-m", "bot"], settings, cwd=folder)
            yield discord
            if errors := [line for line in discord.output if " ERROR " in line]:
                raise RuntimeError("\n".join(errors[:10]))


async def plant_dailies(app: Application, sheet: str = "1928") -> None:
    """Stores the dailies from yesterday on, or the bot would spend its first minute dealing them."""
    for game in daily_games():
        await plant(app, date.fromordinal(days.day_at(time.time()) - 1), count=5, board=sheet, game=game)


def place_of(player: int) -> tuple[str, str]:
    """Returns the name and the channel of one of many players."""
    return f"player{player}", f"channel{player % _CHANNELS}"


def board_shown(command: Result) -> Message | None:
    return next((each for each in command.messages if each.id == command.original and each.attachments), None)


def megabytes(bot: psutil.Process) -> float:
    """Returns resident memory. Pages that the processes share are counted in each, so it errs on the high side."""
    held = bot.memory_info().rss
    for solver in bot.children():
        with suppress(psutil.NoSuchProcess):  # a replay ends its solver
            held += solver.memory_info().rss
    return held / 2**20


@asynccontextmanager
async def watching_memory(bot: psutil.Process) -> AsyncIterator[list[float]]:
    """Gives a list, which fills with samples of `megabytes` for the length of the block."""
    samples: list[float] = []

    async def watch() -> None:
        while True:
            samples.append(megabytes(bot))
            await asyncio.sleep(_SAMPLE_SECONDS)

    async with asyncio.TaskGroup() as tasks:
        watching = tasks.create_task(watch())
        yield samples
        watching.cancel()


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


async def at_once(count: int, jobs: Iterable[Awaitable[object]]) -> None:
    """Runs the jobs, `count` at a time."""
    waiting = iter(jobs)

    async def lane() -> None:
        for job in waiting:
            await job

    await asyncio.gather(*(lane() for _ in range(count)))


async def timed(count: int, jobs: Iterable[Awaitable[object]]) -> float:
    """Returns the seconds that `at_once` takes."""
    began = time.perf_counter()
    await at_once(count, jobs)
    return time.perf_counter() - began
