"""What one open page shows. It is sent the answers to its own requests, and each change that was made elsewhere."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.app.intents import OpenGame, Request, ShowMenu, WatchGame
from bot.app.panel import Board, NoteKind, Offer, Panel
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.records import Actor, GameRecord
from bot.web import layout, protocol
from bot.web.board import board_message
from bot.web.race import race_of
from bot.web.watching import Watcher

BEAT_SECONDS = 10  # a page that hears nothing for much longer reconnects
_MOST_QUEUED = 20  # a page that falls further behind skips the oldest changes


class Screen:
    def __init__(
        self, app: Application, watcher: Watcher, actor: Actor, send_text: Callable[[str], Awaitable[None]]
    ) -> None:
        self.actor = replace(actor)  # its own copy, by which it knows its own changes
        self.answering: int | None = None  # the id of the request that is running
        self.playing = asyncio.Lock()  # held while a request on the board is answered
        self._send_text = send_text
        self._app = app
        self._watcher = watcher
        self._panel = Panel()  # whose board the page shows
        self._changes: deque[tuple[GameChanged, int | None]] = deque(maxlen=_MOST_QUEUED)
        self._race_has_changed = False
        self._changed = asyncio.Event()
        self._way_back: Offer | None = None  # to the panel that led to this game, and that its board has replaced

    @property
    def board(self) -> Board:
        assert self._panel.board
        return self._panel.board

    @property
    def record(self) -> GameRecord | None:
        """The game that the page shows, unless it shows a lesson."""
        return self._panel.record

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Stops listening for changes when the block ends."""
        try:
            yield
        finally:
            self._watcher.games.watch(self._note_change, {})
            self._watcher.watch_race(self._note_race, None)

    async def send(self, message: protocol.Message) -> None:
        await self._send_text(protocol.encode(message))

    async def reply(self, message: protocol.Message, answers: int | None) -> None:
        message.answers = answers
        await self.send(message)

    async def show(self, panel: Panel, answers: int | None = None) -> None:
        """Sends the answer to the player's own request: a board, a dialog, or a board and then its question."""
        if panel.board is None:
            await self.reply(await layout.dialog(panel, self.board), answers)
            return
        await self._send_menu_for(panel.board)
        await self._send_board(replace(panel, status=panel.status._replace(by=None)), answers)
        if panel.question:
            await self.send(layout.question_dialog(panel.question, panel.board))

    async def show_menu(self, answers: int) -> None:
        await self.reply(await self._menu(self.board), answers)

    async def follow(self) -> None:
        """Shows each change that was made elsewhere, until cancelled."""
        while True:
            try:
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._changed.wait()
            except TimeoutError:
                await self.send(protocol.Beat())
            self._changed.clear()
            while self._changes:
                await self._show_change(*self._changes.popleft())
            if self._race_has_changed:
                await self._show_standings()

    async def refresh_finish(self) -> None:
        """Sends what follows the game's end again, since its countdown runs and a new day brings new offers."""
        shown, record = self._panel, self.record
        if record and record.ended:
            fresh = await self._app.panels.answer(Request(self.actor, WatchGame(record.id)))
            if fresh.record and fresh.record.id == record.id and self._panel is shown:
                # Only footnotes age. The other notes may tell of the last turn, which a fresh panel does not.
                notes = [note for note in shown.notes if note.kind is not NoteKind.QUIET]
                notes += [note for note in fresh.notes if note.kind is NoteKind.QUIET]
                panel = replace(shown, notes=tuple(notes), offers=fresh.offers, finish=fresh.finish)
                await self._send_board(panel, None)

    async def _menu(self, board: Board) -> protocol.Menu:
        panel = await self._app.panels.answer(Request(self.actor, ShowMenu()))
        return layout.menu(panel, board, (await self._app.players.profile(self.actor)).preferences)

    async def _send_menu_for(self, board: Board) -> None:
        """Sends the menu if the page is turning to another game, since the one that it leaves now belongs there."""
        if self._panel.board is None or layout.address_of(board)[0] != layout.address_of(self.board)[0]:
            with suppress(StorageUnavailable):  # the board matters more
                await self.send(await self._menu(board))

    async def _send_board(self, panel: Panel, answers: int | None) -> None:
        before, board = self._panel.board, panel.board
        assert board
        shown, record, is_news = self.record, board.record, True
        if record and shown and record.id == shown.id:
            is_news = record.version > shown.version
            if record.version < shown.version:  # overtaken while it was being put together
                results = [note for note in panel.notes if note.kind is NoteKind.RESULT]
                notes = tuple(dict.fromkeys([*results, *self._panel.notes]))
                panel, board = replace(self._panel, notes=notes, problem=panel.problem), self.board
        else:
            self._way_back = None
        self._way_back = panel.way_back or self._way_back
        self._panel = panel
        self._watcher.watch_race(self._note_race, panel.field.race_id if panel.field else None)
        if panel.field:
            panel = replace(panel, field=panel.field._replace(now=self._app.clock()))
        if self._way_back:
            panel = replace(panel, offers=(*panel.offers, self._way_back))
        if before is None or _followed(before).keys() != _followed(board).keys() or before.slot != board.slot:
            self._watcher.games.watch(self._note_change, _followed(board), board.slot)
        if answers is None:
            await self._send_text(self._watcher.encoded_board(panel, is_news=is_news))
        else:
            await self.reply(board_message(panel, board, is_news=is_news), answers)

    def _note_change(self, change: GameChanged) -> None:
        is_own = change.by is self.actor
        # The answer to a clear waits for its par, which the move's confirmation must not.
        is_clear = bool(change.turn and change.turn.effects and change.turn.effects[-1].cleared)
        if is_clear or not is_own:
            self._changes.append((change, self.answering if is_own else None))
            self._changed.set()

    def _note_race(self) -> None:
        self._race_has_changed = True
        self._changed.set()

    async def _show_standings(self) -> None:
        self._race_has_changed = False
        if (shown := self._panel.field) is None:
            return
        with suppress(Refusal):  # the database is away or the race is gone, and the player's next action says which
            async with self._app.gate.unhurried():
                field = await self._app.races.field(shown.race_id, self.actor.user_id)
            if self._panel.field and self._panel.field.race_id == field.race_id:
                self._panel = replace(self._panel, field=field)
                await self.send(protocol.Standings(race_of(field)))

    async def _show_change(self, change: GameChanged, answers: int | None) -> None:
        if change.by is None:  # a poll may have found this page's own move, which its answer is about to show
            async with self.playing:
                pass
        record, shown = change.record, self.record
        if shown is None:
            return
        if record.id == shown.id:
            unseen_from = record.version
        elif any(offer.intent == OpenGame(record.id) for offer in self._panel.offers):
            return
        else:  # a game that the panel tells of, or one in this one's place
            change, unseen_from = GameChanged(shown), shown.version + 1

        def is_wanted() -> bool:
            """The player may turn to another game at any await, or be shown this change by their own request."""
            return self.record is not None and self.record.id == shown.id and self.record.version < unseen_from

        if not is_wanted():
            return
        if answers:
            panel = await self._app.panels.for_mover(change, self.actor)
        else:
            panel = await self._watcher.games.panel_for(self.actor, change, shown)
        if panel.board and is_wanted():
            await self._send_menu_for(panel.board)
        if is_wanted():
            await self._send_board(panel, answers)


def _followed(board: Board) -> dict[int, int]:
    """Returns the games whose changes change this board's panel, and their versions."""
    return {board.record.id: board.record.version, **board.follows} if board.record else {}
