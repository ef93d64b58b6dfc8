"""Plays a request's actions on a stored game, and commits them."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.app.games.showings import Showings
from bot.app.games.store import GameStore
from bot.app.intents import Request
from bot.app.load.pacer import Pacer
from bot.app.panel import Audience
from bot.errors import OutOfDate
from bot.game.actions import Action, Add, Hint, Match, Restart, Undo
from bot.game.history import NOBODY, Game
from bot.game.turns import Turn, take_turn
from bot.records import GameRecord
from bot.storage import focus, games
from bot.storage.database import Conflict
from bot.storage.focus import Found
from translation import Sentence, later

_QUICK_REPLAY_STEPS = 20  # which take less time than a trip to a thread
_JUST_CLEARED = later("That sheet was just cleared, so I didn't play this on the new one.")


class AlreadyPlayed(Exception):
    """The same event was delivered twice."""


class Played(NamedTuple):
    record: GameRecord
    turn: Turn


class MoveCommitter:
    def __init__(self, store: GameStore, showings: Showings) -> None:
        self._store = store
        self._showings = showings
        self._replays = Pacer(rest_per_second_worked=3, longest_rest_seconds=0.3)

    async def play(self, request: Request, actions: Sequence[Action], game: Found | int) -> Played:
        """Commits what can be applied. A refusal by the rules is in the turn, and is not raised."""
        if isinstance(game, Found):
            decide = partial(self._play, request, actions, in_focus=game.in_focus)
            return await self._store.change(game.record.id, decide, just_read=game.record)
        return await self._store.change(game, partial(self._play, request, actions, in_focus=False))

    async def _play(self, request: Request, actions: Sequence[Action], before: GameRecord, *, in_focus: bool) -> Played:
        actor, mode = request.actor, self._store.modes.of(before)
        mode.require_player(actor, before)
        if Restart() in actions:
            mode.require_control(actor, before, self._store.clock())
        turn = await self._judge(request, actions, before)
        if not turn.applied:
            await self._require_new(request)
            return Played(before, turn)
        try:
            async with self._store.transaction(actor, turn) as transaction:
                after = await transaction.save(before, replace(before, game=turn.game))
                await games.log(transaction.connection, after, actor.user_id, request.event_id, turn.applied)
                if not in_focus and not after.ended:
                    await focus.touch(transaction.connection, actor, after.id)
        except Conflict:
            await self._require_new(request)
            raise
        return Played(after, turn)

    async def _judge(self, request: Request, actions: Sequence[Action], record: GameRecord) -> Turn:
        if reason := await self._why_stale(request, actions, record):
            return Turn(record.game, refusal=OutOfDate(reason))
        user_id, mode = request.actor.user_id, self._store.modes.of(record)
        if not request.confirmed and (question := mode.question_before(record, actions)):
            return Turn(record.game, refusal=question)
        if turn := await mode.own_turn(request.actor, record, actions):
            return turn
        player = user_id if mode.audience is Audience.CHANNEL else NOBODY
        take = partial(take_turn, record.game, actions, player, confirmed=request.confirmed)
        replayed_steps = len(record.game.steps) * sum(isinstance(action, Undo) for action in actions)
        if replayed_steps <= _QUICK_REPLAY_STEPS:
            return take()
        # An undo replays the past, and a thread that does so holds the interpreter's lock. Players take turns at it.
        async with self._replays.paced(user_id):
            return await asyncio.to_thread(take)

    async def _require_new(self, request: Request) -> None:
        if request.event_id is not None and await self._store.played(request.actor.user_id, [request.event_id]):
            raise AlreadyPlayed

    async def _why_stale(self, request: Request, actions: Sequence[Action], record: GameRecord) -> Sentence | None:
        """Says how the game differs from what the player was looking at, if it does."""
        game, seen = record.game, request.seen
        # A second press must not add or undo twice. A hint, or asking to restart, means the same on any turn.
        is_timeless = list(actions) == [Hint()] or (list(actions) == [Restart()] and not request.confirmed)
        if seen.turn not in (None, game.turn) and not is_timeless:
            return later("The board had changed, so I didn't do that. It is up to date now.")
        if not any(isinstance(action, Match | Add) for action in actions):
            return None
        if seen.sheet not in (None, game.sheet):
            return _meant_for_another_sheet(game)
        if seen.sent_at is not None:
            shown_at = await self._showings.first_shown_at(record)
            if shown_at is None:
                return _not_yet_shown(game)
            if shown_at > seen.sent_at:
                return _meant_for_another_sheet(game)
        for cell, digit in seen.digits.items():
            if game.position.board.digit_at(cell) not in (0, digit):
                return later("{cell} has changed since, so I didn't play that.", cell=cell.label)
        return None


def _meant_for_another_sheet(game: Game) -> Sentence:
    if game.position.stage > 1:
        return _JUST_CLEARED
    return later("That was meant for an earlier sheet, so I didn't play it on this one.")


def _not_yet_shown(game: Game) -> Sentence:
    if game.last and game.last.cleared:
        return _JUST_CLEARED
    return later("I wasn't sure that this sheet had reached you, so I didn't play that. Here it is.")
