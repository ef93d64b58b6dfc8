"""Tells those who have a game open of its changes, and makes the panel that they are shown once for them all."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.app.events import GameChanged
from bot.app.games.store import GameStore
from bot.app.load.gate import Gate
from bot.app.locks import Locks
from bot.app.mode import NoGame
from bot.app.panel import Audience, Panel
from bot.app.play.panels import Panels
from bot.game.turns import Turn
from bot.records import Actor, GameRecord, Preferences
from translation import current_language

_MOST_SHARED, _SHARED_SECONDS = 64, 5

Listener = Callable[[GameChanged], None]


class GameWatcher:
    """Passes changes on to listeners. Its owner subscribes `tell` to `GameChanged`, and polls for other processes."""

    def __init__(self, store: GameStore, panels: Panels, gate: Gate) -> None:
        self._store = store
        self._panels = panels
        self._gate = gate
        self._listeners: defaultdict[int, set[Listener]] = defaultdict(set)
        self._watched: dict[Listener, list[int]] = {}
        self._versions: dict[int, int] = {}  # the newest that every listener has been told of
        self._slots: dict[Listener, str] = {}
        self._holders: dict[str, int | None] = {}  # the game in each watched slot that its listeners have been told of
        self._shared: TTLCache[Hashable, Panel] = TTLCache(_MOST_SHARED, _SHARED_SECONDS)
        self._building = Locks()

    def watch(self, listener: Listener, versions: Mapping[int, int], slot: str | None = None) -> None:
        """Sets all that a listener is told of: these games once they pass these versions, and a game in the slot."""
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

    async def panel_for(self, actor: Actor, change: GameChanged, shown: GameRecord) -> Panel:
        """Returns what to show of a change to the game that a player last saw as `shown`.

        Those who watch a channel's game in one language get the very same panel, with nobody's preferences.
        """
        record = change.record
        change = replace(change, turn=_as_others_see_it(change, shown))
        # A game's start and end have offers that depend on the player.
        if self._store.modes.of(record).audience is not Audience.CHANNEL or record.ended or not record.game.turn:
            async with self._gate.unhurried():
                return await self._panels.for_watcher(change, actor)
        assert change.turn
        last_player = record.game.steps[-1].player if record.game.steps else None
        mover = change.by.user_id if change.by else last_player
        key = record.id, record.version, change.turn.applied, mover == actor.user_id, current_language()
        async with self._building[key]:
            if panel := self._shared.get(key):
                return panel
            async with self._gate.unhurried():
                panel = await self._panels.for_watcher(change, actor)
            assert panel.board
            self._shared[key] = panel = replace(panel, view=replace(panel.board, preferences=Preferences()))
            return panel

    async def poll_games(self) -> None:
        """Asks for the versions of all watched games at once. LISTEN would not pass a transaction pooler."""
        if not self._versions:
            return
        for game_id, version in (await self._store.versions(list(self._versions))).items():
            if version > self._versions.get(game_id, version):
                try:
                    self.tell(GameChanged(await self._store.load(game_id)))
                except NoGame:
                    if game_id in self._versions:  # or every poll would report a damaged game again
                        self._versions[game_id] = version

    async def poll_slots(self) -> None:
        """Looks for games that other processes have started in the watched slots."""
        if not self._holders:
            return
        for slot, game_id in (await self._store.holders(list(self._holders))).items():
            if self._holders.get(slot, game_id) != game_id:
                with suppress(NoGame):
                    self._tell_of_holder(GameChanged(await self._store.load(game_id)))

    def tell(self, change: GameChanged) -> None:
        record = change.record
        if record.id in self._versions:
            self._versions[record.id] = max(record.version, self._versions[record.id])
            for listener in tuple(self._listeners[record.id]):
                listener(change)
        if self._holders:
            self._tell_of_holder(change)

    def _tell_of_holder(self, change: GameChanged) -> None:
        record = change.record
        slot = self._store.modes.of(record).slot(record.channel_id, record.owner_id)
        if slot and not record.ended and self._holders.get(slot, record.id) != record.id:
            self._holders[slot] = record.id
            for listener in [each for each, watched in self._slots.items() if watched == slot]:
                listener(change)


def _as_others_see_it(change: GameChanged, shown: GameRecord) -> Turn:
    """Returns what was played, without what its player asked or was refused. A poll tells only of the last play."""
    game = change.record.game
    if change.turn:
        return Turn(game, change.turn.applied, change.turn.effects)
    if game.last and game.turn != shown.game.turn:
        return Turn(game, applied=(game.last.play,), effects=(game.last,))
    return Turn(game)
