"""The one way in which stored games are made and changed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.app.access import NoGame
from bot.app.locks import Locks
from bot.app.seeds import fresh_id
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Setup
from bot.records import Actor, Clock, GameRecord, Kind
from bot.storage import games
from bot.storage.database import Connection, Database
from bot.storage.errors import Conflict

T = TypeVar("T")
Listener = Callable[[Connection, GameRecord, GameRecord], Awaitable[None]]

_TRIES = 20


async def until_settled(attempt: Callable[[], Awaitable[T]]) -> T:
    """Runs a read-decide-write again whenever someone else wrote first."""
    for _ in range(_TRIES):
        try:
            return await attempt()
        except Conflict:
            continue
    raise Refusal("That game is changing too fast for me, so nothing was done. Try again.")


class GameStore:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        # Each is told of every change, before and after, inside the transaction that stores it.
        self.listeners: list[Listener] = []
        self._locks = Locks()

    def draft(self, actor: Actor, kind: Kind, setup: Setup, *, ranked: bool) -> GameRecord:
        now, game = self.clock(), Game.start(setup)
        return GameRecord(fresh_id(), kind, actor.user_id, actor.guild_id, actor.channel_id, game, ranked, now, now)

    async def load(self, game_id: int) -> GameRecord:
        async with self.database.read() as connection:
            record = await games.load(connection, game_id)
        if record is None:
            raise NoGame("I no longer have that game. Start another with `/newgame`.")
        return record

    async def change(self, game_id: int, decide: Callable[[GameRecord], Awaitable[T]]) -> T:
        """Hands `decide` the game as it is now, one caller at a time and in order. `decide` does the saving."""

        async def attempt() -> T:
            return await decide(await self.load(game_id))

        async with self._locks[game_id]:
            return await until_settled(attempt)

    async def save(self, connection: Connection, before: GameRecord, after: GameRecord) -> GameRecord:
        """Returns `after` as stored. Raises `Conflict` if another process has changed the game."""
        after = replace(after, version=before.version + 1)
        if after.game.turn != before.game.turn:
            after = replace(after, updated_at=self.clock())
        if after.game.sheet != before.game.sheet:
            after = replace(after, shown_at=None)
        if after.game.position.ending and not after.ended:
            after = replace(after, ended_at=after.updated_at)
        await games.save(connection, before, after)
        for listener in self.listeners:
            await listener(connection, before, after)
        return after

    async def end(self, connection: Connection, record: GameRecord) -> GameRecord:
        ended = replace(record, ended_at=self.clock(), game=replace(record.game, advice=None, plan=None))
        return await self.save(connection, record, ended)

    async def note_shown(self, record: GameRecord, at: float, board: tuple[int, int] | None) -> None:
        """A front end has shown the game at Discord's time `at`, perhaps on a new live `board` (channel, message)."""
        if record.shown_at is None or board:
            async with self.database.write() as connection:
                if record.shown_at is None:
                    await games.mark_shown(connection, record.id, record.game.sheet, at)
                if board:
                    await games.place_board(connection, record.id, *board)
