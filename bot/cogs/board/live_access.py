"""Editing and deleting a live board: through its channel, or else through an interaction that is still open."""

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import discord
from cachetools import TTLCache

from bot.cogs.board.live_locations import Location
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import TOKEN_SECONDS, Deliver, attempt

_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


class LiveAccess:
    def __init__(self) -> None:
        self._tokens: TTLCache[int, discord.Interaction] = TTLCache(200, TOKEN_SECONDS)

    def hold(self, message_id: int, interaction: discord.Interaction) -> None:
        """Keeps the interaction that last touched a board, for a channel that the bot cannot reach."""
        self._tokens[message_id] = interaction

    def editor(self, channel: Channel, message_id: int) -> Deliver | None:
        """Returns a way to edit the board, if there is one."""
        if channel.reachable:
            return partial(channel.edit, message_id)
        held = self._tokens.get(message_id)
        return partial(channel.edit_by, partial(self._edit_by_token, held, message_id)) if held else None

    async def delete(self, channel: Channel, board: Location) -> None:
        if board.channel_id == channel.id and channel.reachable:
            await attempt(_unless_gone(channel.delete(board.message_id)), "remove an old board")
        elif held := self._tokens.pop(board.message_id, None):
            await attempt(_unless_gone(held.followup.delete_message(board.message_id)), "remove an old board")

    async def _edit_by_token(self, held: discord.Interaction, message_id: int, card: Card) -> discord.Message:
        try:
            return await held.followup.edit_message(message_id, view=card.view(), attachments=card.files())
        except discord.HTTPException as error:
            if error.status in _GONE:  # Discord counts every use of a dead token against the bot
                self._tokens.pop(message_id, None)
            raise


async def _unless_gone(deleting: Awaitable[None]) -> None:
    with suppress(discord.NotFound):
        await deleting
