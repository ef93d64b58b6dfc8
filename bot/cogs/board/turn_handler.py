"""Playing through an interaction: a command, a button or a dialog becomes a turn, and the turn is shown."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.app.application import Application
from bot.app.games.access import GameOver
from bot.app.play.starting import ConfirmReplacing, Started
from bot.app.play.turns import OutOfDate, Played, Request, Seen
from bot.cogs.board.board_card import Scene, board_card
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.live_messages import LiveBoards
from bot.cogs.board.scenes import Scenes
from bot.cogs.messaging.cards import control_id, question
from bot.cogs.messaging.delivery import DELIVERY_ERRORS
from bot.cogs.messaging.reply import Reply
from bot.errors import StorageUnavailable
from bot.game.actions import Action, Add, Hint, Restart, Undo
from bot.game.rules import Setup
from bot.game.turns import NeedsConfirmation
from bot.records import GameRecord, Kind, Pad

log = logging.getLogger(__name__)

_YES = {Add: "Add, and lose", Undo: "Undo it", Restart: "Restart", Hint: "Show the hint"}


class Table:
    def __init__(self, app: Application) -> None:
        self._app = app
        self.scenes = Scenes(app)
        self.live = LiveBoards(app.store)
        # Each is called once a player has ended a game and seen that. There is no Reply after a typed move.
        self.after_ending: list[Callable[[GameRecord, Reply | None], Awaitable[None]]] = []

    async def start(self, reply: Reply, kind: Kind, setup: Setup, *, ranked: bool) -> None:
        reply.public = True
        try:
            started = await self._app.starter.start(reply.actor, kind, setup, ranked=ranked)
        except ConfirmReplacing as asking:
            old_id, checksum, _ = asking.proposal
            yes = control_id("replace", old_id, checksum, int(ranked))
            await reply.send(question(str(asking), "Start a new game", yes), private=True)
        else:
            await self.show_started(reply, started)

    async def show_started(self, reply: Reply, started: Started) -> None:
        (record, old), actor = started, reply.actor
        reply.public = True
        scene = await self.scenes.of(actor, record)
        is_new = not (await self._app.players.visit(actor)).welcomed
        news = () if record.ranked else ("A chosen seed or board is unranked.",)
        await self.live.repost(reply, replace(scene, offer_tutorial=is_new, news=news))
        if scene.preferences.pad is Pad.ALWAYS:
            await self.open_privately(reply, replace(scene, screen=Screen(pad=True)))
        if old and old.game.turn:
            await self.live.refresh(reply, await self.scenes.of(actor, old), may_post=False)
        elif old:
            await self.live.remove(reply, old)
        if is_new:
            with suppress(StorageUnavailable):  # the game has started all the same
                await self._app.players.change(actor, welcomed=True)

    async def act(
        self,
        reply: Reply,
        actions: Sequence[Action],
        press: Press | None = None,
        seen: Seen | None = None,
        *,
        confirmed: bool = False,
    ) -> None:
        """Without a `press` it is a command, which acts on the player's current game."""
        actor, interaction = reply.actor, reply.interaction
        seen = seen or Seen(sent_at=None if press else interaction.created_at.timestamp())
        request = Request(actor, actions, press and press.game_id, False, seen, interaction.id, confirmed)
        try:
            played = await self._app.games.play(request, reply.concerns_game)
        except GameOver as over:
            if press and not confirmed:
                await self.show(reply, await self.scenes.of(actor, over.record), press.screen)
            raise
        reply.concerns_game(played.record.private)
        played = await self._app.follow_up(played, request)
        try:
            await self._show_turn(reply, played, press and press.screen, from_question=confirmed)
        finally:
            if played.record.ended:
                await self.ended(played.record, reply)

    async def quit(self, reply: Reply, record: GameRecord, screen: Screen | None, *, confirmed: bool) -> None:
        try:
            record = await self._app.games.quit(reply.actor, record.id, confirmed=confirmed)
        except NeedsConfirmation as asking:
            await self._ask(reply, str(asking), "End the game", Press.on(record, screen or Screen()), "quitnow")
            return
        scene = await self.scenes.after_quitting(reply.actor, record)
        try:
            await self.show(reply, scene, screen and screen.settled(), from_question=confirmed)
        finally:
            await self.ended(record, reply)

    async def ended(self, record: GameRecord, reply: Reply | None) -> None:
        """The ending is stored, so a failure here must not read as if the move had been refused."""
        for listener in self.after_ending:
            try:
                await listener(record, reply)
            except (StorageUnavailable, *DELIVERY_ERRORS) as error:
                log.warning("Could not follow up the end of a game: %s", getattr(error, "cause", error))

    async def show(
        self,
        reply: Reply,
        scene: Scene,
        screen: Screen | None = None,
        *,
        from_question: bool = False,
        changed: bool = True,
    ) -> None:
        """Answers with the game. `screen` is that of the message whose control was used; a command has none."""
        record, message = scene.record, reply.interaction.message
        has_live_board = not record.private or reply.actor.in_dm
        if screen is None or message is None:
            if has_live_board:
                reply.public = True
                await self.live.repost(reply, scene)
            else:
                await self.open_privately(reply, replace(scene, screen=_private_screen(scene)))
            return
        scene = replace(scene, screen=screen)
        if self.live.is_live(record, message):
            await self.live.pressed(reply, scene)
            return
        only_a_question = from_question and not screen.pad and has_live_board
        if from_question and not screen.pad:
            scene = replace(scene, screen=_private_screen(scene))
        try:
            if only_a_question:
                await reply.update_or_send(scene.outline())
            else:
                await self.live.note_shown(record, await reply.update_or_send(await board_card(_styled(scene))))
        finally:  # if that answer is lost, the live board is all that shows the move
            if changed and has_live_board:
                await self.live.refresh(reply, replace(scene, screen=Screen()), may_post=only_a_question)

    async def open_privately(self, reply: Reply, scene: Scene) -> None:
        message = await reply.send(await board_card(_styled(scene)), private=True)
        await self.live.note_shown(scene.record, message)

    async def _show_turn(self, reply: Reply, played: Played, screen: Screen | None, *, from_question: bool) -> None:
        record, turn = played
        actor, refusal = reply.actor, turn.refusal
        if isinstance(refusal, StorageUnavailable) and not turn.applied:
            raise refusal
        changed = bool(turn.applied) or (turn.wants_hint and not refusal)
        asks = isinstance(refusal, NeedsConfirmation)
        problem = await self.scenes.refusal(actor, played) if refusal else ""
        on_pad = bool(screen and screen.pad)
        if changed or not refusal or isinstance(refusal, OutOfDate) or (on_pad and not asks):
            scene = await self.scenes.after(actor, played)
            if screen:
                # A hint or a new sheet may be on another page of the pad.
                moved = turn.wants_hint or not record.game.position.moves + record.game.position.adds
                screen = Screen(pad=screen.pad) if moved else screen.settled()
            if on_pad and problem and not asks and not changed:
                scene, problem = replace(scene, notices=(f"⚠️ {problem}",)), ""
            await self.show(reply, scene, screen, from_question=from_question, changed=changed)
        if isinstance(refusal, NeedsConfirmation) and refusal.action:
            press = Press.on(record, screen.settled() if screen else Screen())
            await self._ask(reply, problem, _YES[type(refusal.action)], press, "sure", refusal.action)
        elif problem:
            await reply.whisper(problem)
        if refusal and not changed and not record.private and self.live.may_lag(record):
            await self.live.refresh(reply, await self.scenes.of(actor, record), may_post=False)

    @staticmethod
    async def _ask(reply: Reply, text: str, yes: str, press: Press, name: str, *arguments: object) -> None:
        """On a pad the question takes the pad's place. Elsewhere it is a private message of its own."""
        message = reply.interaction.message
        if press.screen.pad and message and message.flags.ephemeral:
            back = press.showing(press.screen.settled(), "back")
            await reply.update(question(text, yes, press.id(name, *arguments), cancel_id=back))
        else:
            await reply.send(question(text, yes, press._replace(screen=Screen()).id(name, *arguments)), private=True)


def _styled(scene: Scene) -> Scene:
    """A style chosen for a shared game is for its live board: a private copy keeps its viewer's own."""
    style = scene.record.style if scene.record.kind is not Kind.SHARED else None
    return replace(scene, preferences=replace(scene.preferences, style=style or scene.preferences.style))


def _private_screen(scene: Scene) -> Screen:
    """The pad, unless the player has turned it off or asked for a page of the picture."""
    return scene.screen if scene.preferences.pad is Pad.NEVER or scene.screen.page else Screen(pad=True)
