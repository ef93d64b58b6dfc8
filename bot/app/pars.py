"""Par for a sheet: worked out as its end draws near, and kept."""

import asyncio
from contextlib import suppress

from bot.app.narrate import cost
from bot.app.play import Played
from bot.app.pool import SolverPool
from bot.game.advice import Par
from bot.game.errors import Refusal
from bot.game.rules import Setup
from bot.solver.par import find_par
from bot.storage import pars
from bot.storage.database import Database

_NEARLY_CLEARED = 12  # live digits
_AHEAD_SECONDS = 5.0
_QUICK_SECONDS = 0.3
_PATIENCE_SECONDS = 1.0  # a cleared sheet is shown without par rather than late


class Pars:
    def __init__(self, database: Database, pool: SolverPool) -> None:
        self._database, self._pool = database, pool
        self._preparing: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        for task in self._preparing:
            task.cancel()
        await asyncio.gather(*self._preparing, return_exceptions=True)

    def prepare(self, played: Played) -> None:
        """Starts the search in the background if this turn brought the end of the sheet into sight."""
        game, taken = played.record.game, sum(len(effect.cells) for effect in played.turn.effects)
        if 0 < (live := len(game.position.board.live)) <= _NEARLY_CLEARED < live + taken:
            task = asyncio.create_task(self._prepare(game.setup, game.position.stage))
            self._preparing.add(task)
            task.add_done_callback(self._preparing.discard)

    async def promptly(self, user_id: int, setup: Setup, stage: int) -> Par | None:
        with suppress(Refusal):
            if par := await self.known(setup, stage):
                return par
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    par = await self._pool.run(user_id, find_par, setup, stage, seconds=_QUICK_SECONDS)
            return await self._keep(setup, stage, par)
        return None

    async def known(self, setup: Setup, stage: int) -> Par | None:
        async with self._database.read() as connection:
            return await pars.get(connection, setup, stage)

    async def _prepare(self, setup: Setup, stage: int) -> None:
        with suppress(Refusal):  # busy: `promptly` will look for a while instead
            if not (par := await self.known(setup, stage)) or not par.proved:
                await self._keep(
                    setup, stage, await self._pool.run(None, find_par, setup, stage, seconds=_AHEAD_SECONDS)
                )

    async def _keep(self, setup: Setup, stage: int, found: Par | None) -> Par | None:
        """The better of `found` and what is stored."""
        if found is None:
            return None
        async with self._database.write() as connection:
            known = await pars.get(connection, setup, stage)
            if known and (cost(setup.variant, known), not known.proved) <= (
                cost(setup.variant, found),
                not found.proved,
            ):
                return known
            await pars.put(connection, setup, stage, found)
        return found
