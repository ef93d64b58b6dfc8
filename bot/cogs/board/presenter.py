"""Answers with a board, in the place that `placement` chooses."""

from dataclasses import replace

from bot.app.games.showings import Showings
from bot.cogs.board.board_card import board_card
from bot.cogs.board.button_state import Screen
from bot.cogs.board.fitting import for_its_viewer
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.placement import Destination, Occasion, Trigger, destination_for
from bot.cogs.board.scenes import Scene
from bot.cogs.messaging.askers import ChatMessage
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import Deliver, attempt
from bot.cogs.messaging.reply import Reply
from bot.records import GameRecord, Pad
from translation import _, privately, publicly


class BoardPresenter:
    def __init__(self, live: LiveMessages, locations: LiveLocations, showings: Showings, *, has_page: bool) -> None:
        self._live = live
        self._locations = locations
        self._showings = showings
        self._has_page = has_page

    def trigger_of(self, reply: Reply, record: GameRecord, screen: Screen | None, *, confirmed: bool) -> Trigger:
        """Tells what the player used. `screen` is that of the board whose control it was, if it was one."""
        message = reply.interaction.message
        if screen is None or message is None:
            return Trigger.COMMAND
        if self._locations.is_live(record, message):
            return Trigger.LIVE_BOARD
        return Trigger.QUESTION if confirmed and not screen.pad else Trigger.OTHER_BOARD

    async def show(
        self, reply: Reply, scene: Scene, trigger: Trigger = Trigger.COMMAND, *, changed: bool = True
    ) -> None:
        """Answers an interaction with the game. If it has `changed`, its live board is brought up to date too."""
        has_live_board = not scene.record.private or reply.actor.in_dm
        match destination_for(trigger, has_live_board=has_live_board):
            case Destination.NEW_LIVE_BOARD:
                await self._repost(reply, scene)
            case Destination.NEW_PRIVATE_BOARD:
                await self.open_privately(reply, _with_pad_if_wanted(scene))
            case Destination.LIVE_BOARD:
                await self._live.show(scene, Occasion.PRESS, Channel.of_reply(reply), reply)
                await attempt(reply.acknowledge(), "acknowledge a press")
            case Destination.QUESTION_AS_BOARD:
                await self._show_copy(_with_pad_if_wanted(scene), reply.update_or_send)
            case Destination.QUESTION_AS_OUTLINE:
                try:
                    await reply.update_or_send(scene.outline())
                finally:  # if that answer is lost, the live board is all that shows the move
                    if changed:
                        await self.refresh(reply, scene, Occasion.ANSWERED_QUESTION)
            case Destination.PRESSED_BOARD:
                try:
                    with reply.in_place():
                        await self._show_copy(scene.reworded(), reply.update_or_send)
                finally:
                    if changed and has_live_board:
                        await self.refresh(reply, scene)

    async def show_typed(self, chat: ChatMessage, scene: Scene, occasion: Occasion) -> None:
        if permission := chat.channel.cannot_send:
            stays = _(
                "I lack the {permission} permission here, so this board stays where it is.", permission=permission
            )
            scene, occasion = scene.noting(stays), Occasion.PLAYED_ELSEWHERE
        await self._live.show(scene, occasion, chat.channel)

    async def open_privately(self, reply: Reply, scene: Scene) -> None:
        await self._show_copy(scene, lambda card: reply.send(card, private=True))

    async def refresh(self, reply: Reply, scene: Scene, occasion: Occasion = Occasion.PLAYED_ELSEWHERE) -> None:
        """Brings the live board up to date, after a play that was made on another message."""
        await self._live.show(replace(scene, screen=Screen()), occasion, Channel.of_reply(reply), reply)

    async def catch_up(self, reply: Reply, scene: Scene) -> None:
        """Refreshes the live board if a crash or a failed request may have kept a stored move off it."""
        record = scene.record
        if not record.private and self._locations.shown_version(record) < record.version:
            await self.refresh(reply, scene)

    async def remove(self, reply: Reply, record: GameRecord) -> None:
        await self._live.remove(record, Channel.of_reply(reply))

    async def _repost(self, reply: Reply, scene: Scene) -> None:
        reply.public = True
        await self._live.show(scene, Occasion.COMMAND, Channel.of_reply(reply), reply)
        if not reply.answered:  # another showing covered this one, or the board went by the channel
            with publicly() if reply.thinking_in_public else privately():
                outline = scene.reworded().outline()
            await attempt(reply.send(outline, private=not reply.thinking_in_public), "answer a command")

    async def _show_copy(self, scene: Scene, deliver: Deliver) -> None:
        with self._showings.under_way(scene.record):
            message = await deliver(board_card(for_its_viewer(replace(scene, has_page=self._has_page))))
            await self._live.note_shown(scene.record, message)


def _with_pad_if_wanted(scene: Scene) -> Scene:
    """Opens the pad, unless the player has turned it off or asked for a page of the picture."""
    if scene.preferences.pad is Pad.NEVER or scene.screen.page:
        return scene
    return replace(scene, screen=Screen(pad=True))
