"""When a sheet was first shown, and where its live board is. A typed move counts only on a sheet that was shown."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.app.games.store import GameStore
from bot.records import GameRecord
from bot.storage import games

# discord.py holds back Discord's answer for up to 5 s when a request is the last that its rate limit allows.
_PATIENCE_SECONDS = 6.0
_MOST_LAST_PLAYED = 200


class Showings:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._under_way: dict[int, set[asyncio.Future[None]]] = {}
        self._unplaced: dict[int, tuple[int, int]] = {}
        self._placing = asyncio.Lock()

    @contextmanager
    def under_way(self, record: GameRecord) -> Iterator[None]:
        """Marks a new sheet as on its way to the player, whose move can overtake the news that it arrived."""
        if record.shown_at is not None:
            yield
            return
        showing = asyncio.get_running_loop().create_future()
        self._under_way.setdefault(record.id, set()).add(showing)
        try:
            yield
        finally:
            showing.set_result(None)
            self._under_way[record.id].remove(showing)
            if not self._under_way[record.id]:
                del self._under_way[record.id]

    async def first_shown_at(self, record: GameRecord) -> float | None:
        """Returns when the present sheet was shown, if it was. Waits only for a showing that is under way."""
        if record.shown_at is not None:
            return record.shown_at
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while showings := self._under_way.get(record.id):
                    await asyncio.wait(showings)
        return (await self._store.load(record.id)).shown_at

    async def note_shown(self, record: GameRecord, at: float) -> None:
        """Stores the time, by Discord's clock, unless the sheet has been shown before."""
        if record.shown_at is None:
            async with self._store.database.write() as connection:
                await games.mark_shown(connection, record.id, record.game.sheet, at)

    async def last_played(self) -> list[GameRecord]:
        """Returns the open games with a live board that were played in the last minute before all play stopped."""
        async with self._store.database.read() as connection:
            records = await games.latest_with_boards(connection, _MOST_LAST_PLAYED)
        latest = max((record.updated_at for record in records), default=0)
        return [record for record in records if record.updated_at >= latest - 60]

    async def note_live_board(self, game_id: int, channel_id: int, message_id: int) -> None:
        """Stores where a game's live board is. Boards that are posted meanwhile share the next commit."""
        self._unplaced[game_id] = (channel_id, message_id)
        async with self._placing:
            if game_id in self._unplaced:
                async with self._store.database.write() as connection:
                    boards, self._unplaced = self._unplaced, {}
                    await games.place_boards(connection, boards)
