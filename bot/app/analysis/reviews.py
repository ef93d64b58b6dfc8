"""After a sheet: where the clear or the par slipped away, and the frames of a replay."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.analysis.findings import findings
from bot.app.analysis.pars import Pars
from bot.app.games.access import may_play
from bot.app.games.store import GameStore
from bot.app.views.board_view import board_view
from bot.errors import Cause
from bot.game.actions import Play
from bot.game.errors import NotYet, Refusal
from bot.game.history import Game, final_line
from bot.game.rules import ClearedSheet, Setup, Status
from bot.game.variants import rules_for
from bot.records import Actor, GameRecord, Preferences
from bot.solver.pool.solver_pool import SolverPool
from bot.solver.review import review
from bot.storage import games
from renderers.view import BoardView
from translation import Sentence, later

REVIEW_SECONDS = 4.0
MAX_FRAMES = 100
_REMEMBERED_PLAYS = 5000
_REMEMBERED_SECONDS = 900


@dataclass(frozen=True, slots=True)
class Reviewed:
    record: GameRecord
    stage: int
    line: tuple[Play, ...]  # the player's
    best: tuple[Play, ...]  # empty if no clear is known
    findings: tuple[str, ...]


class _Conclusions(NamedTuple):
    best: tuple[Play, ...]
    findings: tuple[Sentence, ...]  # worded for each reader

    def size(self) -> int:
        return min(len(self.best) + 10, _REMEMBERED_PLAYS)


class Reviews:
    def __init__(self, store: GameStore, pool: SolverPool, pars: Pars) -> None:
        self._store, self._pool, self._pars = store, pool, pars
        # Switching between the two replays should neither wait for a search nor change what was said.
        self._recent: TTLCache[tuple[int, int, int], _Conclusions] = TTLCache(
            _REMEMBERED_PLAYS, _REMEMBERED_SECONDS, store.clock, _Conclusions.size
        )

    async def of(self, actor: Actor, game_id: int, stage: int) -> Reviewed:
        record = await self._store.change(game_id, lambda record: self._open(actor, record, stage))
        setup = record.game.setup
        async with self._store.database.read() as connection:
            logged = await games.logged_lines(connection, game_id)
        line, cleared = await asyncio.to_thread(_sheet_line, setup, logged, stage)
        key = (game_id, stage, hash(line))
        if (found := self._recent.get(key)) is None:
            found = self._recent[key] = await self._conclude(actor.user_id, setup, stage, line, cleared)
        return Reviewed(record, stage, line, found.best, tuple(map(str, found.findings)))

    async def _conclude(
        self, user_id: int, setup: Setup, stage: int, line: tuple[Play, ...], cleared: ClearedSheet | None
    ) -> _Conclusions:
        par = await self._pars.thoroughly(user_id, setup, stage)
        if par is None and cleared:
            return _Conclusions(
                line, (later("You cleared a sheet that I could not, so yours is the best line known."),)
            )
        if par is None:
            return _Conclusions((), (later("I found no line that clears this sheet."),))
        found = await self._pool.run(user_id, review, setup, stage, line, par, seconds=REVIEW_SECONDS)
        return _Conclusions(found.best, await asyncio.to_thread(findings, setup, stage, line, cleared, par, found))

    async def _open(self, actor: Actor, record: GameRecord, stage: int) -> GameRecord:
        game = record.game
        if record.sealed_until is not None and self._store.clock() < record.sealed_until:
            message = later("Others can still play this sheet, so its review opens later.")
            raise NotYet(message, record.sealed_until, cause=Cause.REVIEW_SEALED)
        if record.ended:
            return record
        last_ended = game.position.stage if game.status is Status.STUCK else game.position.stage - 1
        if stage > last_ended:
            message = later("That sheet is still being played. Its review opens when it ends.")
            raise Refusal(message, cause=Cause.SHEET_IN_PLAY)
        if not may_play(actor, record):
            raise Refusal(later("Only its player can review a game that is still going."), cause=Cause.NOT_YOUR_REVIEW)
        if stage <= game.reviewed:
            return record
        # A stuck player can undo and follow the best line without ever leaving the sheet.
        hints = game.hints + 1 if stage == game.position.stage else game.hints
        game = replace(game, reviewed=stage, hints=hints)
        async with self._store.transaction(actor) as transaction:
            return await transaction.save(record, replace(record, game=game))


def replay_views(
    setup: Setup, stage: int, line: Sequence[Play], preferences: Preferences, label: str
) -> list[BoardView]:
    """Returns a view for each step of a line, or for steps at even distances if it is very long."""
    start = rules_for(setup).sheet(stage)
    game, stride = Game(replace(setup, one_sheet=True), start, start), 1 + len(line) // MAX_FRAMES
    preferences = replace(preferences, one_column=True)
    views = [board_view(game, preferences, occasion=label)]
    for count, play in enumerate(line, 1):
        game = game.played(play)
        if count % stride == 0 or count == len(line):
            views.append(board_view(game, preferences, occasion=label))
    return views


def _sheet_line(setup: Setup, logged: Sequence[str], stage: int) -> tuple[tuple[Play, ...], ClearedSheet | None]:
    """Returns the plays that stand on one sheet, and its result if they cleared it."""
    rules, line = rules_for(setup), []
    playing = 1
    for position, effect in rules.follow(rules.sheet(), final_line(games.logged_actions(logged))):
        if playing == stage:
            line.append(effect.play)
            if effect.cleared:
                return tuple(line), effect.cleared
        playing = position.stage
    return tuple(line), None
