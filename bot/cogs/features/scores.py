"""`/leaderboard` and `/stats`."""

from dataclasses import replace
from functools import partial
from typing import Self

import discord
from discord import ButtonStyle, Interaction, app_commands, ui
from discord.ext.commands import Cog

from bot.app.competition.leaderboards import PERIOD_NAMES, Leaderboards, Period, TablePage, TableQuery
from bot.app.competition.stats import Stats
from bot.app.competition.table_list import MAIN_DAILY, Subject, Table, all_tables, daily_key, table_called
from bot.app.players import Players
from bot.app.present.result_words import crowning
from bot.app.servers import Servers
from bot.cogs.board.choices import LEVEL_CHOICES, GameKey, offer_choices
from bot.cogs.messaging.cards import Button, Card, Rows, button, plain
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.command_words import choice
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.result_cards import fit_for, result_card
from bot.cogs.messaging.routing import control, control_id
from bot.game.errors import Refusal
from bot.game.registry import game_type, level_name
from bot.game.rules import Level
from bot.records import Actor, Style
from renderers.tables import TableView
from renderers.view import Caption, Tone
from translation import _, later, pgettext, privately, publicly

_PERIODS_IN_A_ROW = 3
# The last part of a control's id. It also keeps the ids in one message apart.
_MENU, _AS_TEXT, _PREVIOUS, _NEXT = "board", "text", "previous", "next"


class TableKey(str):
    """A control's argument that names a leaderboard."""

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(table_called(text).key)


class ScoreCommands(Cog):
    def __init__(self, leaderboards: Leaderboards, stats: Stats, servers: Servers, players: Players) -> None:
        self._leaderboards = leaderboards
        self._stats = stats
        self._servers = servers
        self._players = players
        offer_choices(
            self.leaderboard, board=[choice(partial(_table_name, table.key), table.key) for table in all_tables()]
        )

    @app_commands.command(description="This server's rankings")
    @app_commands.describe(
        board="The daily unless you say otherwise", period="For a daily", level="For Doodle Digits' lowest scores"
    )
    @app_commands.choices(
        period=[choice(partial(str, name), period.value) for period, name in PERIOD_NAMES.items()],
        level=LEVEL_CHOICES,
    )
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = "today", level: str | None = None
    ) -> None:
        if board is None and level:  # a level alone asks for the first table that has it
            board = next(table.key for table in all_tables() if level in table.levels)
        query = TableQuery(board or MAIN_DAILY, Period(period), Level(level or Level.BEGINNER))
        reply = Reply.of(interaction)
        reply.public = reply.actor.guild_id is not None
        with publicly():
            await reply.send(await self._card(reply, query), private=False)

    @control("today")
    async def today(self, reply: Reply, game: GameKey) -> None:
        await reply.send(await self._card(reply, TableQuery(daily_key(game_type(game)))), private=True)

    @control("table")
    async def turn_to(
        self, reply: Reply, asker: int, table: TableKey, period: Period, level: Level, page: int, tag: str
    ) -> None:
        """Turns to another page or table. Another member gets a copy of their own, with their own rank."""
        query = TableQuery(reply.values[0] if tag == _MENU else table, period, level, page)
        if asker == reply.actor.user_id and tag != _AS_TEXT:
            with reply.in_place():
                await reply.update(await self._card(reply, query))
        else:
            await reply.send(await self._card(reply, query, as_text=tag == _AS_TEXT), private=True)

    @app_commands.command(description="Your whole record, or a member's in this server")
    @app_commands.describe(member="Whose record in this server to show to the channel")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        reply = Reply.of(interaction)
        actor, who = reply.actor, member or interaction.user
        if actor.guild_id is None and who.id != actor.user_id:
            raise Refusal(later("Another player's record can be seen only in a server that has this bot."))
        guild_id = actor.guild_id if member else None
        reply.public = guild_id is not None or actor.in_dm
        preferences = fit_for(Channel.of_reply(reply), (await self._players.profile(actor)).preferences)
        today = await self._servers.today(actor.guild_id)
        with publicly() if reply.public else privately():
            async with self._stats.paced(who.id, who.display_name, who.name, guild_id, today) as view:
                card = await result_card(view, "", [], preferences)
            await reply.send(card, private=not reply.public)

    async def _card(self, reply: Reply, query: TableQuery, *, as_text: bool = False) -> Card:
        actor = reply.actor
        if actor.guild_id is None:
            raise Refusal(later("Leaderboards belong to servers that have this bot. `/stats` shows your own record."))
        preferences = fit_for(Channel.of_reply(reply), (await self._players.profile(actor)).preferences)
        table = table_called(query.table)
        async with self._leaderboards.paced_page(actor.guild_id, actor.user_id, query) as page:
            view = _for_discord(page.view, table, actor)
            if as_text:
                return await result_card(view, "", [], replace(preferences, style=Style.TEXT))
            text = _position(page)
            if page.champions:
                text += "\n🏆 " + crowning(table.game, [f"**{plain(name)}**" for name in page.champions])
            shown = query._replace(page=page.number)
            rows = _controls(actor.user_id, table, shown, page.pages)
            if preferences.style is Style.IMAGE:
                as_words = _leading_to(actor.user_id, shown, _AS_TEXT)
                rows[-1] = [*rows[-1], button(pgettext("a table in words", "Text"), as_words)]
            return await result_card(view, text, rows, preferences)


