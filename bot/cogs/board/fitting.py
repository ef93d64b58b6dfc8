"""Fits a board to who will see it, and to what its channel allows."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.app.panel import Audience
from bot.cogs.board.board_card import Scene, board_card
from bot.cogs.board.button_state import ButtonState
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import Code, Deliver, PictureEditRefused, first_that_works
from bot.cogs.messaging.uploads import without_the_refused_picture
from bot.records import Pad, Preferences, Style
from translation import _


def for_its_viewer(scene: Scene) -> Scene:
    """Fits a private copy. A style chosen for a shared game is for its live board, so this keeps the viewer's own."""
    if scene.record.style is None or scene.board.audience is Audience.CHANNEL:
        return scene
    return replace(scene, preferences=replace(scene.preferences, style=scene.record.style))


def for_the_channel(scene: Scene, channel: Channel) -> Scene:
    """Fits a live board. Everyone sees it, so it is a pad only in a DM, and a shared one is in nobody's style."""
    record = scene.record
    preferences = Preferences() if scene.board.audience is Audience.CHANNEL else scene.preferences
    preferences = replace(preferences, style=record.style or preferences.style)
    if channel.shut_out:
        scene = scene.noting(str(channel.shut_out))
    if preferences.style is Style.IMAGE and not channel.can_attach:
        preferences = replace(preferences, style=Style.TEXT)
        if not (channel.cannot_send and scene.notices):  # then Attach Files is lost with it, and is not the one to name
            scene = scene.noting(_("I lack the Attach Files permission here, so the board is text."))
    wants_picture = preferences.pad is Pad.NEVER or (scene.state.page and not scene.state.pad)
    is_pad = scene.board.audience is Audience.PLAYER and not wants_picture
    state = scene.state if scene.state.pad == is_pad else ButtonState(pad=is_pad)
    return replace(scene, preferences=preferences, state=state)


async def deliver_fitted(ways: Sequence[Deliver], scene: Scene, channel: Channel) -> discord.Message:
    """Shows a live board. If Discord objects to something that it can do without, tries once more without it."""
    card = board_card(for_the_channel(scene, channel))
    try:
        return await first_that_works(ways, card)
    except PictureEditRefused:
        return await first_that_works(ways, without_the_refused_picture(card))
    except discord.HTTPException as error:
        if error.code == Code.BLOCKED_BY_AUTOMOD:  # the only words that are not ours are players' names
            scene = scene.without_names()
        elif error.code == Code.MISSING_PERMISSIONS and card.picture:
            channel = replace(channel, can_attach=False)
        else:
            raise
    return await first_that_works(ways, board_card(for_the_channel(scene, channel)))
