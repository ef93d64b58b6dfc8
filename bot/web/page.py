"""Answers one open page's requests."""

from dataclasses import replace

from bot.app.application import Application
from bot.app.intents import BoardIntent, Choose, Lessons, Look, Quit, Request, Seen, Tap, WatchGame
from bot.app.languages import require_available
from bot.app.panel import Audience, Panel
from bot.app.play.committer import AlreadyPlayed
from bot.app.web_sessions import Visitor
from bot.errors import Cause
from bot.game.actions import Cell, Match
from bot.game.errors import Refusal
from bot.game.notation import parse_line
from bot.game.picking import End
from bot.records import GameRecord
from bot.web import layout, protocol
from bot.web.protocol import Malformed
from bot.web.screen import Screen
from bot.web.words import language_tag, page_words
from translation import later

_ACTIONS: dict[str, BoardIntent] = {
    "quit": Quit(),
    "next": Lessons.NEXT,
    "start_over": Lessons.START_OVER,
    "look": Look(),
}


class Page:
    def __init__(self, app: Application, visitor: Visitor, screen: Screen) -> None:
        self.screen = screen
        self._app = app
        self._actor = screen.actor
        self._first_game_id = visitor.game_id
        self._server_name = visitor.server_name
        self._last_played: GameRecord | None = None  # as this page's own last turn left it

    async def open(self, hello: protocol.Hello) -> None:
        """Greets the page, and shows the board that it had before a reload, or else the one that its link was for."""
        game_id = self._first_game_id
        if hello.game is not None:
            game_id = int(hello.game) if hello.game else None
        settled = await self._count_settled(hello.pending)
        panel = await self._app.panels.opening(self._actor, game_id, was_in_lesson=hello.game == "")
        place = f"{self._actor.user_id}:{self._actor.channel_id}"
        await self.screen.send(protocol.Welcome(language_tag(), page_words(), settled, place, self._server_name))
        await self.screen.show(panel)

    async def answer(self, request: protocol.Request) -> None:
        """Does what the request asks, and sends at least one message that answers it."""
        screen = self.screen
        screen.answering = request.id
        match request:
            case protocol.Play() | protocol.Act():
                async with screen.playing:
                    await screen.show(await self._on_board(request), request.id)
            case protocol.Press():
                await screen.show(await self._press(request), request.id)
            case protocol.SetTheme(theme):
                await self._app.players.change(self._actor, theme=theme)
                await screen.show_menu(request.id)
            case protocol.SetLanguage(language):
                require_available(language)
                await self._app.players.change(self._actor, language=language)
                await screen.show_menu(request.id)
            case protocol.Refresh():
                await screen.refresh_finish()
                await screen.show_menu(request.id)
            case protocol.ShowKeys():
                await screen.reply(layout.keys_dialog(), request.id)

    async def _press(self, press: protocol.Press) -> Panel:
        try:
            intent = self._app.panels.named.read(press.intent)
        except ValueError:
            raise Malformed("the intent is not known") from None
        return await self._app.panels.answer(Request(self._actor, intent, confirmed=press.confirmed))

    async def _on_board(self, asked: protocol.Play | protocol.Act) -> Panel:
        board, panels = self.screen.board, self._app.panels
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

    async def _count_settled(self, request_ids: list[int]) -> int:
        """Counts a page's unanswered requests up to the last one that was played.

        Requests are judged in order, so any before it were refused. Sent again, a refused Undo would take it back.
        """
        if not request_ids:
            return 0
        events = [_event(request_id) for request_id in request_ids]
        played = await self._app.store.played(self._actor.user_id, events)
        return max((count for count, event in enumerate(events, 1) if event in played), default=0)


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
