"""Notices changes to the games, races and sessions of all open pages."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from cachetools import LRUCache

from bot.app.application import Application
from bot.app.events import GameChanged, RaceChanged
from bot.app.panel import Panel
from bot.app.play.watching import GameWatcher
from bot.app.schedule import run_logged
from bot.app.web_sessions import Visitor
from bot.web import protocol
from bot.web.board import board_message

POLL_SECONDS = 0.5
_POLLS_A_SESSION_CHECK = 4
_BOARDS_KEPT = 32


class Watcher:
    def __init__(self, app: Application) -> None:
        self._app = app
        self.games = GameWatcher(app.store, app.panels, app.gate)
        self._visitors: dict[Callable[[], None], Visitor] = {}
        self._races: dict[Callable[[], None], int] = {}  # the race that each listener watches
        self._changed_races: set[int] = set()
        self._encoded: LRUCache[tuple[int, bool], tuple[Panel, str]] = LRUCache(_BOARDS_KEPT)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        polling = asyncio.create_task(self._poll_forever())
        events = self._app.events
        try:
            with events.subscribed(GameChanged, self.games.tell), events.subscribed(RaceChanged, self._note_race):
                yield
        finally:
            polling.cancel()
            await asyncio.wait([polling])

    @contextmanager
    def guarding(self, visitor: Visitor, on_ending: Callable[[], None]) -> Iterator[None]:
        """Calls `on_ending` if the visitor's session lapses or is erased inside the block."""
        self._visitors[on_ending] = visitor
        try:
            yield
        finally:
            del self._visitors[on_ending]

    def watch_race(self, listener: Callable[[], None], race_id: int | None) -> None:
        """Tells the listener of changes to this race, and to no other. Those between two polls count as one."""
        if race_id is None:
            self._races.pop(listener, None)
        elif self._races.get(listener) != race_id:
            self._races[listener] = race_id
            self._changed_races.add(race_id)  # it may have changed since the listener read it

    def encoded_board(self, panel: Panel, *, is_news: bool) -> str:
        """Lays out a board once for all the pages that were given the very same panel, and so share a language."""
        key = id(panel), is_news  # the panel is kept beside its text, so that no other can take its id
        if key not in self._encoded:
            assert panel.board
            self._encoded[key] = panel, protocol.encode(board_message(panel, panel.board, is_news=is_news))
        return self._encoded[key][1]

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

    def _note_race(self, change: RaceChanged) -> None:
        self._changed_races.add(change.race_id)

    def _tell_of_races(self) -> None:
        for listener, race_id in self._races.items():
            if race_id in self._changed_races:
                listener()
        self._changed_races.clear()

    async def _poll_forever(self) -> None:
        while True:
            for _ in range(_POLLS_A_SESSION_CHECK):
                await asyncio.sleep(POLL_SECONDS)
                self._tell_of_races()
                await run_logged(self.games.poll_games)
                await run_logged(self.games.poll_slots)
            await run_logged(self.poll_sessions)
