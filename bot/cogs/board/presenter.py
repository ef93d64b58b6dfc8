"""Hands a command, a press or a typed line to the application, and shows the panel that comes back."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.app.intents import BoardIntent, NamedIntent, Request, Seen
from bot.app.panel import Audience, Board, Calendar, Panel, Question, Replay
from bot.app.play.panels import Panels
from bot.cogs.board.board_card import Scene, lesson_card
from bot.cogs.board.button_state import ButtonState, Press
from bot.cogs.board.buttons import intent_id
from bot.cogs.board.calendar_card import calendar_card
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.pad_pages import PadPages
from bot.cogs.board.panel_card import offer_button, panel_card
from bot.cogs.board.placement import ShowReason
from bot.cogs.board.private_boards import PrivateBoards
from bot.cogs.board.replay_card import replay_card
from bot.cogs.messaging.cards import Card, Rows, button, control_ids, is_replaceable, markdown
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.chat_message import ChatMessage
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, attempt
from bot.cogs.messaging.remedies import problem_text
from bot.cogs.messaging.reply import Reply
from bot.game.actions import Add, Hint, Undo
from bot.records import Pad
from translation import _, joined, later, privately, publicly

log = logging.getLogger(__name__)

# Chat has no button to answer a question with.
_GOING_AHEAD = {
    Add: later("To go ahead, press Add or use `/add`."),
    Undo: later("To go ahead, press Undo or use `/undo`."),
    Hint: later("To go ahead, press Hint or use `/hint`."),
}


class Presenter:
    def __init__(
        self,
        panels: Panels,
        live: LiveMessages,
        locations: LiveLocations,
        private: PrivateBoards,
        post_through: Callable[[Reply, str], None],
    ) -> None:
        """`post_through` has an interaction post the announcement with that key."""
        self._panels = panels
        self._live = live
        self._locations = locations
        self._private = private
        self.post_through = post_through

    async def answer(self, reply: Reply, intent: NamedIntent, *, public: bool = False, page: int | None = None) -> None:
        """Shows an intent's panel. `public` and `page` are as for `show`."""
        reply.public |= public
        panel = await self._panels.answer(Request(reply.actor, intent))
        await self.show(reply, panel, public=public, page=page)

    async def show(self, reply: Reply, panel: Panel, *, public: bool = False, page: int | None = None) -> None:
        """Shows a board where its audience is, at that `page`. Any other panel is private unless it is `public`."""
        pressed = reply.interaction.message
        is_private_press = pressed is not None and pressed.flags.ephemeral
        was_asked = pressed is not None and is_private_press and "cancel" in control_ids(pressed)
        if panel.in_place and pressed and (is_private_press or reply.actor.in_dm):
            await self._replace_board(reply, Scene.of(reply.actor, panel), is_live=not is_private_press)
        elif panel.board and panel.board.record:
            if was_asked and panel.replaced:
                await reply.update(Card(_("Your new game is below.")))
            await self._open(reply, Scene.of(reply.actor, panel, ButtonState(page=page)))
        elif public and not panel.question:
            with publicly():
                card = await card_of(panel, Channel.of_reply(reply))
            await reply.send(card, private=False)
        else:
            card = await card_of(panel, Channel.of_reply(reply))
            if was_asked or (pressed and is_private_press and is_replaceable(pressed)):
                await reply.update_or_send(card)
            else:
                await reply.send(card, private=True)
        await self._follow_up(reply, panel, None)

    async def command(self, reply: Reply, intent: BoardIntent) -> None:
        """Takes a turn in whatever the player is at here."""
        interaction = reply.interaction
        seen = Seen(sent_at=interaction.created_at.timestamp())
        request = Request(reply.actor, intent, seen=seen, event_id=interaction.id)
        panel = await self._panels.answer(request, lambda audience: reply.expect_board(audience is Audience.PLAYER))
        if panel.board and panel.board.record:
            await self._after_turn(reply, Scene.of(reply.actor, panel), None, confirmed=False)
        else:
            await self.show(reply, panel)

    async def press(
        self, reply: Reply, press: Press, intent: BoardIntent, seen: Seen, *, confirmed: bool = False
    ) -> None:
        """Takes a turn in the game whose board was pressed."""
        actor = reply.actor
        intent, seen = self._private.as_meant(reply, intent, seen)
        request = Request(actor, intent, press.game_id, seen=seen, event_id=reply.interaction.id, confirmed=confirmed)
        scene = Scene.of(actor, await self._panels.answer(request))
        scene = replace(scene, state=_state_after(scene.board, press.state))
        await self._after_turn(reply, scene, press.state, confirmed=confirmed)

    async def typed(self, chat: ChatMessage, request: Request) -> bool:
        """Takes a turn that was typed in chat, and returns whether any of it was granted.

        A refusal goes on the board, since chat has no private answers.
        """
        panel = await self._panels.answer(request)
        if not (panel.board and panel.board.record):
            await chat.channel.post(await card_of(panel, chat.channel))
            return panel.problem is None
        scene, board = Scene.of(chat.actor, panel), panel.board
        if board.turn.only_asks and chat.channel.can_post:
            await chat.channel.post(Card(markdown(joined("\n", panel.status.answers))))
            return True
        if obstacle := _obstacle_in_chat(panel):
            scene = scene.noting(f"⚠️ {chat.addressed(obstacle)}")
        reason = ShowReason.TYPED_BOARD if board.turn.wants_board else ShowReason.TYPED_MOVE
        if permission := chat.channel.cannot_send:
            stays = _(
                "I lack the {permission} permission here, so this board stays where it is.", permission=permission
            )
            scene, reason = scene.noting(stays), ShowReason.PLAYED_ELSEWHERE
        try:
            await self._live.show(scene, reason, chat.channel)
        finally:
            if panel.finish and board.changed and chat.actor.in_dm:
                await attempt(chat.channel.post(await panel_card(panel.finish)), "follow up the end of a game")
        return board.changed or not obstacle

    async def open_privately(self, reply: Reply, scene: Scene) -> None:
        await self._private.show(reply, scene, lambda card: reply.send(card, private=True))

    async def refresh(self, reply: Reply, scene: Scene, reason: ShowReason = ShowReason.PLAYED_ELSEWHERE) -> None:
        """Brings the live board up to date, after a play that was made on another message."""
        await self._live.show(replace(scene, state=ButtonState()), reason, Channel.of_reply(reply), reply)

    async def _open(self, reply: Reply, scene: Scene) -> None:
        """Answers with a new board, and closes that of the game which it has replaced."""
        await self._new_board(reply, scene)
        if scene.board.wants_pad and scene.board.audience is not Audience.PLAYER:
            await self.open_privately(reply, replace(scene, state=ButtonState(pad=True)))
        if scene.panel.replaced:
            old = Scene.of(reply.actor, scene.panel.replaced)
            if old.board.game.turn:
                await self.refresh(reply, old)
            else:
                await self._live.remove(old.record, Channel.of_reply(reply))

    async def _replace_board(self, reply: Reply, scene: Scene, *, is_live: bool) -> None:
        """Shows a private game on the message that was pressed, which in a DM becomes its live board."""
        scene = _with_pad_if_wanted(scene)
        if is_live:
            await self._live.show(scene, ShowReason.PRESS, Channel.of_reply(reply), reply)
            await attempt(reply.acknowledge(), "acknowledge a press")
        else:
            with privately():
                await self._private.show(reply, scene, reply.update_or_send)

    async def _after_turn(self, reply: Reply, scene: Scene, pressed: ButtonState | None, *, confirmed: bool) -> None:
        """Answers an interaction. `pressed` is the state of the board whose control was used; a command has none."""
        panel, board, problem = scene.panel, scene.board, scene.panel.problem
        if board.turn.only_asks:
            await reply.whisper(markdown(joined("\n", panel.status.answers)))
            return
        shown, is_refused = scene, bool(problem or panel.question) and not board.changed
        # A pad is private already, and must be drawn again to let go of its pick.
        is_told_on_pad = is_refused and problem is not None and scene.state.pad
        if problem and is_told_on_pad:
            shown = scene.noting(f"⚠️ {problem_text(problem)}")
        try:
            if is_told_on_pad or board.is_stale or not is_refused:
                await self._place(reply, shown, pressed, confirmed=confirmed)
            if panel.question:
                await _ask(reply, scene, panel.question)
            elif problem and not is_told_on_pad:
                await reply.whisper(problem_text(problem))
            # A crash or a failed request may have kept a stored move off the live board.
            is_behind = self._locations.shown_version(scene.record) < scene.record.version
            if problem and is_refused and is_behind and board.audience is not Audience.PLAYER:
                await self.refresh(reply, scene)
        finally:
            await self._follow_up(reply, panel, panel.finish if board.changed else None)

    async def _place(self, reply: Reply, scene: Scene, pressed: ButtonState | None, *, confirmed: bool) -> None:
        """Shows the board on the message that was used, and brings its live board up to date if that is another."""
        message, has_live_board = reply.interaction.message, _has_live_board(scene)
        if pressed is None or message is None:
            await self._new_board(reply, scene)
            return
        if self._locations.is_live(scene.record, message):
            await self._live.show(scene, ShowReason.PRESS, Channel.of_reply(reply), reply)
            await attempt(reply.acknowledge(), "acknowledge a press")
            return
        is_question = confirmed and not pressed.pad
        try:
            if is_question and has_live_board:
                await reply.update_or_send(Card(scene.outline()))
            else:
                shown = _with_pad_if_wanted(scene) if is_question else scene
                with reply.in_place() if scene.board.audience is Audience.CHANNEL else privately():
                    await self._private.show(reply, shown, reply.update_or_send)
        finally:  # if that answer is lost, the live board is all that shows the move
            if has_live_board and scene.board.changed:
                reason = ShowReason.ANSWERED_QUESTION if is_question else ShowReason.PLAYED_ELSEWHERE
                await self.refresh(reply, scene, reason)

    async def _new_board(self, reply: Reply, scene: Scene) -> None:
        if not _has_live_board(scene):
            await self.open_privately(reply, _with_pad_if_wanted(scene))
            return
        reply.public = True
        await self._live.show(scene, ShowReason.COMMAND, Channel.of_reply(reply), reply)
        if not reply.answered:  # another showing covered this one, or the board went by the channel
            with publicly() if reply.thinking_in_public else privately():
                outline = Card(scene.outline())
            await attempt(reply.send(outline, private=not reply.thinking_in_public), "answer a command")

    async def _follow_up(self, reply: Reply, panel: Panel, finish: Panel | None) -> None:
        """Shows what follows a game's end. The end is stored, so a failure here must not read as a refusal."""
        try:
            if finish:
                await reply.send(await panel_card(finish, Channel.of_reply(reply)), private=not reply.actor.in_dm)
        except DELIVERY_ERRORS as error:
            log.warning("Could not follow up the end of a game: %s", error)
        for key in panel.announcements:
            self.post_through(reply, key)


