"""The one way in which stored games are made and changed."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from cachetools import LRUCache

from bot.app.events import Events, GameChanged
from bot.app.games.seeds import fresh_id
from bot.app.locks import Locks
from bot.app.mode import Modes, NoGame
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Setup
from bot.game.turns import Turn
from bot.logs import new_incident_id
from bot.records import Actor, Clock, GameRecord
from bot.storage import focus, games, web_sessions
from bot.storage.database import Conflict, Connection, Database
from translation import later

log = logging.getLogger(__name__)

T = TypeVar("T")

_TRIES = 20


async def until_settled(attempt: Callable[[], Awaitable[T]]) -> T:
    """Runs a read-decide-write again whenever someone else wrote first."""
    for _ in range(_TRIES):
        with suppress(Conflict):
            return await attempt()
    raise Refusal(later("That game is changing too fast for me, so nothing was done. Try again."))


class GameTransaction:
    """Writes games, and remembers which, so that the store can publish them after the commit."""

    def __init__(self, connection: Connection, clock: Clock, modes: Modes, by: Actor | None) -> None:
        self.connection = connection
        self.written: dict[int, GameRecord] = {}
        self._clock = clock
        self._modes = modes
        self._by = by

    async def add(self, record: GameRecord) -> None:
        await games.add(self.connection, record, self._modes.of(record).slot(record.channel_id, record.owner_id))
        self.written[record.id] = record

    async def add_in_focus(self, actor: Actor, record: GameRecord) -> None:
        """Adds a game, and makes it the one that the player's moves go to."""
        await self.add(record)
        await focus.touch(self.connection, actor, record.id)

    async def in_slot(self, actor: Actor, kind: str) -> GameRecord | None:
        """Returns the open game that a new one of this mode would have to replace."""
        return await games.in_slot(self.connection, self._modes.by_key(kind).slot(actor.channel_id, actor.user_id))

    async def save(self, before: GameRecord, after: GameRecord) -> GameRecord:
        """Returns `after` as stored. Raises `Conflict` if another process has changed the game."""
        updated_at = self._clock() if after.game.turn != before.game.turn else after.updated_at
        after = replace(after, version=before.version + 1, updated_at=updated_at)
        if after.game.sheet != before.game.sheet:
            after = replace(after, shown_at=None)
        if after.game.position.ending and not after.ended:
            after = replace(after, ended_at=after.updated_at)
        await games.save(self.connection, before, after, self._by)
        await self._modes.of(after).follow(self.connection, before, after)
        self.written[after.id] = after
        return after

    async def end(self, record: GameRecord) -> GameRecord:
        """Ends a game where it stands."""
        game = replace(record.game, advice=None, plan=None)
        return await self.save(record, replace(record, ended_at=self._clock(), game=game))


class GameStore:
    """Loads and changes games, and tells subscribers of each commit."""

    def __init__(self, database: Database, clock: Clock, events: Events, modes: Modes) -> None:
        self.database = database
        self.clock = clock
        self._events = events
        self.modes = modes
        self._locks = Locks()
        self._saved_versions: LRUCache[int, int] = LRUCache(1000)  # tells if a read has been overtaken

    def draft(self, actor: Actor, kind: str, setup: Setup, *, ranked: bool) -> GameRecord:
        """Returns a new game that is not stored yet."""
        now = self.clock()
        return GameRecord(
            id=fresh_id(),
            kind=kind,
            owner_id=actor.user_id,
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            game=Game.start(setup),
            ranked=ranked,
            created_at=now,
            updated_at=now,
        )

    async def load(self, game_id: int) -> GameRecord:
        async with self.setting_aside_damaged(), self.database.read() as connection:
            record = await games.load(connection, game_id)
        if record is None:
            raise NoGame(later("I no longer have that game."), cause=Cause.GAME_GONE)
        return record

    async def versions(self, game_ids: Sequence[int]) -> dict[int, int]:
        """Reads many games' versions at once, and leaves out those that are gone."""
        async with self.database.read() as connection:
            return await games.versions(connection, game_ids)

    async def holders(self, slots: Sequence[str]) -> dict[str, int]:
        """Reads which games hold some places, and leaves out those that are free."""
        async with self.database.read() as connection:
            return await games.holders(connection, slots)

    async def played(self, user_id: int, event_ids: Sequence[int]) -> set[int]:
        """Returns those of a player's events that have changed a game."""
        async with self.database.read() as connection:
            return await games.logged_events(connection, user_id, event_ids)

    async def change(
        self, game_id: int, decide: Callable[[GameRecord], Awaitable[T]], just_read: GameRecord | None = None
    ) -> T:
        """Hands `decide` the game as it is now, one caller at a time and in order. `decide` does the saving."""

        async def load_and_decide() -> T:
            return await decide(await self.load(game_id))

        async with self._locks[game_id]:
            if just_read and just_read.version >= self._saved_versions.get(game_id, 0):
                with suppress(Conflict):
                    return await decide(just_read)
            return await until_settled(load_and_decide)

    @asynccontextmanager
    async def transaction(self, by: Actor | None = None, turn: Turn | None = None) -> AsyncIterator[GameTransaction]:
        """Commits at the end of the block, then publishes `GameChanged` for each game that was written.

        If the block meets a damaged game, that is set aside, and `Conflict` makes the caller start again without it.
        """
        try:
            async with self.database.write() as connection:
                if by and not turn:  # a turn starts with its save, which checks the session itself
                    await web_sessions.require_session(connection, by)
                transaction = GameTransaction(connection, self.clock, self.modes, by)
                yield transaction
        except games.Damaged as damage:
            await self._set_aside(damage.game_id)
            raise Conflict(str(damage)) from None
        for record in transaction.written.values():
            self._saved_versions[record.id] = record.version
            self._events.publish(GameChanged(record, by, turn))

    @asynccontextmanager
    async def setting_aside_damaged(self) -> AsyncIterator[None]:
        """Sets aside a damaged game that the block meets, and raises `NoGame`. Open connections inside the block."""
        try:
            yield
        except games.Damaged as damage:
            incident = await self._set_aside(damage.game_id)
            message = later("That game's save is damaged, so I set it aside (error id {incident}).", incident=incident)
            raise NoGame(message, cause=Cause.GAME_GONE) from None

    async def _set_aside(self, game_id: int) -> str:
        """Returns the error id under which it is logged."""
        async with self.database.write() as connection:
            await games.set_aside(connection, game_id, self.clock())
        incident = new_incident_id()
        log.error("[%s] The save of game %d is damaged. It is ended, and kept in the database.", incident, game_id)
        return incident
