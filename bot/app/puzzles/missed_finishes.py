"""Finds the finishes that a player missed some days ago. It searches only when that player opens a puzzle."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.app.analysis.review_jobs import logged_actions
from bot.app.games.access import Guard
from bot.app.games.store import GameStore
from bot.app.schedule import HOUR, run_logged
from bot.app.tasks import BackgroundTasks
from bot.game.actions import Action
from bot.game.errors import Refusal
from bot.game.history import Game, final_line
from bot.game.line import Line
from bot.game.rules import Setup
from bot.records import Actor, GameRecord
from bot.solver.finish.lead import DAYS_BEFORE_RETURN, LEAD_SECONDS, finish_to_retry
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import puzzles

_DAY = 24 * HOUR
_OLDEST_DAYS = 30
_MOST_GAMES, _MOST_SHEETS = 10, 3  # the latest, in one search and in one game
_MOST_AT_ONCE = 2  # players' searches; another's is put off to their next puzzle


class PastPlay(NamedTuple):
    setup: Setup
    searched: Sequence[str]  # lines of the game's log that an earlier search has covered
    logged: Sequence[str]  # those that follow
    has_ended: bool


class MissedFinishes:
    def __init__(self, store: GameStore, pool: SolverPool, guards: Sequence[Guard]) -> None:
        self._store = store
        self._pool = pool
        self._guards = guards
        self._tasks = BackgroundTasks()
        self._searching: set[int] = set()

    async def close(self) -> None:
        await self._tasks.cancel()

    def search_soon(self, actor: Actor, searched_until: float) -> None:
        """Searches in the background, unless that was done in the last hour."""
        is_due = self._cutoff() - searched_until > HOUR
        if is_due and actor.user_id not in self._searching and len(self._searching) < _MOST_AT_ONCE:
            self._searching.add(actor.user_id)
            task = self._tasks.start(run_logged(partial(self.search, actor, searched_until)))
            task.add_done_callback(lambda _: self._searching.remove(actor.user_id))

    async def search(self, actor: Actor, searched_until: float) -> None:
        """Queues the missed finishes of the sheets that have become old enough since the last search."""
        database, until = self._store.database, self._cutoff()
        since = max(searched_until, until - _OLDEST_DAYS * _DAY)
        async with database.read() as connection:
            records = await puzzles.games_played(connection, actor.user_id, since, until, _MOST_GAMES)
        found: list[Game] = []
        for record in records:
            if await self._is_contested(actor, record):
                continue
            async with database.read() as connection:
                searched, logged = await puzzles.log_in_two(connection, record.id, since, until)
            has_ended = record.ended_at is not None and record.ended_at <= until
            past = PastPlay(record.game.setup, searched, logged, has_ended)
            found += await self._pool.run(None, finishes_in, past, seconds=_MOST_SHEETS * LEAD_SECONDS)
        async with database.write() as connection:
            await puzzles.queue_finishes(connection, actor.user_id, found, searched_until, until)

    def _cutoff(self) -> float:
        return self._store.clock() - DAYS_BEFORE_RETURN * _DAY

    async def _is_contested(self, actor: Actor, record: GameRecord) -> bool:
        try:
            for guard in self._guards:
                await guard(actor, record.game.setup)
        except Refusal:
            return True
        return (record.sealed_until or 0) > self._store.clock()


def finishes_in(past: PastPlay, seconds: float) -> list[Game]:
    """Returns a game that starts at each finish that was missed on the sheets which ended in `past.logged`."""
    searched = list(logged_actions(past.searched))
    plays = [*searched, *logged_actions(past.logged)]
    ended = range(_stage_after(past.setup, searched), _stage_after(past.setup, plays) + past.has_ended)
    lines = (Line.on_stage(past.setup, None, final_line(plays), stage) for stage in ended[-_MOST_SHEETS:])
    return [finish for line in lines if (finish := finish_to_retry(line, seconds / _MOST_SHEETS))]


def _stage_after(setup: Setup, actions: Sequence[Action]) -> int:
    start = Game.start(setup)
    return max((position.stage for position, _ in start.rules.follow(start.position, final_line(actions))), default=1)
