"""Hands a command, a press or a typed line to the application, and shows the report that comes back."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.app.games.access import GameOver
from bot.app.intents import Intent, Request, Seen
from bot.app.play.reporter import Reporter
from bot.app.play.reports import GameReport, LessonReport, OutOfDate
from bot.app.play.turns import Turns
from bot.cogs.board import questions
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.lesson_card import lesson_card
from bot.cogs.board.placement import Occasion, Telling, TurnOutcome, answer_to
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import Scene, problem_in, scene_of, screen_after
from bot.cogs.messaging.askers import Asker, ChatMessage
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import DELIVERY_ERRORS
from bot.cogs.messaging.reply import Reply
from bot.errors import StorageUnavailable
from bot.records import GameRecord

log = logging.getLogger(__name__)

ShowEnding = Callable[[Asker, GameRecord, Any], Awaitable[None]]  # the last argument is the report's `ending`


class TurnHandler:
    def __init__(
        self, turns: Turns, reporter: Reporter, boards: BoardPresenter, endings: Mapping[type, ShowEnding]
    ) -> None:
        self._turns = turns
        self._reporter = reporter
        self._boards = boards
        self._endings = endings

    async def command(self, reply: Reply, intent: Intent) -> None:
        """Takes a turn in whatever the player is at here."""
        interaction = reply.interaction
        seen = Seen(sent_at=interaction.created_at.timestamp())
        request = Request(reply.actor, intent, seen=seen, event_id=interaction.id)
        report = await self._turns.take(request, on_finding=lambda record: reply.concerns_game(record.private))
        if isinstance(report, LessonReport):
            await reply.send(lesson_card(report), private=True)
        else:
            await self._answer(reply, report, None, confirmed=False)

    async def press(self, reply: Reply, press: Press, intent: Intent, seen: Seen, *, confirmed: bool = False) -> None:
        """Takes a turn in the game whose board was pressed."""
        actor = reply.actor
        request = Request(actor, intent, press.game_id, seen=seen, event_id=reply.interaction.id, confirmed=confirmed)
        try:
            report = await self._turns.take(request)
        except GameOver as over:
            if not confirmed:  # so that the board loses its buttons
                scene = scene_of(await self._reporter.standing(actor, over.record), press.screen)
                trigger = self._boards.trigger_of(reply, over.record, press.screen, confirmed=False)
                await self._boards.show(reply, scene, trigger)
            raise
        assert isinstance(report, GameReport)
        await self._answer(reply, report, press.screen, confirmed=confirmed)

    async def typed(self, chat: ChatMessage, request: Request) -> bool:
        """Takes a turn that was typed in chat, and returns whether any of it was granted.

        A refusal goes on the board, since chat has no private answers.
        """
        report = await self._turns.take(request)
        if isinstance(report, LessonReport):
            await chat.channel.post(lesson_card(report))
            return not report.step.nudge
        if report.turn.only_asks and chat.channel.can_post:
            await chat.channel.post(Card("\n".join(report.answers)))
            return True
        scene = scene_of(report)
        if problem := questions.problem_in_chat(report):
            scene = scene.noting(f"⚠️ {chat.addressed(problem)}")
        occasion = Occasion.TYPED_BOARD if report.turn.wants_board else Occasion.TYPED_MOVE
        try:
            await self._boards.show_typed(chat, scene, occasion)
        finally:
            await self._show_ending(chat, report)
        return report.changed or report.turn.refusal is None

    async def _answer(self, reply: Reply, report: GameReport, screen: Screen | None, *, confirmed: bool) -> None:
        """Answers an interaction. `screen` is that of the board whose control was used; a command has none."""
        if report.turn.only_asks:
            await reply.whisper("\n".join(report.answers))
            return
        if report.choices and screen:
            await reply.update(questions.which_move(report, screen))
            return
        trigger = self._boards.trigger_of(reply, report.record, screen, confirmed=confirmed)
        shows_board, telling = answer_to(_outcome_of(report), on_pad=screen is not None and screen.pad)
        scene = scene_of(report, screen_after(report, screen) if screen else None)
        try:
            if shows_board:
                notices = [f"⚠️ {problem_in(report)}"] if telling is Telling.ON_THE_BOARD else []
                await self._boards.show(reply, scene.noting(*notices), trigger, changed=report.changed)
            await self._tell(reply, report, scene, telling)
        finally:
            await self._show_ending(reply, report)

    async def _tell(self, reply: Reply, report: GameReport, scene: Scene, telling: Telling) -> None:
        if telling is Telling.QUESTION:
            await questions.ask(reply, report, scene.screen)
        elif telling is Telling.WHISPER:
            await reply.whisper(problem_in(report))
        if report.turn.refusal and not report.changed and not report.quitting:
            await self._boards.catch_up(reply, scene)

    async def _show_ending(self, asker: Asker, report: GameReport) -> None:
        """Shows what follows an ended game. The end is stored, so a failure here must not read as a refusal."""
        if report.ending is None:
            return
        try:
            await self._endings[type(report.ending)](asker, report.record, report.ending)
        except (StorageUnavailable, *DELIVERY_ERRORS) as error:
            log.warning("Could not follow up the end of a game: %s", getattr(error, "detail", error))


def _outcome_of(report: GameReport) -> TurnOutcome:
    if report.question:
        return TurnOutcome.DONE_THEN_ASKS if report.changed else TurnOutcome.ASKS
    if report.refusal is None:
        return TurnOutcome.DONE
    if report.changed:
        return TurnOutcome.PARTLY_DONE
    return TurnOutcome.OUT_OF_DATE if isinstance(report.refusal, OutOfDate) else TurnOutcome.REFUSED
