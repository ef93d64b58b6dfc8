"""One open page: which board it shows, and keeping that board up to date."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.app.games.access import NoGame, may_play
from bot.app.play.reports import GameReport, LessonReport, Report
from bot.app.play.starting import Proposal
from bot.app.web_sessions import Visitor
from bot.game.errors import Refusal
from bot.game.registry import default_game
from bot.game.turns import Turn
from bot.game.tutorial import LessonStep
from bot.records import Actor, GameRecord, Kind
from bot.web.messages import Message, event_of
from bot.web.screens.blocks import Json
from bot.web.screens.board import game_board
from bot.web.screens.lesson import lesson_board
from bot.web.screens.menu import welcome
from bot.web.screens.notes import Rival, find_rival, notes_for
from bot.web.starting import start_game
from bot.web.watching import Watcher

BEAT_SECONDS = 10  # a page that hears nothing for much longer reconnects
_MOST_QUEUED = 20  # a page that falls further behind skips the oldest changes


class Page:
    def __init__(
        self, app: Application, watcher: Watcher, visitor: Visitor, send: Callable[[Json], Awaitable[None]]
    ) -> None:
        self.app = app
        self.actor = replace(visitor.actor)  # its own copy, by which it knows its own changes
        self.send = send
        self.record: GameRecord | None = None  # the game on show
        self.step: LessonStep | None = None  # or the lesson
        self.last_played: GameRecord | None = None  # as this page's own last turn left it
        self.proposal: Proposal | None = None  # the new game that this page was asked about
        self.answering: int | None = None  # the id of the request in hand
        self._first_game_id = visitor.game_id
        self._watcher = watcher
        self._rival: Rival | None = None
        self._changes: deque[tuple[GameChanged, int | None]] = deque(maxlen=_MOST_QUEUED)
        self._changed = asyncio.Event()

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._watcher.watch(self._note_change, {})

    async def open(self, hello: Message) -> None:
        """Greets the page, and shows the board that it had before a reload, or else the one that its link was for."""
        game_id = self._first_game_id
        if hello.has("game"):
            game_id = hello.game_id("game") if hello.text("game") else None
        settled = await self._count_settled(hello.numbers("pending"))
        report = await self._game_if_theirs(game_id) or await self.current()
        await self.send(welcome(self.actor, report.preferences) | {"settled": settled})
        await self.show(report)

    async def current(self, kind: Kind | None = None) -> Report:
        """Returns whatever the player is at here, or their game of that `kind`. With none, it starts a game."""
        try:
            return await self.app.opener.current(self.actor, kind=kind)
        except NoGame:
            return await start_game(self.app, self.actor, default_game().default_variant, None)

    async def show(
        self,
        report: Report,
        *,
        answers: int | None = None,
        by: str = "",
        notices: Sequence[Json] = (),
        in_full: bool = True,
    ) -> None:
        """Sends a board. `by` names another player whose turn it reports."""
        if isinstance(report, LessonReport):
            self.record, self.step = None, report.step
            self._watcher.watch(self._note_change, {})
            await self.send(lesson_board(report) | {"answers": answers})
            return
        was_showing = self._is_showing(report.record)
        if not was_showing:
            self._rival = await find_rival(self.app, report.record)
        notes = [*notices, *await notes_for(self.app, report, self._rival, in_full=in_full)]
        shown = self.record if self._is_showing(report.record) else None
        if was_showing and shown is None and answers is None:  # the player has turned to another game meanwhile
            return
        if shown and shown.version > report.record.version:  # overtaken while this was being put together
            report = replace(report, record=shown)
        is_news = shown is not None and shown.version < report.record.version
        self.record, self.step = report.record, None
        if shown is None:
            rivals = {self._rival.game_id: self._rival.version} if self._rival else {}
            self._watcher.watch(self._note_change, {report.record.id: report.record.version} | rivals)
        await self.send(game_board(report, by=by, is_news=is_news) | {"notes": notes, "answers": answers})

    async def follow(self) -> None:
        """Shows each change that was made elsewhere, until cancelled."""
        while True:
            try:
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._changed.wait()
            except TimeoutError:
                await self.send({"type": "beat"})
            self._changed.clear()
            while self._changes:
                await self._show_change(*self._changes.popleft())

    async def _count_settled(self, request_ids: list[int]) -> int:
        """Counts a page's unanswered requests up to the last one that was played.

        Requests are judged in order, so any before it were refused. Sent again, a refused Undo would take it back.
        """
        if not request_ids:
            return 0
        events = [event_of(request_id) for request_id in request_ids]
        played = await self.app.store.played(self.actor.user_id, events)
        return max((count for count, event in enumerate(events, 1) if event in played), default=0)

    def _note_change(self, change: GameChanged) -> None:
        is_own = change.by is self.actor
        # The report of a cleared sheet waits for its par, which the move's confirmation must not.
        is_clear = bool(change.turn and change.turn.effects and change.turn.effects[-1].cleared)
        if is_clear or not is_own:
            self._changes.append((change, self.answering if is_own else None))
            self._changed.set()

    async def _show_change(self, change: GameChanged, answers: int | None) -> None:
        record, shown = change.record, self.record
        if shown is None:
            return
        if self._rival and record.id == self._rival.game_id:
            self._rival = self._rival.at(record)
            await self.show(await self.app.reporter.standing(self.actor, shown))
        elif record.id == shown.id and record.version > shown.version:
            turn = change.turn or _turn_between(shown, record)
            report = replace(await self.app.reporter.standing(self.actor, record), turn=turn)
            by = await self._mover(change, turn)
            successor = await self._successor(record)
            # The player may have turned to another game meanwhile, or been shown this change already.
            if self.record and self.record.id == record.id and self.record.version < record.version:
                await self.show(successor or report, answers=answers, by=by, in_full=answers is None)

    async def _mover(self, change: GameChanged, turn: Turn) -> str:
        """Returns the name of whoever took a turn, unless it was this player."""
        record = change.record
        if change.by:
            return change.by.name if change.by.user_id != self.actor.user_id else ""
        if record.kind is not Kind.SHARED or not turn.effects:
            return ""
        user_id = record.game.steps[-1].player
        profile = await self.app.players.known(record.guild_id, user_id)
        return profile.name if profile and user_id != self.actor.user_id else ""

    async def _game_if_theirs(self, game_id: int | None) -> Report | None:
        if game_id is None:
            return None
        try:
            record = await self.app.store.load(game_id)
        except NoGame:
            return None
        if not _may_see(self.actor, record):
            return None
        return await self._successor(record) or await self.app.reporter.standing(self.actor, record)

    async def _successor(self, record: GameRecord) -> GameReport | None:
        """Returns the game that was started in this one's place, if that is how it ended."""
        if record.ended and not record.private and not record.game.position.ending:
            with suppress(Refusal):
                return await self.app.reporter.standing(
                    self.actor, await self.app.focus.move_to_kind(self.actor, record.kind)
                )
        return None

    def _is_showing(self, record: GameRecord) -> bool:
        return self.record is not None and self.record.id == record.id


def _may_see(actor: Actor, record: GameRecord) -> bool:
    """Says whether a session reaches a game: the player's dailies and duels, and in its channel theirs or all's."""
    return may_play(actor, record) and (record.private or record.channel_id == actor.channel_id)


def _turn_between(before: GameRecord, after: GameRecord) -> Turn:
    """Works out the last thing that another process did to a game."""
    game = after.game
    if game.last and game.turn != before.game.turn:
        return Turn(game, applied=(game.last.play,), effects=(game.last,))
    return Turn(game)