def _table_name(key: str) -> str:
    return table_called(key).name


def _for_discord(view: TableView, table: Table, asker: Actor) -> TableView:
    """Adds the command that gets a player onto the table, and calls the asker what they are called now."""
    if table.subject is Subject.SHARED:
        command = "/newgame scope:channel"
    elif table.subject is Subject.BEST_SCORE:
        command = "/newgame"
    else:
        command = "/daily" if daily_key(table.game) == MAIN_DAILY else f"/daily game:{table.game.key}"
    rows = tuple(replace(row, name=asker.name, username=asker.username) if row.you else row for row in view.rows)
    # Translators: follows a command, as in "/daily to play".
    return replace(view, rows=rows, footer_left=Caption(command, note=_("to play"), tone=Tone.HINT))


def _position(page: TablePage) -> str:
    if page.place:
        own = _("Your rank: {place}", place=page.place)
    elif page.is_playing:
        own = _("You have a place once you finish")
    else:
        own = _("You are not on this table yet")
    if page.pages == 1:
        return own
    return own + " · " + _("page {page} of {pages}", page=page.number, pages=page.pages)


def _controls(asker: int, table: Table, query: TableQuery, pages: int) -> Rows:
    """Returns the menu of tables, the table's periods or levels, and a last row for paging, which may be empty."""
    first = query._replace(page=1)

    def tab(target: TableQuery, label: str, tag: str) -> Button:
        style = ButtonStyle.primary if target == first else ButtonStyle.secondary
        return button(label, _leading_to(asker, target, tag), style)

    options = [discord.SelectOption(label=each.name, value=each.key, default=each == table) for each in all_tables()]
    rows: Rows = [[ui.Select(custom_id=_leading_to(asker, first, _MENU), options=options)]]
    if table.has_periods:
        periods = [tab(first._replace(period=period), str(name), period) for period, name in PERIOD_NAMES.items()]
        rows += [periods[:_PERIODS_IN_A_ROW], periods[_PERIODS_IN_A_ROW:]]
    if table.levels:
        rows.append([tab(first._replace(level=level), level_name(level), level) for level in table.levels])
    if pages == 1:
        return [*rows, []]
    back, onward = query._replace(page=query.page - 1), query._replace(page=query.page + 1)
    previous = button(_("Previous"), _leading_to(asker, back, _PREVIOUS), disabled=query.page == 1)
    following = button(_("Next"), _leading_to(asker, onward, _NEXT), disabled=query.page == pages)
    return [*rows, [previous, following]]


def _leading_to(asker: int, query: TableQuery, tag: str) -> str:
    return control_id("table", asker, *query, tag)
