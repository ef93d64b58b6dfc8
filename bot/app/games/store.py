"""The one way in which stored games are made and changed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from cachetools import LRUCache

from bot.app.games.access import NoGame
from bot.app.games.seeds import fresh_id
from bot.app.locks import Locks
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
        self._saved_versions: LRUCache[int, int] = LRUCache(1000)  # tells if a read has been overtaken
        self._unplaced: dict[int, tuple[int, int]] = {}
        self._placing = asyncio.Lock()

    def draft(self, actor: Actor, kind: Kind, setup: Setup, *, ranked: bool) -> GameRecord:
        now, game = self.clock(), Game.start(setup)
        return GameRecord(fresh_id(), kind, actor.user_id, actor.guild_id, actor.channel_id, game, ranked, now, now)

    async def load(self, game_id: int) -> GameRecord:
        async with self.database.read() as connection:
            record = await games.load(connection, game_id)
        if record is None:
            raise NoGame("I no longer have that game. Start another with `/newgame`.")
        return record

    async def change(
        self, game_id: int, decide: Callable[[GameRecord], Awaitable[T]], just_read: GameRecord | None = None
    ) -> T:
        """Hands `decide` the game as it is now, one caller at a time and in order. `decide` does the saving."""
        async with self._locks[game_id]:
            if just_read and just_read.version >= self._saved_versions.get(game_id, 0):
                with suppress(Conflict):
                    return await decide(just_read)
            return await until_settled(lambda: self._load_and(decide, game_id))

    async def _load_and(self, decide: Callable[[GameRecord], Awaitable[T]], game_id: int) -> T:
        return await decide(await self.load(game_id))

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
        self._saved_versions[after.id] = after.version
        for listener in self.listeners:
            await listener(connection, before, after)
        return after

    async def end(self, connection: Connection, record: GameRecord) -> GameRecord:
        ended = replace(record, ended_at=self.clock(), game=replace(record.game, advice=None, plan=None))
        return await self.save(connection, record, ended)

    async def note_shown(self, record: GameRecord, at: float, board: tuple[int, int] | None) -> None:
        """A front end has shown the game at Discord's time `at`, perhaps on a new live `board` (channel, message)."""
        if record.shown_at is None:
            async with self.database.write() as connection:
                await games.mark_shown(connection, record.id, record.game.sheet, at)
        if board:
            await self._place(record.id, board)

    async def _place(self, game_id: int, board: tuple[int, int]) -> None:
        """Boards that are posted while one is being noted share the next commit."""
        self._unplaced[game_id] = board
        async with self._placing:
            if game_id in self._unplaced:
                async with self.database.write() as connection:
                    boards, self._unplaced = self._unplaced, {}
                    await games.place_boards(connection, boards)
