"""One open page: answers its requests, and keeps its board up to date."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.app.intents import BoardIntent, Choose, Lessons, Look, OpenGame, Quit, Request, Seen, ShowMenu, Tap, WatchGame
from bot.app.panel import Audience, Board, NoteKind, Offer, Panel
from bot.app.play.committer import AlreadyPlayed
from bot.app.present.race import TryMissed
from bot.app.web_sessions import Visitor
from bot.errors import Cause, StorageUnavailable
from bot.game.actions import Cell, Match
from bot.game.errors import Refusal
from bot.game.notation import parse_line
from bot.game.picking import End
from bot.records import GameRecord
from bot.web import layout, protocol
from bot.web.board import board_message
from bot.web.protocol import Malformed
from bot.web.race import race_of
from bot.web.watching import Watcher
from bot.web.words import language_tag, page_words
from translation import languages, later

BEAT_SECONDS = 10  # a page that hears nothing for much longer reconnects
_MOST_QUEUED = 20  # a page that falls further behind skips the oldest changes
_ACTIONS: dict[str, BoardIntent] = {
    "quit": Quit(),
    "next": Lessons.NEXT,
    "start_over": Lessons.START_OVER,
    "look": Look(),
}


class Page:
    def __init__(
        self, app: Application, watcher: Watcher, visitor: Visitor, send_text: Callable[[str], Awaitable[None]]
    ) -> None:
        self._send_text = send_text
        self._app = app
        self._watcher = watcher
        self._actor = replace(visitor.actor)  # its own copy, by which it knows its own changes
        self._first_game_id = visitor.game_id
        self._server_name = visitor.server_name
        self._panel = Panel()  # whose board the page shows
        self._last_played: GameRecord | None = None  # as this page's own last turn left it
        self._answering: int | None = None  # the id of the request that is running
        self._playing = asyncio.Lock()  # held while a request on the board is answered
        self._changes: deque[tuple[GameChanged, int | None]] = deque(maxlen=_MOST_QUEUED)
        self._race_has_changed = False
        self._changed = asyncio.Event()
        self._missed: Offer | None = None  # lists the puzzles that the player missed in the last race shown
        self._way_back: tuple[int, Offer] | None = None  # one of those puzzles, and that offer

    @property
    def record(self) -> GameRecord | None:
        """The game that the page shows, unless it shows a lesson."""
        return self._panel.board.record if self._panel.board else None

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._watcher.games.watch(self._note_change, {})
            self._watcher.watch_race(self._note_race, None)

    async def send(self, message: protocol.Message) -> None:
        await self._send_text(protocol.encode(message))

    async def open(self, hello: protocol.Hello) -> None:
        """Greets the page, and shows the board that it had before a reload, or else the one that its link was for."""
        game_id = self._first_game_id
        if hello.game is not None:
            game_id = int(hello.game) if hello.game else None
        settled = await self._count_settled(hello.pending)
        panel = await self._app.panels.opening(self._actor, game_id, was_in_lesson=hello.game == "")
        place = f"{self._actor.user_id}:{self._actor.channel_id}"
        await self.send(protocol.Welcome(language_tag(), page_words(), settled, place, self._server_name))
        await self.show(panel)

    async def answer(self, request: protocol.Request) -> None:
        """Does what the request asks, and sends at least one message that answers it."""
        self._answering = request.id
        reply: Panel | protocol.Message
        match request:
            case protocol.Play() | protocol.Act():
                async with self._playing:
                    await self.show(await self._on_board(request), request.id)
                return
            case protocol.Press():
                reply = await self._press(request)
            case protocol.SetTheme(theme):
                await self._app.players.change(self._actor, theme=theme)
                reply = await self._menu(self._board)
            case protocol.SetLanguage(language):
                if language is not None and language not in languages():
                    raise Refusal(later("That language is no longer available."))
                await self._app.players.change(self._actor, language=language)
                reply = await self._menu(self._board)
            case protocol.Refresh():
                await self._refresh_finish()
                reply = await self._menu(self._board)
            case protocol.ShowKeys():
                reply = layout.keys_dialog()
        if isinstance(reply, Panel):
            await self.show(reply, request.id)
        else:
            await self._reply(reply, request.id)

    async def show(self, panel: Panel, answers: int | None = None) -> None:
        """Sends the answer to the player's own request: a board, a dialog, or a board and then its question."""
        if panel.board is None:
            await self._reply(await layout.dialog(panel, self._board), answers)
            return
        await self._send_menu_for(panel.board)
        await self._send_board(replace(panel, status=panel.status._replace(by=None)), answers)
        if panel.question:
            await self.send(layout.question_dialog(panel.question, panel.board))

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

    @property
    def _board(self) -> Board:
        assert self._panel.board
        return self._panel.board

    async def _press(self, press: protocol.Press) -> Panel | protocol.Menu:
        try:
            intent = self._app.panels.named.read(press.intent)
        except ValueError:
            raise Malformed("the intent is not known") from None
        if intent == ShowMenu():
            return await self._menu(self._board)
        panel = await self._app.panels.answer(Request(self._actor, intent, confirmed=press.confirmed))
        if isinstance(intent, TryMissed) and panel.record and self._missed:
            self._way_back = panel.record.id, self._missed
        return panel

    async def _on_board(self, asked: protocol.Play | protocol.Act) -> Panel:
        board, panels = self._board, self._app.panels
        game, sheet = layout.address_of(board)
        if asked.game != game:
            raise Refusal(later("That was meant for another game, so I didn't play it here."), cause=Cause.OUT_OF_DATE)
        intent, seen = _read_play(asked) if isinstance(asked, protocol.Play) else (_ACTIONS[asked.action], Seen())
        if board.lesson:
            is_late = asked.sheet != sheet or (isinstance(asked, protocol.Play) and not board.is_open)
            step = replace(board.lesson, nudge="", wrong=None, queries=())
            panel = await panels.answer(Request(self._actor, Look() if is_late else intent, step))
            return panel if panel.board else await panels.opening(self._actor, None)
        assert board.record
        # Only a private game is sure to have no live board in chat, which can move without a new version.
        is_current = board.record is self._last_played and board.audience is Audience.PLAYER
        target = board.record if is_current else board.record.id
        request = Request(self._actor, intent, target, seen=seen, event_id=_event(asked.id), confirmed=asked.confirmed)
        try:
            panel = await panels.answer(request)
        except AlreadyPlayed:
            return await panels.answer(Request(self._actor, WatchGame(board.record.id)))
        if panel.board and panel.board.turn.applied:
            self._last_played = panel.board.record
        return panel

    async def _menu(self, board: Board) -> protocol.Menu:
        panel = await self._app.panels.answer(Request(self._actor, ShowMenu()))
        return layout.menu(panel, board, (await self._app.players.profile(self._actor)).preferences)

    async def _refresh_finish(self) -> None:
        """Sends what follows the game's end again, since its countdown runs and a new day brings new offers."""
        shown, record = self._panel, self.record
        if record and record.ended:
            fresh = await self._app.panels.answer(Request(self._actor, WatchGame(record.id)))
            if fresh.record and fresh.record.id == record.id and self._panel is shown:
                # Only footnotes age. The other notes may tell of the last turn, which a fresh panel does not.
                notes = [note for note in shown.notes if note.kind is not NoteKind.QUIET]
                notes += [note for note in fresh.notes if note.kind is NoteKind.QUIET]
                panel = replace(shown, notes=tuple(notes), offers=fresh.offers, finish=fresh.finish)
                await self._send_board(panel, None)

    async def _send_menu_for(self, board: Board) -> None:
        """Sends the menu if the page is turning to another game, since the one that it leaves now belongs there."""
        if self._panel.board is None or layout.address_of(board)[0] != layout.address_of(self._board)[0]:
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
                panel, board = replace(self._panel, notes=notes, problem=panel.problem), self._board
        self._panel = panel
        self._watcher.watch_race(self._note_race, panel.field.race_id if panel.field else None)
        if panel.field:
            self._missed = panel.offer("missed")
            panel = replace(panel, field=panel.field._replace(now=self._app.clock()))
        elif record and self._way_back and self._way_back[0] == record.id:  # the puzzle has taken the result's place
            panel = replace(panel, offers=(*panel.offers, self._way_back[1]))
        if before is None or _followed(before).keys() != _followed(board).keys() or before.slot != board.slot:
            self._watcher.games.watch(self._note_change, _followed(board), board.slot)
        if answers is None:
            await self._send_text(self._watcher.encoded_board(panel, is_news=is_news))
        else:
            await self._reply(board_message(panel, board, is_news=is_news), answers)

    async def _reply(self, message: protocol.Message, answers: int | None) -> None:
        message.answers = answers
        await self.send(message)

    async def _count_settled(self, request_ids: list[int]) -> int:
        """Counts a page's unanswered requests up to the last one that was played.

        Requests are judged in order, so any before it were refused. Sent again, a refused Undo would take it back.
        """
        if not request_ids:
            return 0
        events = [_event(request_id) for request_id in request_ids]
        played = await self._app.store.played(self._actor.user_id, events)
        return max((count for count, event in enumerate(events, 1) if event in played), default=0)

    def _note_change(self, change: GameChanged) -> None:
        is_own = change.by is self._actor
        # The answer to a clear waits for its par, which the move's confirmation must not.
        is_clear = bool(change.turn and change.turn.effects and change.turn.effects[-1].cleared)
        if is_clear or not is_own:
            self._changes.append((change, self._answering if is_own else None))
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
                field = await self._app.races.field(shown.race_id, self._actor.user_id)
            if self._panel.field and self._panel.field.race_id == field.race_id:
                self._panel = replace(self._panel, field=field)
                await self.send(protocol.Standings(race_of(field)))

    async def _show_change(self, change: GameChanged, answers: int | None) -> None:
        if change.by is None:  # a poll may have found this page's own move, which its answer is about to show
            async with self._playing:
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
            panel = await self._app.panels.for_mover(change, self._actor)
        else:
            panel = await self._watcher.games.panel_for(self._actor, change, shown)
        if panel.board and is_wanted():
            await self._send_menu_for(panel.board)
        if is_wanted():
            await self._send_board(panel, answers)


def _followed(board: Board) -> dict[int, int]:
    """Returns the games whose changes change this board's panel, and their versions."""
    return {board.record.id: board.record.version, **board.follows} if board.record else {}


def _read_play(play: protocol.Play) -> tuple[BoardIntent, Seen]:
    actions = parse_line(play.line)
    digits: dict[Cell, int] = {}
    intent: BoardIntent = actions
    match actions:
        case [Match((first, last))] if play.option is not None:
            intent = Choose((first, last), play.option)
        case [Match(cells, bonus)] if len(cells) == len(play.digits):
            digits = dict(zip(cells, map(int, play.digits), strict=True))
            if play.picked and len(digits) == 2:
                held, end = (End(cell, digit) for cell, digit in digits.items())
                intent = Tap(end, held, bonus)
        case _ if play.digits or play.option is not None:
            raise Malformed("the line is not the move that was tapped")
    return intent, Seen(play.turn, play.sheet, digits)


def _event(request_id: int) -> int:
    """Returns the id under which a page's request is logged. It is negative, since Discord's own are positive."""
    return -request_id
