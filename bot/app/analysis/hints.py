"""Hints: the solver's advice, stored with the position that it is about."""

from dataclasses import replace

from bot.app.games.access import require_player
from bot.app.games.store import GameStore
from bot.app.play.turns import Played, Request
from bot.game.actions import Hint
from bot.game.advice import Advice, Verdict
from bot.game.errors import Refusal
from bot.game.turns import NeedsConfirmation
from bot.metrics import Metrics
from bot.records import GameRecord
from bot.solver.hints import HINT_SECONDS, advise
from bot.solver.pool.solver_pool import SolverPool


class _Overtaken(Refusal):
    def __init__(self, record: GameRecord) -> None:
        super().__init__("The board changed while I was thinking, so I dropped that hint.")
        self.record = record


class Hints:
    def __init__(self, store: GameStore, pool: SolverPool, metrics: Metrics) -> None:
        self._store, self._pool, self._metrics = store, pool, metrics

    async def add_to(self, played: Played, request: Request) -> Played:
        """Gives the hint that a turn asked for. The game is not held meanwhile, so nobody's move waits."""
        record, turn = played
        if not turn.wants_hint or turn.refusal or record.ended:
            return played
        try:
            record = await self._advised(record, request)
        except Refusal as refusal:
            if isinstance(refusal, _Overtaken) and not turn.applied:  # so that a pad is not drawn as it used to be
                record, turn = refusal.record, replace(turn, game=refusal.record.game)
            return Played(record, replace(turn, refusal=refusal, unplayed=(Hint(),)))
        return Played(record, replace(turn, game=record.game))

    async def _advised(self, asked: GameRecord, request: Request) -> GameRecord:
        if asked.contested and not asked.game.hints and not request.confirmed:
            raise NeedsConfirmation("A hint ranks you below every unaided clear, and Undo won't take it back.", Hint())
        if _is_answered(asked):
            return asked
        advice: Advice = await self._pool.run(request.actor.user_id, advise, asked.game, seconds=HINT_SECONDS)
        self._metrics.count_verdict(advice.verdict)

        async def keep(record: GameRecord) -> GameRecord:
            require_player(request.actor, record)
            if record.game.turn != asked.game.turn:
                raise _Overtaken(record)
            if _is_answered(record):  # someone else asked too
                return record
            async with self._store.database.write() as connection:
                return await self._store.save(connection, record, replace(record, game=record.game.advised(advice)))

        return await self._store.change(asked.id, keep)


def _is_answered(record: GameRecord) -> bool:
    return record.game.advice is not None and record.game.advice.verdict is not Verdict.UNKNOWN
