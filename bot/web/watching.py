"""Tells open pages of changes: this process's as they are committed, and other processes' from one shared poll."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.app.mode import NoGame
from bot.app.schedule import run_logged
from bot.app.web_sessions import Visitor

POLL_SECONDS = 0.5
_POLLS_A_SESSION_CHECK = 4

Listener = Callable[[GameChanged], None]


class Watcher:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._listeners: defaultdict[int, set[Listener]] = defaultdict(set)
        self._watched: dict[Listener, list[int]] = {}
        self._versions: dict[int, int] = {}  # the newest that every listener has been told of
        self._slots: dict[Listener, str] = {}
        self._holders: dict[str, int | None] = {}  # the game in each watched slot that its listeners have been told of
        self._visitors: dict[Callable[[], None], Visitor] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        polling = asyncio.create_task(self._poll_forever())
        try:
            with self._app.events.subscribed(GameChanged, self._tell):
                yield
        finally:
            polling.cancel()
            await asyncio.wait([polling])

    def watch(self, listener: Listener, versions: Mapping[int, int], slot: str | None = None) -> None:
        """Tells the listener when one of these games passes its version or a game takes the slot, and of no more."""
        if (left := self._slots.pop(listener, None)) and left not in self._slots.values():
            del self._holders[left]
        if slot:
            self._slots[listener], self._holders[slot] = slot, None
        for game_id in self._watched.pop(listener, []):
            self._listeners[game_id].discard(listener)
            if not self._listeners[game_id]:
                del self._listeners[game_id], self._versions[game_id]
        for game_id, version in versions.items():
            self._listeners[game_id].add(listener)
            self._versions[game_id] = min(version, self._versions.get(game_id, version))
        if versions:
            self._watched[listener] = list(versions)

    @contextmanager
    def guarding(self, visitor: Visitor, on_ending: Callable[[], None]) -> Iterator[None]:
        """Calls `on_ending` if the visitor's session lapses or is erased inside the block."""
        self._visitors[on_ending] = visitor
        try:
            yield
        finally:
            del self._visitors[on_ending]

    async def poll_games(self) -> None:
        """Asks for the versions of all watched games at once. LISTEN would not pass a transaction pooler."""
        if not self._versions:
            return
        for game_id, version in (await self._app.store.versions(list(self._versions))).items():
            if version > self._versions.get(game_id, version):
                try:
                    self._tell(GameChanged(await self._app.store.load(game_id)))
                except NoGame:
                    if game_id in self._versions:  # or every poll would report a damaged game again
                        self._versions[game_id] = version

    async def poll_slots(self) -> None:
        if not self._holders:
            return
        for slot, game_id in (await self._app.store.holders(list(self._holders))).items():
            if self._holders.get(slot, game_id) != game_id:
                with suppress(NoGame):
                    self._tell_of_holder(GameChanged(await self._app.store.load(game_id)))

    async def poll_sessions(self) -> None:
        visitors = {on_ending: visitor for on_ending, visitor in self._visitors.items() if visitor.key}
        if not visitors:
            return
        stored = await self._app.web_sessions.still_stored({each.key for each in visitors.values() if each.key})
        for on_ending, visitor in visitors.items():
            if visitor.key not in stored or visitor.expires_at <= self._app.clock():
                on_ending()
            else:
                self._app.web_sessions.note_in_use(visitor.actor)

    def _tell(self, change: GameChanged) -> None:
        record = change.record
        if record.id in self._versions:
            self._versions[record.id] = max(record.version, self._versions[record.id])
            for listener in tuple(self._listeners[record.id]):
                listener(change)
        if self._holders:
            self._tell_of_holder(change)

    def _tell_of_holder(self, change: GameChanged) -> None:
        record = change.record
        slot = self._app.store.modes.of(record).slot(record.channel_id, record.owner_id)
        if slot and not record.ended and self._holders.get(slot, record.id) != record.id:
            self._holders[slot] = record.id
            for listener in [each for each, watched in self._slots.items() if watched == slot]:
                listener(change)

    async def _poll_forever(self) -> None:
        while True:
            for _ in range(_POLLS_A_SESSION_CHECK):
                await asyncio.sleep(POLL_SECONDS)
                await run_logged(self.poll_games)
                await run_logged(self.poll_slots)
            await run_logged(self.poll_sessions)
