"""A player in a server of their own, whose moves show whether others' work gets in the way."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.figures import Figure
from tests.support.loopback import StandIn

_WHO = ("bystander", "general", "elsewhere")
_QUIET_MOVES = 30
_PAUSE_SECONDS = 0.11  # with a move's own time, this keeps under a player's limit of actions a minute
_MOST_SLOWDOWN = 3


class Bystander:
    def __init__(self, discord: StandIn) -> None:
        self._discord = discord
        self._moves = 0
        self._quiet: list[float] = []
        self._busy: list[float] = []

    async def play_in_quiet(self) -> None:
        await self._discord.slash("newgame", *_WHO, board="192837465/556473829")
        self._quiet = [await self._move() for _ in range(_QUIET_MOVES)]

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Keeps moving for the length of the block."""
        done = asyncio.Event()

        async def play() -> None:
            while not (done.is_set() and self._busy):
                self._busy.append(await self._move())

        task = asyncio.create_task(play())
        try:
            yield
        finally:
            done.set()
            await task

    def figure(self, work: str) -> Figure:
        quiet, busy = statistics.median(self._quiet), statistics.median(self._busy)
        return Figure(
            f"{work}: a bystander's median move",
            f"{busy / quiet:.1f} times its quiet figure ({busy * 1000:.0f} ms against {quiet * 1000:.0f})",
            f"Within {_MOST_SLOWDOWN} times",
            busy <= _MOST_SLOWDOWN * quiet,
        )

    async def _move(self) -> float:
        """Returns how long a move took, without the simulated distance to Discord."""
        await asyncio.sleep(_PAUSE_SECONDS + self._moves % 7 * 0.03)  # uneven, so as to keep step with nothing
        self._moves += 1
        began = time.perf_counter()
        await self._discord.slash("move", *_WHO, cells="a1 b1" if self._moves % 2 else "undo")
        return time.perf_counter() - began - self._discord.latency
