"""One page of any of a server's leaderboards, ready to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, NamedTuple

from bot.app.answering import answers
from bot.app.competition.daily_sheets import DailySheet, DailySheets
from bot.app.competition.rankings import Rankings
from bot.app.competition.table_list import MAIN_DAILY, Subject, Table, all_tables, daily_key, table_called
from bot.app.games.access import daily_game
from bot.app.intents import NamedIntent, ShowToday
from bot.app.load.pacer import Pacer
from bot.app.panel import Choice, Note, Offer, Panel, Picture
from bot.app.players import Players
from bot.app.present import result_tables, result_words
from bot.app.present.result_tables import TableLayout
from bot.app.present.result_words import title_of
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.bests import Category
from bot.contest.days import Day
from bot.contest.form import FEWEST_DAILIES, FORM_DAILIES
from bot.contest.ranking import TOP, Excerpt, RankWindow
from bot.contest.results import Entrants
from bot.contest.standings import BEST_DAYS
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.registry import level_name, variant_name
from bot.game.rules import Level
from bot.records import Actor
from renderers.tables import TableRow, TableView
from renderers.view import Stat
from translation import Name, Text, _, joined, later, later_in, month_name, ngettext, pgettext

PAGE_ROWS = 10
_LAST_PAGE = 10**6  # keeps any page number within a database's integers


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    LAST_WEEK = "last week"
    MONTH = "month"
    ALL = "all time"


PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("Week"),
    Period.LAST_WEEK: later("Last week"),
    Period.MONTH: later("Month"),
    Period.ALL: later("All time"),
}


TableKey = Annotated[str, lambda text: table_called(text).key]


@dataclass(frozen=True)
class TableQuery(NamedIntent):
    """Shows a page of a leaderboard. It names no server: that is always the asker's own."""

    name = "ranks"
    table: TableKey = MAIN_DAILY
    period: Period = Period.TODAY  # of a daily
    level: Level = Level.BEGINNER  # of a table of best scores
    page: int = 1


class TablePage(NamedTuple):
    view: TableView
    number: int
    pages: int
    place: int | None  # the asker's
    is_playing: bool  # the asker has begun this daily, and has no place yet
    champions: Sequence[str] = ()  # of last week, under a weekly table


class _Contents(NamedTuple):
    """A page of a table, before its players' names are read."""

    heading: TableView  # all but its columns and rows
    excerpt: Excerpt[Any]
    layout: TableLayout[Any]


