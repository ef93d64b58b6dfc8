"""Answers the Review button, which may take a while."""

import asyncio

import discord
from discord.ext.commands import Cog

from bot.app.intents import Request, ShowReview
from bot.app.play.panels import Panels
from bot.cogs.board.presenter import card_of
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from translation import _

_SILENT_SECONDS = 1.0  # any longer without a word, and a player presses again


class ReviewControls(Cog):
    def __init__(self, panels: Panels) -> None:
        self._panels = panels

    @control("review")
    async def review(self, reply: Reply, game_id: int, stage: int, track: str | None = None) -> None:
        making = asyncio.create_task(self._card(reply, ShowReview(game_id, stage, track)))
        try:
            await asyncio.wait([making], timeout=_SILENT_SECONDS)
            if making.done():
                await reply.send(making.result(), private=True)
            else:
                placeholder = await reply.send(Card(_("Looking at your moves…")), private=True)
                await _fill_in(reply, placeholder, making)
        finally:
            making.cancel()

    async def _card(self, reply: Reply, intent: ShowReview) -> Card:
        panel = await self._panels.answer(Request(reply.actor, intent))
        return await card_of(panel, Channel.of_reply(reply))


async def _fill_in(reply: Reply, placeholder: discord.Message, making: asyncio.Task[Card]) -> None:
    try:
        card = await making
    except Exception:  # the error handler says why, in a message of its own
        await attempt(placeholder.delete(), "remove a placeholder")
        raise
    await reply.edit_again(placeholder.id, card)
