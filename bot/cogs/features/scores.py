"""`/leaderboard` and `/stats`."""

from dataclasses import astuple, replace
from functools import partial
from typing import Any

import discord
from discord import Interaction, SelectOption, app_commands, ui
from discord.ext.commands import Cog

from bot.app.competition.leaderboards import PERIOD_NAMES, Period, TableKey, TableQuery
from bot.app.competition.stats import Stats
from bot.app.competition.table_list import MAIN_DAILY, Subject, Table, all_tables, daily_key, table_called
from bot.app.intents import GameKey, Intent, Request, ShowStats
from bot.app.panel import Emphasis, Offer, Panel, Picture
from bot.app.play.panels import Panels
from bot.cogs.board.choices import LEVEL_CHOICES, offer_choices
from bot.cogs.board.panel_card import offer_button, panel_card
from bot.cogs.board.presenter import Presenter
from bot.cogs.messaging.cards import Button, Card, Rows, button
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.command_words import choice
from bot.cogs.messaging.delivery import Deliver
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions, send_restricted
from bot.cogs.messaging.routing import control, control_id
from bot.game.registry import game_type
from bot.game.rules import Level
from bot.records import Style
from renderers.tables import TableView
from renderers.view import Caption, Tone
from translation import _, pgettext, privately, publicly

_TABS_IN_A_ROW = 3
_MENU, _AS_TEXT = "board", "text"  # the last part of a "table" id


class ScoreCommands(Cog):
    def __init__(self, panels: Panels, stats: Stats, presenter: Presenter) -> None:
        self._panels = panels
        self._stats = stats
        self._presenter = presenter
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
            await self._show(reply, query, partial(reply.send, private=False))

    @app_commands.command(description="Your whole record, or a member's in this server")
    @app_commands.describe(member="Whose record in this server to show to the channel")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        reply = Reply.of(interaction)
        actor = reply.actor
        reply.public = actor.in_dm or (member is not None and actor.guild_id is not None)
        with publicly() if reply.public else privately():
            if member:
                panel = await self._stats.of_member(actor, member.id, member.display_name, member.name)
                await self._presenter.show(reply, panel, public=reply.public)
            else:
                await self._presenter.answer(reply, ShowStats(), public=reply.public)

    @control("today")
    async def today(self, reply: Reply, game: GameKey) -> None:
        await self._show(reply, TableQuery(daily_key(game_type(game))), partial(reply.send, private=True))

    @control("table")
    async def turn_to(
        self, reply: Reply, asker: int, table: TableKey, period: Period, level: Level, page: int, tag: str
    ) -> None:
        """Turns to another page or table. Another member gets a copy of their own, with their own rank."""
        query = TableQuery(reply.values[0] if tag == _MENU else table, period, level, page)
        if asker == reply.actor.user_id and tag != _AS_TEXT:
            with reply.in_place():
                await self._show(reply, query, reply.update)
        else:
            await self._show(reply, query, partial(reply.send, private=True), as_text=tag == _AS_TEXT)

    async def _show(self, reply: Reply, query: TableQuery, deliver: Deliver, *, as_text: bool = False) -> None:
        await send_restricted(partial(self._card, reply, query, as_text=as_text), Restrictions(), deliver)

    async def _card(self, reply: Reply, query: TableQuery, restrictions: Restrictions, *, as_text: bool) -> Card:
        """Lays out a table, with the command that gets a player onto it."""
        panel = await self._panels.answer(Request(reply.actor, query))
        picture = panel.view
        assert isinstance(picture, Picture)
        view = picture.describe(picture.preferences)
        assert isinstance(view, TableView)
        # Translators: follows a command, as in "/daily to play".
        invitation = Caption(_command_for(table_called(query.table)), note=_("to play"), tone=Tone.HINT)
        if restrictions.no_names:  # an id holds the place of each mention, which would be escaped
            view = replace(view, rows=tuple(replace(row, name=str(row.user_id)) for row in view.rows))
            panel = replace(panel, notes=panel.notes[:1])  # the others name the champions
        is_text = as_text or restrictions.no_names
        preferences = replace(picture.preferences, style=Style.TEXT) if is_text else picture.preferences
        picture = Picture(lambda _preferences: replace(view, footer_left=invitation), preferences, picture.paced)
        card = await panel_card(replace(panel, view=picture, choices=(), offers=()), Channel.of_reply(reply))
        if restrictions.no_names:
            card = _with_mentions(card, view)
        elif restrictions.no_picture:
            card = card.as_text(str(restrictions.no_picture))
        if as_text:
            return card
        asker = reply.actor.user_id
        last = [offer_button(offer, _leading_to(asker, offer.intent)) for offer in panel.offers]
        for each, offer in zip(last, panel.offers, strict=True):
            each.disabled = offer.is_spent
        if card.picture:
            last.append(button(pgettext("a table in words", "Text"), _leading_to(asker, query, _AS_TEXT)))
        return replace(card, rows=[*_choices(panel, asker, query), last])


def _with_mentions(card: Card, view: TableView) -> Card:
    text = card.text
    for row in view.rows:
        text = text.replace(str(row.user_id), f"<@{row.user_id}>")
    return replace(card, text=text)


def _choices(panel: Panel, asker: int, query: TableQuery) -> Rows:
    """Returns a menu of the tables, and then a table's periods or levels as tabs."""

    def tab(offer: Offer) -> Button:
        emphasis = Emphasis.MAIN if offer.is_chosen else Emphasis.NONE
        return offer_button(replace(offer, emphasis=emphasis), _leading_to(asker, offer.intent))

    tables, *others = panel.choices
    options = [
        SelectOption(label=str(offer.label), value=offer.intent.table, default=offer.is_chosen)
        for offer in tables.options
        if isinstance(offer.intent, TableQuery)
    ]
    menu: ui.Select[Any] = ui.Select(custom_id=_leading_to(asker, replace(query, page=1), _MENU), options=options)
    tabs = [tab(offer) for each in others for offer in each.options]
    return [[menu], tabs[:_TABS_IN_A_ROW], tabs[_TABS_IN_A_ROW:]]


def _leading_to(asker: int, query: Intent, tag: str = "") -> str:
    """Returns an id that also says who asked for the table, since everyone in the channel can press it."""
    assert isinstance(query, TableQuery)
    return control_id("table", asker, *astuple(query), tag)


def _table_name(key: str) -> str:
    return table_called(key).name


def _command_for(table: Table) -> str:
    if table.subject is Subject.SHARED:
        return "/newgame scope:channel"
    if table.subject is Subject.BEST_SCORE:
        return "/newgame"
    return "/daily" if daily_key(table.game) == MAIN_DAILY else f"/daily game:{table.game.key}"
