"""The Review button: what slipped away and when, with an animated replay."""

import asyncio
from contextlib import suppress

import discord
from discord.ext.commands import Cog

from bot.app.analysis.reviews import Reviews, replay_views
from bot.app.competition.daily import Dailies
from bot.app.competition.daily_sheets import title_of
from bot.app.players import Players
from bot.app.views import narrate
from bot.cogs.messaging.cards import Card, Picture, button
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.contest import days
from bot.contest.results import Series
from bot.game.actions import Match, Play
from bot.game.rules import Setup, Variant
from bot.records import Preferences, Style
from renderers.replay import replay_gif

_LINE_NAMES = {"mine": "Line played", "best": "Best line"}
_MOST_PLAYS_LISTED = 60
_SILENT_SECONDS = 1.0  # any longer without a word, and a player presses again


class ReviewControls(Cog):
    def __init__(self, reviews: Reviews, dailies: Dailies, players: Players) -> None:
        self._reviews = reviews
        self._dailies = dailies
        self._players = players
        self._drawing = asyncio.Lock()  # one replay at a time bounds the memory that they take

    @control("review")
    async def review(self, reply: Reply, game_id: str, stage: str, which: str) -> None:
        making = asyncio.create_task(self._card(reply, game_id, stage, which))
        try:
            await asyncio.wait([making], timeout=_SILENT_SECONDS)
            if making.done():
                await reply.send(making.result(), private=True)
            else:
                await _fill_in(await reply.send(Card("Going back over your moves…"), private=True), making)
        finally:
            making.cancel()

    @control("replay")
    async def replay(self, reply: Reply, game_id: str, stage: str, which: str) -> None:
        await reply.update(await self._card(reply, game_id, stage, which))

    @control("best")
    async def best_line_of_a_daily(self, reply: Reply, series: str, day: str) -> None:
        sheet = await self._dailies.revealed(reply.actor, Series(series), int(day))
        preferences = (await self._players.profile(reply.actor)).preferences
        heading = f"**{title_of(sheet.series, sheet.day)}** · {narrate.par_text(sheet.setup.variant, sheet.par)}"
        replay = await self._replay(sheet.setup, 1, sheet.par.line, preferences, _LINE_NAMES["best"])
        practise = button("Try it yourself (unranked)", control_id("daily", series, days.iso(sheet.day)))
        await reply.send(Card(f"{heading}\n-# {line_text(sheet.par.line)}", [[practise]], replay), private=True)

    async def _card(self, reply: Reply, game_id: str, stage: str, which: str) -> Card:
        found = await self._reviews.of(reply.actor, int(game_id), int(stage))
        preferences = (await self._players.profile(reply.actor)).preferences
        line, setup = found.best if which == "best" else found.line, found.record.game.setup
        title = f"Review of stage {stage}" if setup.variant is Variant.MATCH and not setup.one_sheet else "Review"
        text = "\n".join((f"**{title}**", *found.findings, f"-# {_LINE_NAMES[which]}: {line_text(line)}"))
        buttons = [
            button(label, control_id("replay", game_id, stage, name), disabled=name == which or not found.best)
            for name, label in _LINE_NAMES.items()
        ]
        return Card(text, [buttons], await self._replay(setup, found.stage, line, preferences, _LINE_NAMES[which]))

    async def _replay(
        self, setup: Setup, stage: int, line: tuple[Play, ...], preferences: Preferences, label: str
    ) -> Picture | None:
        if preferences.style is not Style.IMAGE:
            return None
        async with self._drawing:
            gif = await asyncio.to_thread(lambda: replay_gif(replay_views(setup, stage, line, preferences, label)))
        return Picture("replay.gif", gif, f"{label}: an animated replay of {narrate.counted(len(line), 'step')}.")


async def _fill_in(placeholder: discord.Message, making: asyncio.Task[Card]) -> None:
    try:
        card = await making
    except Exception:  # the gate says why, in a message of its own
        with suppress(discord.HTTPException):
            await placeholder.delete()
        raise
    await placeholder.edit(view=card.view(), attachments=card.files())


def line_text(line: tuple[Play, ...]) -> str:
    named = [
        ("bonus " * play.bonus + narrate.labels(play.cells)) if isinstance(play, Match) else "Add"
        for play in line[:_MOST_PLAYS_LISTED]
    ]
    more = len(line) - _MOST_PLAYS_LISTED
    return (", ".join(named) or "no moves") + (f", and {more} more" if more > 0 else "")
