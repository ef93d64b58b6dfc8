"""`/leaderboard` and `/stats`."""

from dataclasses import replace

import discord
from discord import ButtonStyle, Interaction, app_commands, ui
from discord.app_commands import Choice
from discord.ext.commands import Cog

from bot.app.competition.leaderboards import Board, Leaderboards, Page, Query
from bot.app.competition.rankings import Period
from bot.app.competition.stats import Stats
from bot.app.players import Players
from bot.app.servers import Servers
from bot.cogs.board.choices import LEVEL_CHOICES
from bot.cogs.messaging.cards import Card, Rows, button
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.result_cards import crowning, fit_for, result_card
from bot.cogs.messaging.routing import control, control_id
from bot.contest.results import Series
from bot.game.errors import Refusal
from bot.game.rules import Level
from bot.records import Style

_BOARDS = {
    Board.DAILY: "Daily",
    Board.DOODLE: "Doodle daily",
    Board.STREAKS: "Streaks",
    Board.MATCH: "Number Match: best score",
    Board.CLASSIC: "Doodle Digits: Classic",
    Board.MODERN: "Doodle Digits: Modern",
    Board.RANDOM: "Doodle Digits: Random",
    Board.SHARED: "Shared games",
}
_NO_SERVER = "Leaderboards belong to servers that have this bot. `/stats` shows your own record."


class ScoreCommands(Cog):
    def __init__(self, leaderboards: Leaderboards, stats: Stats, servers: Servers, players: Players) -> None:
        self._leaderboards = leaderboards
        self._stats = stats
        self._servers = servers
        self._players = players

    @app_commands.command(description="This server's rankings")
    @app_commands.describe(
        board="The daily unless you say otherwise", period="For a daily", level="For Doodle Digits' lowest scores"
    )
    @app_commands.choices(
        board=[Choice(name=name, value=board.value) for board, name in _BOARDS.items()],
        period=[Choice(name=period.capitalize(), value=period.value) for period in Period],
        level=LEVEL_CHOICES,
    )
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = "today", level: str | None = None
    ) -> None:
        # Only Doodle Digits has levels, so a level alone asks for that.
        chosen = Board(board) if board else Board.CLASSIC if level else Board.DAILY
        reply, query = Reply.of(interaction), Query(chosen, Period(period), Level(level or Level.BEGINNER))
        reply.public = reply.actor.guild_id is not None
        await reply.send(await self._card(reply, query), private=False)

    @control("today")
    async def today(self, reply: Reply, series: str) -> None:
        query = Query(Board.DOODLE if series == Series.DOODLE else Board.DAILY)
        await reply.send(await self._card(reply, query), private=True)

    @control("table")
    async def turn_to(self, reply: Reply, asker: str, board: str, period: str, level: str, page: str, tag: str) -> None:
        """Another member gets a copy of their own, with their own rank."""
        query = Query(Board(reply.values[0] if tag == "board" else board), Period(period), Level(level), int(page))
        card = await self._card(reply, query, as_text=tag == "text")
        if int(asker) == reply.actor.user_id and tag != "text":
            await reply.update(card)
        else:
            await reply.send(card, private=True)

    @app_commands.command(description="Your whole record, or a member's in this server")
    @app_commands.describe(member="Whose record in this server to show to the channel")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        reply = Reply.of(interaction)
        actor, who = reply.actor, member or interaction.user
        if actor.guild_id is None and who.id != actor.user_id:
            raise Refusal("Another player's record can be seen only in a server that has this bot.")
        guild_id = actor.guild_id if member else None
        reply.public = guild_id is not None or actor.in_dm
        preferences = fit_for(Channel.of_reply(reply), (await self._players.visit(actor)).preferences)
        today = await self._servers.today(actor.guild_id)
        view = await self._stats.of(who.id, who.display_name, who.name, guild_id, today)
        await reply.send(await result_card(view, "", [], preferences), private=not reply.public)

    async def _card(self, reply: Reply, query: Query, *, as_text: bool = False) -> Card:
        actor = reply.actor
        if actor.guild_id is None:
            raise Refusal(_NO_SERVER)
        preferences = fit_for(Channel.of_reply(reply), (await self._players.visit(actor)).preferences)
        page = await self._leaderboards.page(actor.guild_id, actor.user_id, query)
        if as_text:
            return await result_card(page.view, "", [], replace(preferences, style=Style.TEXT))
        place = next((row.rank for row in page.view.rows if row.you), None)
        said = [f"Your rank: {place}" if place else "You are not on this table yet"]
        said += [f"page {page.number} of {page.pages}"] * (page.pages > 1)
        crown = crowning(page.champions, query.board.series or Series.MATCH)
        rows = _controls(actor.user_id, query, page, has_picture=preferences.style is Style.IMAGE)
        return await result_card(page.view, f"{' · '.join(said)}\n{crown}".strip(), rows, preferences)


def _controls(asker: int, query: Query, page: Page, *, has_picture: bool) -> Rows:
    first = query._replace(page=1)

    def leading_to(target: Query, label: str, *, disabled: bool = False) -> ui.Button[ui.LayoutView]:
        is_shown = target == first and label not in ("Previous", "Next", "Text")
        style = ButtonStyle.primary if is_shown else ButtonStyle.secondary
        return button(label, control_id("table", asker, *target, label.lower()), style, disabled=disabled)

    options = [
        discord.SelectOption(label=name, value=board, default=board is query.board) for board, name in _BOARDS.items()
    ]
    rows: Rows = [[ui.Select(custom_id=control_id("table", asker, *first, "board"), options=options)]]
    if query.board.series:
        periods = [leading_to(first._replace(period=period), period.capitalize()) for period in Period]
        rows += [periods[:3], periods[3:]]
    if query.board.has_levels:
        rows.append([leading_to(first._replace(level=level), level.title()) for level in Level])
    paging = [
        leading_to(query._replace(page=number), label, disabled=not 1 <= number <= page.pages)
        for label, number in (("Previous", page.number - 1), ("Next", page.number + 1))
        if page.pages > 1
    ]
    return [*rows, paging + [leading_to(query._replace(page=page.number), "Text")] * has_picture]
