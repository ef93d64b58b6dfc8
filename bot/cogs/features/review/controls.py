"""Answers the Review button, and the buttons under a review."""

import asyncio

import discord
from discord.ext.commands import Cog

from bot.app.analysis.review_panels import ShowMistake, ShowReplay, ShowStep
from bot.app.analysis.review_views import Track
from bot.app.analysis.reviews import RevealReview
from bot.app.competition.best_lines import ShowBestLine
from bot.app.intents import GameKey, NamedIntent, Request, ShowReview
from bot.app.panel import Replay
from bot.app.play.panels import Panels
from bot.cogs.board.panel_card import panel_card
from bot.cogs.features.review.cards import replay_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import PictureEditRefused, attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.cogs.messaging.uploads import without_the_refused_picture
from bot.solver.coach import Goal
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
                placeholder = await reply.send(Card(_("Going back over your moves…")), private=True)
                await _fill_in(placeholder, Channel.of_reply(reply), making)
        finally:
            making.cancel()

    @control("why")
    async def why(self, reply: Reply, game_id: int, stage: int, goal: Goal) -> None:
        await reply.update(await self._card(reply, ShowMistake(game_id, stage, goal)))

    @control("step")
    async def step(self, reply: Reply, game_id: int, stage: int, track: Track, index: int, _tag: str = "") -> None:
        await reply.update(await self._card(reply, ShowStep(game_id, stage, track, index)))

    @control("replay")
    async def replay(self, reply: Reply, game_id: int, stage: int, track: Track) -> None:
        await reply.update(await self._card(reply, ShowReplay(game_id, stage, track)))

    @control("reveal")
    async def reveal(self, reply: Reply, game_id: int, stage: int, track: str | None = None) -> None:
        await reply.update(await self._card(reply, RevealReview(game_id, stage, track)))

    @control("best")
    async def best_line(self, reply: Reply, game: GameKey, day: int) -> None:
        await reply.send(await self._card(reply, ShowBestLine(game, day)), private=True)

    async def _card(self, reply: Reply, intent: NamedIntent) -> Card:
        panel = await self._panels.answer(Request(reply.actor, intent))
        return await (replay_card(panel, panel.view) if isinstance(panel.view, Replay) else panel_card(panel))


async def _fill_in(placeholder: discord.Message, channel: Channel, making: asyncio.Task[Card]) -> None:
    async def edit(card: Card) -> discord.Message:
        return await placeholder.edit(view=card.view(), attachments=card.files())

    try:
        card = await making
    except Exception:  # the error handler says why, in a message of its own
        await attempt(placeholder.delete(), "remove a placeholder")
        raise
    try:
        await channel.edit_by(edit, card)
    except PictureEditRefused:
        await edit(without_the_refused_picture(card))
