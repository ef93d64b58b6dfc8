"""A race's puzzles. They follow from its seed, so they never run out, and every process deals the same ones."""

import asyncio
from functools import partial

from cachetools import LRUCache

from bot.app.schedule import run_logged
from bot.app.tasks import BackgroundTasks
from bot.contest.race import level_of
from bot.game.rules import Setup
from bot.solver.finish.puzzles import deal_puzzle
from bot.solver.pool.solver_pool import SolverPool

_AHEAD = 6  # of the leader
_KEPT = 5000
_DEALING_SECONDS = 60.0


class RacePuzzles:
    def __init__(self, pool: SolverPool) -> None:
        self._pool = pool
        self._dealt: LRUCache[tuple[int, int], Setup] = LRUCache(_KEPT)
        self._wanted: dict[int, int] = {}  # the last puzzle to deal, for each seed that is being dealt
        self._tasks = BackgroundTasks()
        self._dealing_here = asyncio.Lock()

    async def close(self) -> None:
        await self._tasks.cancel()

    async def get(self, seed: int, number: int) -> Setup:
        if (seed, number) not in self._dealt:
            # After a restart, or while the solver's processes are busy. A racer cannot wait in their queue.
            async with self._dealing_here:
                if (seed, number) not in self._dealt:
                    puzzle = await asyncio.to_thread(deal_puzzle, level_of(number), seed, number)
                    self._dealt[seed, number] = puzzle.setup
        return self._dealt[seed, number]

    def prepare(self, seed: int, reached: int) -> None:
        """Deals the next few puzzles in the background."""
        if seed in self._wanted:
            self._wanted[seed] = max(self._wanted[seed], reached + _AHEAD)
        elif (seed, reached + _AHEAD) not in self._dealt:
            self._wanted[seed] = reached + _AHEAD
            self._tasks.start(run_logged(partial(self._deal_from, seed, reached + 1)))

    async def _deal_from(self, seed: int, number: int) -> None:
        try:
            while number <= self._wanted[seed]:
                if (seed, number) not in self._dealt:
                    level = level_of(number)
                    puzzle = await self._pool.run(None, deal_puzzle, level, seed, number, seconds=_DEALING_SECONDS)
                    self._dealt[seed, number] = puzzle.setup
                number += 1
        finally:
            del self._wanted[seed]
