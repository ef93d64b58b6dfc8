"""The Review button: what slipped away and when, with an animated replay."""

import asyncio

from bot.app import narrate
from bot.app.reviews import Reviewed, replay_views
from bot.cogs.base import Feature, control
from bot.cogs.cards import Card, Picture, button, control_id
from bot.cogs.reply import Reply
from bot.game.actions import Match, Play
from bot.game.rules import Variant
from bot.records import Preferences, Style
from renderers.replay import replay_gif

_LINE_NAMES = {"mine": "Line played", "best": "Best line"}
_MOST_PLAYS_LISTED = 60


class ReviewControls(Feature):
    async def cog_load(self) -> None:
        self._drawing = asyncio.Lock()  # one replay at a time bounds the memory that they take

    @control("review")
    async def review(self, reply: Reply, game_id: str, stage: str, which: str) -> None:
        await reply.send(await self._card(reply, game_id, stage, which), private=True)

    @control("replay")
    async def replay(self, reply: Reply, game_id: str, stage: str, which: str) -> None:
        await reply.update(await self._card(reply, game_id, stage, which))

    async def _card(self, reply: Reply, game_id: str, stage: str, which: str) -> Card:
        found = await self.app.reviews.of(reply.actor, int(game_id), int(stage))
        preferences = (await self.app.players.visit(reply.actor)).preferences
        line, setup = found.best if which == "best" else found.line, found.record.game.setup
        title = f"Review of stage {stage}" if setup.variant is Variant.MATCH and not setup.one_sheet else "Review"
        text = "\n".join((f"**{title}**", *found.findings, f"-# {_LINE_NAMES[which]}: {line_text(line)}"))
        buttons = [
            button(label, control_id("replay", game_id, stage, name), disabled=name == which or not found.best)
            for name, label in _LINE_NAMES.items()
        ]
        if preferences.style is not Style.IMAGE:
            return Card(text, [buttons])
        async with self._drawing:
            replay = await asyncio.to_thread(_replay, found, line, preferences, _LINE_NAMES[which])
        return Card(text, [buttons], replay)


def line_text(line: tuple[Play, ...]) -> str:
    named = [
        ("bonus " * play.bonus + narrate.labels(play.cells)) if isinstance(play, Match) else "Add"
        for play in line[:_MOST_PLAYS_LISTED]
    ]
    more = len(line) - _MOST_PLAYS_LISTED
    return (", ".join(named) or "no moves") + (f", and {more} more" if more > 0 else "")


def _replay(found: Reviewed, line: tuple[Play, ...], preferences: Preferences, label: str) -> Picture:
    views = replay_views(found.record.game.setup, found.stage, line, preferences, label)
    return Picture("replay.gif", replay_gif(views), f"{label}: an animated replay of {len(line)} steps.")
