"""Playing a stored game: finding it, taking a turn, giving up."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.app.games.access import NoGame, require_control, require_player
from bot.app.games.store import GameStore
from bot.app.locks import Locks
from bot.game.actions import Action, Add, Match, Restart, Undo
from bot.game.board import Cell
from bot.game.errors import Refusal
from bot.game.history import NOBODY
from bot.game.turns import NeedsConfirmation, Turn, take_turn
from bot.records import Actor, GameRecord, Kind, Style
from bot.storage import focus, games
from bot.storage.errors import Conflict

# discord.py holds back Discord's answer for up to 5 s when a request is the last that its rate limit allows.
_SHOWING_POLLS, _SHOWING_POLL_SECONDS = 300, 0.02
_SHOWING_SECONDS = 10  # a new sheet still unshown after this long is not on its way


class OutOfDate(Refusal):
    """The player was looking at a board that has since changed, and needs to see the present one."""


class AlreadyPlayed(Exception):
    """The same event was delivered twice."""


@dataclass(frozen=True, slots=True)
class Seen:
    """What a player was looking at when they chose. Each part that is given must still hold."""

    turn: int | None = None
    sheet: int | None = None
    digits: Mapping[Cell, int] = field(default_factory=dict)
    sent_at: float | None = None  # by Discord's clock


@dataclass(frozen=True, slots=True)
class Request:
    actor: Actor
    actions: Sequence[Action]
    game_id: int | None = None  # None: the game that the player's commands act on here
    in_chat: bool = False  # typed for all to read
    seen: Seen = field(default_factory=Seen)
    event_id: int | None = None
    confirmed: bool = False


class Played(NamedTuple):
    record: GameRecord
    turn: Turn


class Games:
    def __init__(self, store: GameStore) -> None:
        self._store, self._database = store, store.database
        self._channels, self._replaying = Locks(), Locks()

    async def current(self, actor: Actor) -> GameRecord:
        return (await self._find(actor, in_chat=False)).record

    async def resume(self, actor: Actor, game_id: int) -> GameRecord:
        """Makes this game the one that the player's commands act on here."""
        record = await self._store.load(game_id)
        require_player(actor, record)
        async with self._database.write() as connection:
            await focus.touch(connection, actor, game_id)
        return record

    async def switch_to(self, actor: Actor, kind: Kind) -> GameRecord:
        """Makes the player's own game here, or the shared one, the one that their commands act on."""
        async with self._database.write() as connection:
            if record := await games.in_slot(connection, kind, actor.channel_id, actor.user_id):
                await focus.touch(connection, actor, record.id)
                return record
        if kind is Kind.SHARED:
            raise NoGame("This channel has no shared game. Start one with `/newgame scope:channel`.")
        raise NoGame

    async def play(self, request: Request, on_finding: Callable[[bool], None] | None = None) -> Played:
        """What was applied is committed on return. A refusal by the rules is in the turn, and is not raised.

        If the game has to be looked for, `on_finding` hears whether it is private before any wait to play it.
        """
        if request.game_id is not None:
            return await self._store.change(request.game_id, lambda record: self._play(record, request, False))
        found, in_focus = await self._find(request.actor, in_chat=request.in_chat)
        if on_finding:
            on_finding(found.private)
        return await self._store.change(found.id, lambda record: self._play(record, request, in_focus), found)

    async def quit(self, actor: Actor, game_id: int, *, confirmed: bool) -> GameRecord:
        async def end(record: GameRecord) -> GameRecord:
            require_control(actor, record, self._store.clock())
            if not confirmed and (record.game.turn or record.contested):
                raise NeedsConfirmation(f"End this game for good, with a score of {record.game.position.score}?")
            async with self._database.write() as connection:
                return await self._store.end(connection, record)

        return await self._store.change(game_id, end)

    async def restyle(self, game_id: int, style: Style) -> GameRecord:
        async def save(record: GameRecord) -> GameRecord:
            async with self._database.write() as connection:
                return await self._store.save(connection, record, replace(record, style=style))

        return await self._store.change(game_id, save)

    async def _find(self, actor: Actor, *, in_chat: bool) -> focus.Found:
        # One at a time in a channel, so that lines reach their game in the order in which they arrived.
        async with self._channels[actor.channel_id], self._database.read() as connection:
            found = await focus.find(connection, actor, skip_private=in_chat and not actor.in_dm)
        if found is None:
            raise NoGame
        return found

    async def _play(self, before: GameRecord, request: Request, in_focus: bool) -> Played:
        actor, actions = request.actor, request.actions
        require_player(actor, before)
        if Restart() in actions:
            require_control(actor, before, self._store.clock())
        if objection := await self._objection(before, request):
            await self._require_new(request)
            return Played(before, Turn(before.game, refusal=OutOfDate(objection)))
        player = actor.user_id if before.kind is Kind.SHARED else NOBODY
        if any(isinstance(action, Undo) for action in actions):  # replays the past, which can take a while
            async with self._replaying[actor.user_id]:  # one thread a player, since boards are drawn on the others
                turn = await asyncio.to_thread(take_turn, before.game, actions, player, confirmed=request.confirmed)
        else:
            turn = take_turn(before.game, actions, player, confirmed=request.confirmed)
        if not turn.applied:
            await self._require_new(request)
            return Played(before, turn)
        try:
            async with self._database.write() as connection:
                after = await self._store.save(connection, before, replace(before, game=turn.game))
                await games.log(connection, after, actor.user_id, request.event_id, turn.applied)
                if not in_focus and not after.ended:
                    await focus.touch(connection, actor, after.id)
        except Conflict:
            await self._require_new(request)
            raise
        return Played(after, turn)

    async def _require_new(self, request: Request) -> None:
        if request.event_id is not None:
            async with self._database.read() as connection:
                if await games.has_event(connection, request.actor.user_id, request.event_id):
                    raise AlreadyPlayed

    async def _objection(self, record: GameRecord, request: Request) -> str | None:
        game, seen = record.game, request.seen
        if seen.turn not in (None, game.turn):
            return "The board had moved on, so I didn't do that. It is up to date now."
        if not any(isinstance(action, Match | Add) for action in request.actions):
            return None
        shown_at = await self._shown_at(record) if seen.sent_at else 0.0
        if shown_at is None:
            return "I wasn't sure that this sheet had reached you, so I didn't play that. It is on show now."
        if seen.sheet not in (None, game.sheet) or shown_at > (seen.sent_at or 0.0):
            if game.position.stage > 1:
                return "That sheet was just cleared, so I didn't play this on the new one."
            return "That was meant for an earlier sheet, so I didn't play it on this one."
        for cell, digit in seen.digits.items():
            if game.position.board.digit_at(cell) not in (0, digit):
                return f"{cell.label} has changed since, so I didn't play that."
        return None

    async def _shown_at(self, record: GameRecord) -> float | None:
        """Waits for a sheet that is being shown: a quick player's move can overtake Discord's answer to us."""
        for _ in range(_SHOWING_POLLS):
            if record.shown_at is not None or self._store.clock() - record.updated_at > _SHOWING_SECONDS:
                break
            await asyncio.sleep(_SHOWING_POLL_SECONDS)
            record = await self._store.load(record.id)
        return record.shown_at
