"""Hints: the solver's advice, stored with the position that it is about."""

from dataclasses import replace

from bot.app.games.store import GameStore
from bot.errors import Cause
from bot.game.actions import Hint
from bot.game.advice import Advice, Verdict
from bot.game.errors import Refusal
from bot.game.turns import NeedsConfirmation
from bot.metrics import Metrics
from bot.records import Actor, GameRecord
from bot.solver.hints import explained_hint
from bot.solver.interface import HINT_SECONDS
from bot.solver.pool.solver_pool import SolverPool
from translation import Text, later


class Overtaken(Refusal):
    """Refuses a hint because someone moved during its search. `record` is the game as it is now."""

    def __init__(self, record: GameRecord) -> None:
        message = later("The board changed while I was thinking, so I dropped that hint.")
        super().__init__(message, cause=Cause.OUT_OF_DATE)
        self.record = record


class Hints:
    def __init__(self, store: GameStore, pool: SolverPool, metrics: Metrics) -> None:
        self._store = store
        self._pool = pool
        self._metrics = metrics

    async def give(self, actor: Actor, asked: GameRecord, *, confirmed: bool) -> GameRecord:
        """Returns the game with a hint for its position."""
        if not confirmed and (warning := await self._warning(asked)):
            raise NeedsConfirmation(warning, Hint())
        if _is_answered(asked):
            return asked
        advice: Advice = await self._pool.run(actor.user_id, explained_hint, asked.game, seconds=HINT_SECONDS)
        self._metrics.count_verdict(advice.verdict)

        async def keep(record: GameRecord) -> GameRecord:
            self._store.modes.of(record).require_player(actor, record)
            if record.game.turn != asked.game.turn:
                raise Overtaken(record)
            if _is_answered(record):  # someone else asked too
                return record
            async with self._store.transaction(actor) as transaction:
                return await transaction.save(record, replace(record, game=record.game.advised(advice)))

        return await self._store.change(asked.id, keep)

    async def _warning(self, record: GameRecord) -> Text | None:
        if record.game.hints:
            return None
        return await self._store.modes.of(record).hint_question(self._store.database, record)


def _is_answered(record: GameRecord) -> bool:
    return record.game.advice is not None and record.game.advice.verdict is not Verdict.UNKNOWN
