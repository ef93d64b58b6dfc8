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
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.records import Preferences, Style
from renderers.replay import replay_gif
from translation import _, later, ngettext

_LINE_NAMES = {"mine": later("Line played"), "best": later("Best line")}
_MOST_PLAYS_LISTED = 60
_SILENT_SECONDS = 1.0  # any longer without a word, and a player presses again


class ReviewControls(Cog):
    def __init__(self, reviews: Reviews, dailies: Dailies, players: Players) -> None:
        self._reviews = reviews
        self._dailies = dailies
        self._players = players
        self._drawing = asyncio.Lock()  # one replay at a time bounds the memory that they take

    @control("review")
    async def review(self, reply: Reply, game_id: int, stage: int, which: str) -> None:
        making = asyncio.create_task(self._card(reply, game_id, stage, which))
        try:
            await asyncio.wait([making], timeout=_SILENT_SECONDS)
            if making.done():
                await reply.send(making.result(), private=True)
            else:
                await _fill_in(await reply.send(Card(_("Going back over your moves…")), private=True), making)
        finally:
            making.cancel()

    @control("replay")
    async def replay(self, reply: Reply, game_id: int, stage: int, which: str) -> None:
        await reply.update(await self._card(reply, game_id, stage, which))

    @control("best")
    async def best_line_of_a_daily(self, reply: Reply, series: str, day: str) -> None:
        sheet = await self._dailies.revealed(reply.actor, Series(series), int(day))
        preferences = (await self._players.profile(reply.actor)).preferences
        heading = f"**{title_of(sheet.series, sheet.day)}** · {narrate.par_text(sheet.setup.variant, sheet.par)}"
        replay = await self._replay(sheet.setup, 1, sheet.par.line, preferences, str(_LINE_NAMES["best"]))
        practise = button(_("Try it yourself (unranked)"), control_id("daily", series, days.iso(sheet.day)))
        await reply.send(Card(f"{heading}\n-# {line_text(sheet.par.line)}", [[practise]], replay), private=True)

    async def _card(self, reply: Reply, game_id: int, stage: int, which: str) -> Card:
        found = await self._reviews.of(reply.actor, game_id, stage)
        preferences = (await self._players.profile(reply.actor)).preferences
        line = found.best if which == "best" else found.line
        setup, line_name = found.record.game.setup, str(_LINE_NAMES[which])
        has_stages = game_of(setup.variant).has_stages and not setup.one_sheet
        title = _("Review of stage {stage}", stage=stage) if has_stages else _("Review")
        text = "\n".join((f"**{title}**", *found.findings, f"-# {line_name}: {line_text(line)}"))
        buttons = [
            button(str(label), control_id("replay", game_id, stage, name), disabled=name == which or not found.best)
            for name, label in _LINE_NAMES.items()
        ]
        return Card(text, [buttons], await self._replay(setup, found.stage, line, preferences, line_name))

    async def _replay(
        self, setup: Setup, stage: int, line: tuple[Play, ...], preferences: Preferences, label: str
    ) -> Picture | None:
        if preferences.style is not Style.IMAGE:
            return None
        async with self._drawing:
            gif = await asyncio.to_thread(lambda: replay_gif(replay_views(setup, stage, line, preferences, label)))
        return Picture("replay.gif", gif, _replay_alt_text(label, len(line)))


async def _fill_in(placeholder: discord.Message, making: asyncio.Task[Card]) -> None:
    try:
        card = await making
    except Exception:  # the gate says why, in a message of its own
        with suppress(discord.HTTPException):
            await placeholder.delete()
        raise
    await placeholder.edit(view=card.view(), attachments=card.files())


def _replay_alt_text(label: str, steps: int) -> str:
    if not steps:
        return _("{line}: an animated replay of no steps.", line=label)
    return ngettext(
        "{line}: an animated replay of {count} step.", "{line}: an animated replay of {count} steps.", steps, line=label
    )


def line_text(line: tuple[Play, ...]) -> str:
    """Lists a line's plays, or the first of them if it is long."""
    if not line:
        return _("no moves")
    plays, more = ", ".join(map(_play_name, line[:_MOST_PLAYS_LISTED])), len(line) - _MOST_PLAYS_LISTED
    if more <= 0:
        return plays
    return ngettext("{plays}, and {count} more", "{plays}, and {count} more", more, plays=plays)


def _play_name(play: Play) -> str:
    if not isinstance(play, Match):
        return _("Add")
    cells = narrate.labels(play.cells)
    return _("bonus {cells}", cells=cells) if play.bonus else cells
