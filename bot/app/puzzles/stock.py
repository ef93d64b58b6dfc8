"""Puzzles that are dealt ahead of need, in the solver's processes."""

import asyncio
from collections import deque
from functools import partial

from bot.app.games.seeds import fresh_seed
from bot.app.schedule import run_logged
from bot.app.tasks import BackgroundTasks
from bot.solver.finish.puzzles import LEVELS, Puzzle, deal_puzzle, deal_puzzles
from bot.solver.pool.solver_pool import SolverPool

KEPT = 24  # at each level, once someone plays

_BATCH = 3  # small, so that other background work gets its turn
_BATCH_SECONDS = 60.0


class PuzzleStock:
    """Keeps dealt puzzles in memory. Nobody has seen them, so a restart loses nothing."""

    def __init__(self, pool: SolverPool) -> None:
        self._pool = pool
        self._dealt: dict[int, deque[Puzzle]] = {level: deque() for level in LEVELS}
        self._tasks = BackgroundTasks()
        self._filling = asyncio.Lock()
        self._dealing_here = asyncio.Lock()

    async def close(self) -> None:
        await self._tasks.cancel()

    async def take(self, level: int) -> Puzzle:
        """Returns a puzzle that nobody else is given."""
        if self._dealt[level]:
            puzzle = self._dealt[level].popleft()
        else:
            # Just after a start, or in a rush. One deal takes far less time than starting a process, or queueing.
            async with self._dealing_here:
                puzzle = await asyncio.to_thread(deal_puzzle, level, fresh_seed())
        if len(self._dealt[level]) < KEPT // 2 and not self._filling.locked():
            self._tasks.start(run_logged(partial(self.fill, KEPT)))
        return puzzle

    async def prepare(self) -> None:
        """Deals a few of each level, for the first players."""
        await self.fill(_BATCH)

    async def fill(self, wanted: int) -> None:
        """Deals until every level has that many, always for the one that has fewest."""
        async with self._filling:
            while True:
                level = min(LEVELS, key=lambda each: len(self._dealt[each]))
                if len(self._dealt[level]) >= wanted:
                    return
                dealt = await self._pool.run(None, deal_puzzles, level, fresh_seed(), _BATCH, seconds=_BATCH_SECONDS)
                self._dealt[level] += dealt