class Leaderboards:
    def __init__(
        self, rankings: Rankings, sheets: DailySheets, servers: Servers, players: Players, pacer: Pacer
    ) -> None:
        self._rankings = rankings
        self._sheets = sheets
        self._servers = servers
        self._players = players
        self._pacer = pacer

    @answers
    async def today(self, actor: Actor, intent: ShowToday) -> Panel:
        return await self.table(actor, TableQuery(daily_key(daily_game(intent.game))))

    @answers
    async def table(self, actor: Actor, intent: TableQuery) -> Panel:
        if actor.guild_id is None:
            raise Refusal(later("Leaderboards belong to servers that have this bot. `/stats` shows your own record."))
        paced, table = partial(self._pacer.paced, actor.guild_id), table_called(intent.table)
        async with paced():
            page = await self.page(actor.guild_id, actor.user_id, intent)
        view = page.view
        if actor.has_current_names:
            rows = (replace(row, name=actor.name, username=actor.username) if row.you else row for row in view.rows)
            view = replace(view, rows=tuple(rows))
        notes = [Note(_position(page))]
        if page.champions:
            notes.append(Note(joined(" ", ("🏆", result_words.crowning(table.game, [*map(Name, page.champions)])))))
        return Panel(
            later("Leaderboards"),
            Picture(lambda _preferences: view, (await self._players.profile(actor)).preferences, paced),
            notes=tuple(notes),
            choices=_choices(table, replace(intent, page=1)),
            offers=_paging(page, intent),
        )

    async def page(self, guild_id: int, asker: int, query: TableQuery) -> TablePage:
        """Returns a page, or the last one if the table has since grown shorter. Raises ValueError for no such table."""
        table = table_called(query.table)
        number = min(max(query.page, 1), _LAST_PAGE)
        window = RankWindow((number - 1) * PAGE_ROWS, PAGE_ROWS, asker)
        contents = await self._read(guild_id, table, query, window)
        pages = max(1, math.ceil(contents.excerpt.total / PAGE_ROWS))
        if number > pages:
            return await self.page(guild_id, asker, replace(query, page=pages))

        champions = []
        if table.has_periods and query.period in (Period.WEEK, Period.LAST_WEEK):
            champions = await self._champions(guild_id, table.game)
        own = contents.excerpt.own
        place = own.place if own else None
        view = await self._view(guild_id, contents, window)
        return TablePage(view, number, pages, place, is_playing=own is not None and place is None, champions=champions)

    async def day_table(self, guild_id: int, sheet: DailySheet, entrants: Entrants) -> TableView:
        """Returns a day's table from the entrants that the caller has read."""
        return await self._view(guild_id, _day_contents(sheet.game, sheet.day, entrants, sheet), TOP)

    async def _champions(self, guild_id: int, game: GameType) -> list[str]:
        """Returns the names of all who came first last week."""
        last_week = await self._servers.today(guild_id) - 7
        first = await self._rankings.champions(guild_id, game, last_week)
        profiles = await self._players.profiles(guild_id, first)
        return [profiles[user_id].name for user_id in first if user_id in profiles]

    async def _view(self, guild_id: int, contents: _Contents, window: RankWindow) -> TableView:
        """Adds the rows, and the asker's own above or below them if it is on another page."""
        heading, excerpt, layout = contents
        page, own = excerpt.rows, excerpt.own
        user_ids = {placed.user_id for placed in page}
        profiles = await self._players.profiles(guild_id, user_ids | {window.asker} if window.asker else user_ids)
        is_above = own is not None and own.place is not None and own.place <= window.offset
        if is_above and own and page and own.place == page[0].place:  # equals come in the order of their ids
            is_above = own.user_id < page[0].user_id
        rows = result_tables.rows_of(page, own, layout, profiles, own_is_above=is_above)
        if rows and own is None and window.asker in profiles:
            blank = ("",) * len(layout.columns)
            names = result_tables.names_of(window.asker, profiles)
            rows.append(TableRow(None, *names, blank, you=True, apart=True, user_id=window.asker))
        return replace(heading, columns=layout.columns, rows=tuple(rows))

    async def _read(self, guild_id: int, table: Table, query: TableQuery, window: RankWindow) -> _Contents:
        today = await self._servers.today(guild_id)
        match table.subject:
            case Subject.DAILY if query.period is Period.TODAY:
                return await self._day(guild_id, table.game, today, window)
            case Subject.DAILY if query.period is Period.YESTERDAY:
                return await self._day(guild_id, table.game, today - 1, window)
            case Subject.DAILY:
                return await self._standings(guild_id, table.game, query.period, today, window)
            case Subject.FORM:
                forms = await self._rankings.form(guild_id, today, window)
                return _Contents(_form_heading(), forms, result_tables.forms())
            case Subject.STREAKS:
                heading = _heading(table.name, _("Days with a cleared daily"), _("You may miss one day a week"))
                streaks = await self._rankings.streaks(guild_id, today, window)
                return _Contents(heading, streaks, result_tables.streaks())
            case Subject.SHARED:
                heading = _heading(table.name, _("Points won for the channel"), _("Points for clearing are shared"))
                points = await self._rankings.contributions(guild_id, window)
                return _Contents(heading, points, result_tables.contributions())
            case Subject.BEST_SCORE:
                return await self._best_scores(guild_id, table, query.level, window)

    async def _day(self, guild_id: int, game: GameType, day: Day, window: RankWindow) -> _Contents:
        entrants = await self._rankings.entrants(guild_id, game, day, window)
        sheet = await self._sheets.stored(game, day)
        return _day_contents(game, day, entrants, sheet)

    async def _standings(
        self, guild_id: int, game: GameType, period: Period, today: Day, window: RankWindow
    ) -> _Contents:
        subtitle = _("{game} dailies", game=game.name)
        footer = _("Equal stars: closest to the best possible wins")
        if period is Period.ALL:
            title = _("All time")
            excerpt = await self._rankings.all_time(guild_id, game, window)
        elif period is Period.MONTH:
            title = month_name(date.fromordinal(today))
            excerpt = await self._rankings.month(guild_id, game, today, window)
        else:
            day = today - 7 if period is Period.LAST_WEEK else today
            title = _("Week of {date}", date=days.spelt(days.week_of(day).start))
            # Translators: only a player's best days count towards this table.
            subtitle += " · " + ngettext("best {count} day", "best {count} days", BEST_DAYS)
            excerpt = await self._rankings.week(guild_id, game, day, window)
            if await self._rankings.has_old_champion(guild_id, game, day):
                footer = _("First place was won under the old rules")
        return _Contents(_heading(title, subtitle, footer), excerpt, result_tables.standings())

    async def _best_scores(self, guild_id: int, table: Table, level: Level, window: RankWindow) -> _Contents:
        game = table.game
        category = Category(table.key, level if level in game.levels else next(iter(game.levels), None))
        if game.higher_wins:
            subtitle = _("Best score in one game")
        else:
            subtitle = _("{game} · lowest winning score", game=game.name)
        heading = _heading(str(variant_name(*category)), subtitle, _("Games without help rank first"))
        excerpt = await self._rankings.best_games(guild_id, category, window)
        return _Contents(heading, excerpt, result_tables.best_scores(game))


