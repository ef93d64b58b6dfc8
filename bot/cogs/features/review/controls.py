"""Answers the Review button, and the buttons under a review."""

import asyncio
from dataclasses import replace

import discord
from discord.ext.commands import Cog

from bot.app.analysis.review_views import PRACTICE_NOTE, Track, line_text
from bot.app.analysis.reviews import GivesLineAway, Reviews
from bot.app.competition.daily import Dailies
from bot.app.play.practice import Practice
from bot.app.players import Players
from bot.app.present import par_words
from bot.app.present.result_words import title_of
from bot.cogs.board.choices import GameKey
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.features.review.cards import ReviewCards
from bot.cogs.messaging.cards import Card, button, question, relative_time
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import PictureEditRefused, attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.cogs.messaging.uploads import without_the_refused_picture
from bot.contest import days
from bot.game.line import Line
from bot.game.registry import game_type
from bot.solver.coach import Goal
from translation import _

_SILENT_SECONDS = 1.0  # any longer without a word, and a player presses again


class ReviewControls(Cog):
    def __init__(
        self, reviews: Reviews, practice: Practice, dailies: Dailies, players: Players, boards: BoardPresenter
    ) -> None:
        self._reviews = reviews
        self._practice = practice
        self._dailies = dailies
        self._players = players
        self._boards = boards

    @control("review")
    async def review(self, reply: Reply, game_id: int, stage: int, track: Track | None = None) -> None:
        """Opens a review in a private message: at its gravest mistake, or with `track` at that line's replay."""
        making = asyncio.create_task(self._first_card(reply, game_id, stage, track))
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
        reviewed, cards = await self._reviews.of(reply.actor, game_id, stage), await self._cards(reply)
        await reply.update(await cards.mistake(reviewed, goal))

    @control("step")
    async def step(self, reply: Reply, game_id: int, stage: int, track: Track, index: int, _tag: str) -> None:
        """Shows one step of a line. The tag only keeps apart the ids of buttons that lead to the same step."""
        reviewed, cards = await self._reviews.of(reply.actor, game_id, stage), await self._cards(reply)
        await reply.update(cards.step(reviewed, track, index))

    @control("replay")
    async def replay(self, reply: Reply, game_id: int, stage: int, track: Track) -> None:
        await reply.update(await self._first_card(reply, game_id, stage, track))

    @control("reveal")
    async def reveal(self, reply: Reply, game_id: int, stage: int, track: Track | None) -> None:
        """Opens a review once the player has accepted what seeing its best line costs."""
        await reply.update(await self._first_card(reply, game_id, stage, track, confirmed=True))

    @control("try")
    async def try_from_here(self, reply: Reply, game_id: int, stage: int, track: Track, index: int) -> None:
        report = await self._practice.start(reply.actor, game_id, stage, track, index)
        await self._boards.show(reply, replace(scene_of(report), news=(str(PRACTICE_NOTE),)))

    @control("best")
    async def best_line_of_a_daily(self, reply: Reply, game: GameKey, day: int) -> None:
        sheet = await self._dailies.newest_revealed(reply.actor, game_type(game), day)
        line = Line.of(sheet.setup, 1, sheet.par.line)
        heading = f"**{title_of(sheet.game, sheet.day)}** · {par_words.par_text(sheet.setup.variant, sheet.par)}"
        if sheet.day < day:
            title, when = title_of(sheet.game, day), relative_time(days.end_everywhere(day))
            heading += "\n" + _(
                "This is the newest best line. The one for {title} opens {when}.", title=title, when=when
            )
        replay = await (await self._cards(reply)).animation(line, Track.BEST.label)
        practise = button(_("Try it yourself (unranked)"), control_id("daily", game, days.iso(sheet.day)))
        await reply.send(Card(f"{heading}\n-# {line_text(line)}", [[practise]], replay), private=True)

    async def _first_card(
        self, reply: Reply, game_id: int, stage: int, track: Track | None, *, confirmed: bool = False
    ) -> Card:
        try:
            reviewed = await self._reviews.of(reply.actor, game_id, stage, confirmed=confirmed)
        except GivesLineAway as warning:
            return question(str(warning), _("Show the review"), control_id("reveal", game_id, stage, track))
        cards = await self._cards(reply)
        return await (cards.replay(reviewed, track) if track else cards.mistake(reviewed, None))

    async def _cards(self, reply: Reply) -> ReviewCards:
        return ReviewCards(self._reviews, reply.actor, (await self._players.profile(reply.actor)).preferences)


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
