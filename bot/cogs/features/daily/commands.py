"""`/daily`, and what a player and their servers are told when an attempt ends."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

import discord
from discord import ButtonStyle, Interaction, app_commands, ui
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.application import Application
from bot.app.competition.daily_sheets import DailySheet, title_of
from bot.app.competition.endings import DailyEnding
from bot.app.views import result_words
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.messaging.announcing import announce
from bot.cogs.messaging.askers import Asker, tell_privately
from bot.cogs.messaging.cards import Card, button, plain
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.result_cards import fit_for, result_card
from bot.cogs.messaging.routing import control, control_id
from bot.contest import days
from bot.contest.ranking import Window
from bot.contest.results import Result, Series
from bot.records import GameRecord
from renderers.view import Stat

_OFFERED_DATES = 14


def play_button(series: Series, label: str = "Play today's") -> ui.Button[Any]:
    return button(label, control_id("daily", series), ButtonStyle.primary)


class DailyCommands(Cog):
    def __init__(self, client: discord.Client, app: Application, boards: BoardPresenter) -> None:
        self._client = client
        self._app = app
        self._boards = boards

    @app_commands.command(description="Play today's sheet: the same for everyone, and seen only by you")
    @app_commands.describe(
        game="Number Match unless you say otherwise", date="An earlier day's sheet, like 2026-03-14 (unranked)"
    )
    async def daily(
        self,
        interaction: Interaction,
        game: Literal["match", "doodle"] = "match",
        date: Range[str, 1, 30] | None = None,
    ) -> None:
        await self._open(Reply.of(interaction), Series(game), date)

    @daily.autocomplete("date")
    async def _dates(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        ended = days.live_days(self._app.clock()).start - 1
        recent = range(ended, max(ended - _OFFERED_DATES, days.FIRST_DAY - 1), -1)
        named = (
            Choice(name=f"{days.iso(d)} · {days.spelt(d)} · #{days.number_of(d)}", value=days.iso(d)) for d in recent
        )
        return [choice for choice in named if typed.casefold() in choice.name.casefold()]

    @control("daily")
    async def play(self, reply: Reply, series: str, date: str | None = None) -> None:
        await self._open(reply, Series(series), date)

    async def _open(self, reply: Reply, series: Series, date: str | None) -> None:
        reply.public = reply.actor.in_dm
        await self._app.players.visit(reply.actor)
        record, sheet, notices = await self._app.dailies.open(reply.actor, series, date)
        if record.ended:
            await self._report(record, sheet, reply, notices)
        else:
            await self._boards.show(
                reply, scene_of(await self._app.reporter.opened(reply.actor, record)).noting(*notices)
            )

    async def show_ending(self, asker: Asker, record: GameRecord, ending: DailyEnding) -> None:
        await self._report(record, ending.sheet, asker)

    async def _report(self, record: GameRecord, sheet: DailySheet, asker: Asker, notices: tuple[str, ...] = ()) -> None:
        reply = asker if isinstance(asker, Reply) else None
        try:
            await tell_privately(asker, await self._own_card(record, sheet, reply, notices))
        finally:
            await tell_servers(self._client, self._app, record, sheet, reply)

    async def _own_card(
        self, record: GameRecord, sheet: DailySheet, reply: Reply | None, notices: tuple[str, ...]
    ) -> Card:
        (series, day, _, par), result = sheet, Result.of(record)
        guild_id = reply.actor.guild_id if reply else None
        streak = await self._app.stats.streak(record.owner_id, day)
        next_at = days.end_of(
            await self._app.servers.today(guild_id), (await self._app.servers.settings(guild_id)).zone
        )
        lines = [
            f"You {result_words.outcome(series, record.title, result, par)}",
            *notices,
            f"To share: `{result_words.share_line(series, day, result, par, streak)}`",
            f"-# The next daily begins <t:{int(next_at)}:R>.",
        ]
        other = Series.MATCH if series is Series.DOODLE else Series.DOODLE
        buttons = [
            play_button(other, f"Play the {'Doodle' if other is Series.DOODLE else 'Number Match'} daily"),
            button("Review", control_id("review", record.id, 1)),
        ]
        if reply is None or guild_id is None:
            return Card("\n".join(lines), [buttons])
        preferences = (await self._app.players.profile(reply.actor)).preferences
        view = await self._app.leaderboards.daily_card(guild_id, record.owner_id, series, day)
        view = replace(view, stats=(*view.stats, Stat("Day streak", str(streak))))
        return await result_card(view, "\n".join(lines), [buttons], fit_for(Channel.of_reply(reply), preferences))


async def tell_servers(
    bot: discord.Client, app: Application, record: GameRecord, sheet: DailySheet, reply: Reply | None
) -> None:
    """Posts a finished attempt's result in each server that has yet to hear of it."""
    for guild_id, channel_id in (await app.dailies.claim_announcements(record)).items():
        await announce(bot, channel_id, reply, partial(_public_card, app, record, sheet, guild_id))


async def _public_card(app: Application, record: GameRecord, sheet: DailySheet, guild_id: int, _: Channel) -> Card:
    (series, day, _setup, par), user_id = sheet, record.owner_id
    profile = (await app.players.profiles(guild_id, [user_id])).get(user_id)
    table = (await app.rankings.field(guild_id, series, day, Window(size=0, asker=user_id))).finishers
    said = f"**{plain(profile.name if profile else '')}** "
    said += result_words.outcome(series, title_of(series, day), Result.of(record), par)
    if place := table.own and table.own.place:
        said += f"\n-# {result_words.ordinal(place)} of {table.total} here so far"
    return Card(said, [[play_button(series), button("Leaderboard", control_id("today", series))]])
