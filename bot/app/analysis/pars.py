"""Par for a sheet: searched for when few digits are left, and stored."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.app.tasks import BackgroundTasks
from bot.game.advice import Par
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.game.turns import Turn
from bot.solver.interface import find_par, proved_par
from bot.solver.pool.solver_pool import BACKGROUND_JOBS, SolverPool
from bot.storage import pars
from bot.storage.database import Database

_NEARLY_CLEARED = 12  # live digits
_AHEAD_SECONDS = 5.0
_THOROUGH_SECONDS = 2.0
_QUICK_SECONDS = 0.3
_PATIENCE_SECONDS = 1.0  # a cleared sheet is shown without par rather than late
_MOST_AHEAD = BACKGROUND_JOBS // 4  # leaves room for background work that matters more
_SHEETS_REMEMBERED = 256

_Sheet = tuple[Setup, int]


class Pars:
    """Finds and stores each sheet's par, in the solver's processes."""

    def __init__(self, database: Database, pool: SolverPool) -> None:
        self._database, self._pool = database, pool
        self._searches = BackgroundTasks()
        self._searching_ahead: set[_Sheet] = set()
        self._longest_search: LRUCache[_Sheet, float] = LRUCache(_SHEETS_REMEMBERED)  # in seconds

    async def close(self) -> None:
        await self._searches.cancel()

    def prepare(self, turn: Turn) -> None:
        """Starts the search in the background if this turn took the sheet down to its last few digits."""
        game, taken = turn.game, sum(len(effect.cells) for effect in turn.effects)
        sheet, live = (game.setup, game.position.stage), len(game.position.board.live)
        just_neared_end = 0 < live <= _NEARLY_CLEARED < live + taken
        if just_neared_end and sheet not in self._searching_ahead and len(self._searching_ahead) < _MOST_AHEAD:
            self._searching_ahead.add(sheet)
            task = self._start(partial(self._search_if_worthwhile, None, sheet, _AHEAD_SECONDS))
            task.add_done_callback(lambda _: self._searching_ahead.remove(sheet))

    async def promptly(self, user_id: int, setup: Setup, stage: int) -> Par | None:
        """Returns the par if it can be had at once. A late search runs on, since stopping it would cost a worker."""
        with suppress(Refusal, TimeoutError):
            if par := await self.known(setup, stage):
                return par
            searching = self._start(partial(self._search, user_id, (setup, stage), _QUICK_SECONDS))
            return await asyncio.wait_for(asyncio.shield(searching), _PATIENCE_SECONDS)
        return None

    async def thoroughly(self, user_id: int, setup: Setup, stage: int) -> Par | None:
        """Returns the par, or None if a long search found no clear. Raises the pool's refusals."""
        return await self._search_if_worthwhile(user_id, (setup, stage), _THOROUGH_SECONDS)

    async def improve(self, setup: Setup, seconds: float) -> None:
        """Searches at length in the background, unless the first sheet's par is proved. Raises the pool's refusals."""
        await self._search_if_worthwhile(None, (setup, 1), seconds)

    async def adopt(self, game: Game, par: Par) -> None:
        """Stores the line that has just cleared a sheet as its par, if it is better than the one known."""
        better = par_set_by(game, par)
        if better and game.last and game.last.cleared:
            await self._store((game.setup, game.last.cleared.stage), better)

    async def known(self, setup: Setup, stage: int) -> Par | None:
        """Returns the par if it needs no search."""
        if stage == 1 and (par := proved_par(setup)):  # before what is stored, which a hurried search may have left
            return par
        async with self._database.read() as connection:
            return await pars.get(connection, setup, stage)

    def _start(self, search: Callable[[], Awaitable[Par | None]]) -> asyncio.Task[Par | None]:
        async def unless_refused() -> Par | None:
            with suppress(Refusal):
                return await search()
            return None

        return self._searches.start(unless_refused())

    async def _search_if_worthwhile(self, user_id: int | None, sheet: _Sheet, seconds: float) -> Par | None:
        """Returns the par. It searches first, unless that is proved or the sheet has had as long a search."""
        par = await self.known(*sheet)
        if seconds > self._longest_search.get(sheet, -1) and not (par and par.proved):
            par = await self._search(user_id, sheet, seconds) or par
            self._longest_search[sheet] = seconds
        return par

    async def _search(self, user_id: int | None, sheet: _Sheet, seconds: float) -> Par | None:
        """Searches, and stores what it finds unless what is stored is as good."""
        found = await self._pool.run(user_id, find_par, *sheet, seconds=seconds)
        return await self._store(sheet, found) if found else None

    async def _store(self, sheet: _Sheet, found: Par) -> Par:
        async with self._database.write() as connection:
            return await pars.keep_better(connection, *sheet, found)


def par_set_by(game: Game, par: Par) -> Par | None:
    """Returns the line that has just cleared a sheet as a par, if it is better than the one given."""
    cleared = game.last.cleared if game.last else None
    if cleared is None:
        return None
    cost, length = game_of(game.setup.variant).cost, cleared.moves + cleared.adds
    if cost(cleared) >= cost(par) or length > len(game.steps):  # a very long game forgets its first steps
        return None
    line = tuple(game.plays[-length:])
    return replace(par, line=line, adds=cleared.adds, moves=cleared.moves, score=cleared.score, proved=False)
