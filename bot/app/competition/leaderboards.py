"""One page of any of a server's leaderboards, and yesterday's podium, ready to draw."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.app.competition.daily_sheets import DailySheets, title_of
from bot.app.competition.rankings import Period, Rankings
from bot.app.players import Players
from bot.app.servers import Servers
from bot.app.views import result_tables, result_words
from bot.app.views.result_tables import Layout
from bot.contest import days
from bot.contest.bests import Category
from bot.contest.days import Day
from bot.contest.results import Placed, Result, Series
from bot.contest.standings import BEST_DAYS
from bot.game.rules import Level, Variant
from bot.game.variants import variant_name
from renderers.tables import Finisher, PodiumView, TableRow, TableView
from renderers.view import Caption, Stat, Tone

PAGE_ROWS = 10
_PODIUM = 3


class Board(StrEnum):
    DAILY = "daily"
    DOODLE = "doodle"
    STREAKS = "streaks"
    MATCH = "match"
    CLASSIC = "classic"
    MODERN = "modern"
    RANDOM = "random"
    SHARED = "shared"

    @property
    def series(self) -> Series | None:
        return {Board.DAILY: Series.MATCH, Board.DOODLE: Series.DOODLE}.get(self)

    @property
    def has_levels(self) -> bool:
        return self in (Board.CLASSIC, Board.MODERN, Board.RANDOM)


class Query(NamedTuple):
    board: Board = Board.DAILY
    period: Period = Period.TODAY  # of a daily
    level: Level = Level.BEGINNER
    page: int = 1


class Page(NamedTuple):
    view: TableView
    number: int
    pages: int
    champions: Sequence[str] = ()  # of last week, under a weekly table


class _Whole(NamedTuple):
    heading: TableView  # all but its columns and rows
    table: Sequence[Placed[Any]]
    layout: Layout[Any]


class Leaderboards:
    def __init__(self, rankings: Rankings, sheets: DailySheets, servers: Servers, players: Players) -> None:
        self._rankings, self._sheets, self._servers, self._players = rankings, sheets, servers, players

    async def page(self, guild_id: int, asker: int, query: Query) -> Page:
        page = await self._page(await self._whole(guild_id, query), guild_id, asker, query.page, PAGE_ROWS)
        if (series := query.board.series) and query.period in (Period.WEEK, Period.LAST_WEEK):
            return page._replace(champions=await self.champions(guild_id, series))
        return page

    async def daily_card(self, guild_id: int, asker: int, series: Series, day: Day) -> TableView:
        return (await self._page(await self._day(guild_id, series, day), guild_id, asker, 1, PAGE_ROWS // 2)).view

    async def podium(self, guild_id: int, series: Series, day: Day) -> PodiumView:
        heading, table, _ = await self._day(guild_id, series, day)
        top = [placed for placed in table[:_PODIUM] if placed.value.cleared]
        profiles = await self._players.profiles(guild_id, [placed.user_id for placed in top])
        finishers = tuple(
            Finisher(*result_tables.names_of(user_id, profiles), *result_words.in_brief(series, result))
            for _, user_id, result in top
        )
        view = PodiumView(heading.title, heading.subtitle, heading.stats, finishers, heading.footer_left)
        return replace(view, footer_right=heading.footer_right, empty=view.empty if table else "Nobody played.")

    async def winners(self, guild_id: int, series: Series, day: Day) -> tuple[list[str], Result] | None:
        """The names of all who share first place, and their result. None if nobody cleared it."""
        table = await self._rankings.day(guild_id, series, day)
        if not (first := [placed.user_id for placed in table if placed.place == 1 and placed.value.cleared]):
            return None
        profiles = await self._players.profiles(guild_id, first)
        return [result_tables.names_of(user_id, profiles)[0] for user_id in first], table[0].value

    async def champions(self, guild_id: int, series: Series) -> list[str]:
        """The names of whoever came first last week."""
        table = await self._rankings.week(guild_id, series, await self._servers.today(guild_id) - 7)
        first = [placed.user_id for placed in table if placed.place == 1]
        profiles = await self._players.profiles(guild_id, first)
        return [profiles[user_id].name for user_id in first if user_id in profiles]

    async def _page(self, whole: _Whole, guild_id: int, asker: int, number: int, size: int) -> Page:
        heading, table, layout = whole
        pages = max(1, -(-len(table) // size))
        number = min(max(number, 1), pages)
        shown = result_tables.on_page(table, number, size, asker)
        profiles = await self._players.profiles(guild_id, {asker, *(table[index].user_id for index in shown)})
        rows = result_tables.rows_of(table, shown, layout, profiles, asker)
        if rows and not any(row.you for row in rows) and (you := profiles.get(asker)):
            rows += (TableRow(None, you.name, you.username, ("",) * len(layout.columns), you=True, apart=True),)
        return Page(replace(heading, columns=layout.columns, rows=rows), number, pages)

    async def _whole(self, guild_id: int, query: Query) -> _Whole:
        board, rankings, today = query.board, self._rankings, await self._servers.today(guild_id)
        if board.series and query.period in (Period.TODAY, Period.YESTERDAY):
            return await self._day(guild_id, board.series, today - (query.period is Period.YESTERDAY))
        if board.series:
            return await self._standings(guild_id, board.series, query.period, today)
        if board is Board.STREAKS:
            heading = _heading("Streaks", "Days with a cleared daily", "/daily", "One missed day a week is forgiven")
            return _Whole(heading, await rankings.streaks(guild_id, today), result_tables.STREAKS)
        if board is Board.SHARED:
            heading = _heading("Shared games", "Points won for the channel", "/newgame scope:channel")
            return _Whole(heading, await rankings.contributions(guild_id), result_tables.CONTRIBUTIONS)
        category = Category(Variant(board), query.level if board.has_levels else None)
        subtitle = "Doodle Digits · lowest winning score" if board.has_levels else "Best score in one game"
        heading = _heading(variant_name(*category), subtitle, "/newgame", "Unaided games rank first")
        layout = result_tables.LOW_SCORES if board.has_levels else result_tables.HIGH_SCORES
        return _Whole(heading, await rankings.best_games(guild_id, category), layout)

    async def _day(self, guild_id: int, series: Series, day: Day) -> _Whole:
        table, sheet = await self._rankings.day(guild_id, series, day), await self._sheets.stored(series, day)
        par = f"Par: {result_words.effort(series, sheet.par)}" if sheet else ""
        heading = _heading(
            title_of(series, day), f"{result_words.GAMES[series]} · {days.spelt(day)}", _command(series), par
        )
        cleared = sum(placed.value.cleared for placed in table)
        stats = Stat("Played", str(len(table))), Stat("Cleared", str(cleared))
        return _Whole(replace(heading, stats=stats), table, result_tables.RESULTS[series])

    async def _standings(self, guild_id: int, series: Series, period: Period, today: Day) -> _Whole:
        subtitle, footer = f"{result_words.GAMES[series]} dailies", "Today's places may yet change"
        if period is Period.ALL:
            title, table = "All time", await self._rankings.all_time(guild_id, series)
        elif period is Period.MONTH:
            title, table = days.spelt(today).split()[1], await self._rankings.month(guild_id, series, today)
        else:
            day = today - 7 * (period is Period.LAST_WEEK)
            title, table = (
                f"Week of {days.spelt(days.week_of(day)[0])}",
                await self._rankings.week(guild_id, series, day),
            )
            subtitle += f" · best {BEST_DAYS} days"
            if period is Period.LAST_WEEK:
                footer = "Final"
        return _Whole(_heading(title, subtitle, _command(series), footer), table, result_tables.STANDINGS)


def _command(series: Series) -> str:
    return "/daily game:doodle" if series is Series.DOODLE else "/daily"


def _heading(title: str, subtitle: str, command: str, footer: str = "") -> TableView:
    return TableView(title, subtitle, footer_left=Caption(command, note="to play", tone=Tone.HINT), footer_right=footer)
