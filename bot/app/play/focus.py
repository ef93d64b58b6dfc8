"""Which stored game a player's commands act on."""

from bot.app.games.access import NoGame, require_player
from bot.app.games.store import GameStore
from bot.app.locks import Locks
from bot.errors import Cause
from bot.records import Actor, GameRecord, Kind
from bot.storage import focus, games
from bot.storage.focus import Found
from translation import later


class Focus:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._database = store.database
        self._channels = Locks()

    async def current(self, actor: Actor) -> GameRecord:
        return (await self.find(actor, skip_private=False)).record

    async def find(self, actor: Actor, *, skip_private: bool) -> Found:
        # One at a time in a channel, so that lines reach their game in the order in which they arrived.
        async with (
            self._channels[actor.channel_id],
            self._store.setting_aside_damaged(),
            self._database.read() as connection,
        ):
            found = await focus.find(connection, actor, skip_private=skip_private)
            if found is None and skip_private and await focus.find(connection, actor, skip_private=False):
                raise NoGame(cause=Cause.PRIVATE_GAME)
        if found is None:
            raise NoGame
        return found

    async def move_to(self, actor: Actor, game_id: int) -> GameRecord:
        """Makes this game the one that the player's commands act on here."""
        record = await self._store.load(game_id)
        require_player(actor, record)
        async with self._database.write() as connection:
            await focus.touch(connection, actor, game_id)
        return record

    async def move_to_kind(self, actor: Actor, kind: Kind) -> GameRecord:
        """Makes the player's own game here, or the shared one, the one that their commands act on."""
        async with self._store.setting_aside_damaged(), self._database.write() as connection:
            if record := await games.in_slot(connection, kind, actor.channel_id, actor.user_id):
                await focus.touch(connection, actor, record.id)
                return record
        if kind is Kind.SHARED:
            raise NoGame(later("This channel has no shared game."), cause=Cause.NO_SHARED_GAME)
        raise NoGame