async def card_of(panel: Panel, channel: Channel) -> Card:
    """Lays out a lesson, or a panel with no board. The panel that one of the latter's offers leads to replaces it."""
    if panel.board:
        return lesson_card(panel)
    if isinstance(panel.view, Calendar):
        return replace(await calendar_card(panel, panel.view, channel), replaceable=True)
    card = await (replay_card(panel, panel.view) if isinstance(panel.view, Replay) else panel_card(panel, channel))
    return replace(card, replaceable=True)


async def _ask(reply: Reply, scene: Scene, question: Question) -> None:
    """Asks in the place of a private pad, and elsewhere in a private message."""
    message, is_choice = reply.interaction.message, len(question.answers) > 1
    replaces_pad = scene.state.pad and message is not None and (message.flags.ephemeral or is_choice)
    press = Press.on(scene.record, scene.state.settled() if replaces_pad else ButtonState())
    answers = [offer_button(offer, intent_id(press, offer.intent, confirmed=True)) for offer in question.answers]
    cancel = button(_("Cancel"), press.showing(press.state, "back") if replaces_pad else "cancel")
    rows: Rows = [[each] for each in (*answers, cancel)] if is_choice else [[*answers, cancel]]
    card = Card(markdown(joined("\n", (question.text, is_choice and scene.panel.status.figure))), rows)
    await (reply.update(card) if replaces_pad else reply.send(card, private=True))


def _obstacle_in_chat(panel: Panel) -> str:
    if panel.question is None:
        return problem_text(panel.problem) if panel.problem else ""
    yes = panel.question.answers[0].intent
    return markdown(joined(" ", (panel.question.text, isinstance(yes, Sequence) and _GOING_AHEAD.get(type(yes[0])))))


def _has_live_board(scene: Scene) -> bool:
    return scene.board.audience is not Audience.PLAYER or scene.actor.in_dm


def _state_after(board: Board, state: ButtonState) -> ButtonState:
    """Returns what a message shows once the control that was used on it has had its effect."""
    if board.browsing:
        return replace(state, pick=board.held, bonus=board.bonus)
    if state.pad and board.changed:
        return ButtonState(pad=True, page=PadPages(board.game).page_of_interest(state.page))
    return state.settled()


def _with_pad_if_wanted(scene: Scene) -> Scene:
    """Opens the pad, unless the player has turned it off or asked for a page of the picture."""
    if scene.preferences.pad is Pad.NEVER or scene.state.page:
        return scene
    return replace(scene, state=ButtonState(pad=True))
