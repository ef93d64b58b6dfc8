"""The real bot as a process of its own, on a loopback Discord, and players who know a legal move."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

import psutil

from bot.app.application import Application
from bot.contest import days
from bot.game.registry import daily_games
from tests.support.contests import plant
from tests.support.loopback import Message, Result, StandIn

Preparation = Callable[[Application], Awaitable[None]]


@asynccontextmanager
async def quiet_discord() -> AsyncIterator[StandIn]:
    """An action returns as soon as it is answered."""
    async with StandIn(settle=0) as discord:
        discord.keep_files, discord.silence, discord.patience = False, 0, 60
        yield discord


@asynccontextmanager
async def running_bot(
    prepare: Preparation | None = None, *, daily_sheet: str = "1928", url: str | None = None, **settings: str
) -> AsyncIterator[StandIn]:
    with tempfile.TemporaryDirectory() as folder:
        url = url or f"sqlite:///{Path(folder, 'games.db')}"
        async with Application.open(url, time.time) as app:
            for series in daily_games():  # or the bot would spend its first minute dealing them
                await plant(
                    app, date.fromordinal(days.day_at(time.time()) - 1), count=5, board=daily_sheet, series=series
                )
            if prepare:
                await prepare(app)
        async with quiet_discord() as discord:
            await discord.start([sys.executable, "-m", "bot"], {"DATABASE_URL": url, **settings}, cwd=folder)
            yield discord
            if errors := [line for line in discord.output if " ERROR " in line]:
                raise RuntimeError("\n".join(errors[:10]))


def board_shown(command: Result) -> Message | None:
    return next((each for each in command.messages if each.id == command.original and each.attachments), None)


def megabytes(bot: psutil.Process) -> float:
    """Returns resident memory. Pages that the processes share are counted in each, so it errs on the high side."""
    return sum(process.memory_info().rss for process in (bot, *bot.children())) / 2**20


async def at_once(count: int, jobs: Iterable[Awaitable[object]]) -> None:
    """Keeps `count` of them in flight."""
    waiting = iter(jobs)

    async def lane() -> None:
        for job in waiting:
            await job

    await asyncio.gather(*(lane() for _ in range(count)))