def _position(page: TablePage) -> Text:
    if page.place:
        own = later("Your rank: {place}", place=page.place)
    elif page.is_playing:
        own = later("You have a place once you finish")
    else:
        own = later("You are not on this table yet")
    return joined(" · ", (own, page.pages > 1 and later("page {page} of {pages}", page=page.number, pages=page.pages)))


def _choices(table: Table, shown: TableQuery) -> tuple[Choice, ...]:
    def option(label: Text, query: TableQuery) -> Offer:
        return Offer(label, query, is_chosen=query == shown)

    tables = (option(each.name, replace(shown, table=each.key)) for each in all_tables())
    # Translators: a menu: which leaderboard to show.
    choices = [Choice(later_in("a leaderboard", "Table"), tuple(tables))]
    if table.has_periods:
        periods = (option(name, replace(shown, period=period)) for period, name in PERIOD_NAMES.items())
        choices.append(Choice(later("Period"), tuple(periods)))
    if table.levels:
        levels = (option(level_name(level), replace(shown, level=level)) for level in table.levels)
        choices.append(Choice(later("Level"), tuple(levels)))
    return tuple(choices)


def _paging(page: TablePage, query: TableQuery) -> tuple[Offer, ...]:
    if page.pages == 1:
        return ()
    return (
        Offer(later("Previous"), replace(query, page=page.number - 1), is_spent=page.number == 1),
        Offer(later("Next"), replace(query, page=page.number + 1), is_spent=page.number == page.pages),
    )


def _heading(title: str, subtitle: str, footer: str) -> TableView:
    return TableView(title, subtitle, footer_right=footer, empty=_("No results yet."))


def _form_heading() -> TableView:
    heading = _heading(
        # Translators: a table's name: how far above the best possible players usually finish.
        _("Usual result"),
        _("Moves above the best possible: fewer is better"),
        # Translators: the average of a player's better results among these.
        ngettext("Better half of the last {count} daily", "Better half of the last {count} dailies", FORM_DAILIES),
    )
    empty = ngettext(
        "Play {count} daily to join this table.", "Play {count} dailies to join this table.", FEWEST_DAILIES
    )
    return replace(heading, empty=empty)


def _day_contents(game: GameType, day: Day, entrants: Entrants, sheet: DailySheet | None) -> _Contents:
    goals = sheet.goals if sheet else None
    is_old = sheet and sheet.old_order
    footer = _("Ranked by the old rules") if is_old else result_tables.best_footer(game, goals)
    heading = _heading(str(title_of(game, day)), f"{game.name} · {days.spelt(day)}", footer)
    # Translators: how many players took part.
    played = Stat(_("Played"), str(entrants.played))
    # Translators: how many players cleared the sheet.
    cleared = Stat(pgettext("how many players", "Cleared"), str(entrants.cleared))
    finishers, playing = entrants.finishers, entrants.playing
    everyone = Excerpt(finishers.rows + playing.rows, entrants.played, finishers.own or playing.own)
    layout = result_tables.results(game, goals, closed=entrants.closed)
    return _Contents(replace(heading, stats=(played, cleared)), everyone, layout)
