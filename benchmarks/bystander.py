"""Players in a server of their own, whose moves show whether others' work gets in the way."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.figures import Figure
from benchmarks.harness import board_shown
from tests.support.loopback import StandIn

_PLAYERS = ("first bystander", "second bystander", "third bystander", "fourth bystander", "fifth bystander")
_PLACE = ("general", "elsewhere")
_BOARD = "192837465/556473829"
_QUIET_MOVES = 30
_MOST_SLOWDOWN = 3


class Bystander:
    """Moves and undoes, one action at a time. Several players take turns, so that none meets a player's limit."""

    def __init__(self, discord: StandIn, *, pause_seconds: float = 0.1) -> None:
        self._discord = discord
        self._turns = itertools.cycle(itertools.product(("a1 b1", "undo"), _PLAYERS))
        # Uneven, so as to keep step with nothing.
        self._pauses = itertools.cycle(pause_seconds * (1 + step / 3) for step in range(7))
        self._quiet: list[float] = []
        self._busy: list[float] = []

    async def play_in_quiet(self) -> None:
        """Takes the quiet figure. Call it before each piece of work."""
        if not self._quiet:
            for player in _PLAYERS:
                await self._discord.slash("newgame", player, *_PLACE, board=_BOARD)
            for _ in _PLAYERS:
                await self._move()  # the first moves fill the caches
        self._quiet, self._busy = [await self._move() for _ in range(_QUIET_MOVES)], []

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
            f"{busy / quiet:.1f} times its quiet figure ({busy * 1000:.0f} ms against {quiet * 1000:.0f}); "
            f"the slowest of {len(self._busy)} took {max(self._busy) * 1000:.0f} ms",
            f"Within {_MOST_SLOWDOWN} times",
            busy <= _MOST_SLOWDOWN * quiet,
        )

    async def _move(self) -> float:
        """Returns how long a move took, without the simulated distance to Discord."""
        await asyncio.sleep(next(self._pauses))
        (cells, player), began = next(self._turns), time.perf_counter()
        result = await self._discord.slash("move", player, *_PLACE, cells=cells)
        if not board_shown(result):
            raise RuntimeError(f"a bystander's move was not shown: {result.text}")
        return time.perf_counter() - began - self._discord.latency
