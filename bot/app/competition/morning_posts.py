"""A server's one post a day: when it is due, and what it tells of yesterday and the week."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.announcements.outcomes import Done
from bot.app.competition.daily_sheets import DailySheet, DailySheets
from bot.app.competition.day_cards import Named, named
from bot.app.competition.leaderboards import Leaderboards
from bot.app.competition.rankings import Rankings
from bot.app.players import Players
from bot.contest import days
from bot.contest.days import Day
from bot.contest.ranking import RankWindow
from bot.contest.results import Result
from bot.contest.server import Server
from bot.contest.standings import Standing
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games
from bot.records import Clock
from bot.storage import entries, servers
from bot.storage.database import Database
from renderers.tables import TableView

# So that the post fits one phone screen. Its Leaderboard button has the rest.
_DAY_ROWS, _WEEK_ROWS = 5, 3
_MOST_WINNERS = 100
_SHEET_SECONDS = 60  # thousands of posts in a row show the same sheet


class Winners(NamedTuple):
    game: GameType
    players: tuple[Named, ...]  # all who share first place, up to `_MOST_WINNERS`
    result: Result | None = None  # of a day


class WeekRow(NamedTuple):
    place: int
    player: Named
    standing: Standing


@dataclass(frozen=True, slots=True)
class MorningPost:
    game: GameType  # the main daily
    day: Day
    solved_day: Day | None  # the newest whose solution can be shown
    is_first: bool
    was_played: bool  # someone opened a daily yesterday
    field: TableView | None  # of yesterday's main daily, if anyone played it
    other_winners: tuple[Winners, ...]  # of yesterday's other dailies
    most_improved: tuple[Named, ...]
    group_streak: int
    week: tuple[WeekRow, ...]  # of yesterday's week
    days_left: int  # in that week, with today
    champions: tuple[Winners, ...]  # in the first post of a week


class MorningPosts:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        *,
        sheets: DailySheets,
        rankings: Rankings,
        leaderboards: Leaderboards,
        players: Players,
    ) -> None:
        self._database = database
        self._clock = clock
        self._sheets = sheets
        self._rankings = rankings
        self._leaderboards = leaderboards
        self._players = players
        self._recent_sheets: TTLCache[tuple[GameType, Day], DailySheet] = TTLCache(8, _SHEET_SECONDS, clock)

    async def due(self, guild_id: int) -> tuple[Server, Day] | Done:
        """Returns the server and the day whose post is due now, or else when to ask again."""
        async with self._database.read() as connection:
            server = await servers.get(connection, guild_id)  # not the cached one, whose `posted_day` may be old
        if server.channel_id is None:
            return Done()
        now = self._clock()
        today = days.day_at(now, server.zone)
        if server.posted_day is None:
            return server, today
        next_day = server.posted_day + 1
        if server.posted_day >= days.live_days(now).stop:  # it has begun nowhere, so the clock was wrong
            server, next_day = replace(server, posted_day=today - 1), today
        due_at = days.at_hour(max(today, next_day), server.post_hour, server.zone)
        return (server, today) if due_at <= now else Done(next_at=due_at)

    def finished(self, server: Server, day: Day) -> Done:
        """Returns the outcome for a day's post that was sent, or refused for good."""
        next_at = days.at_hour(day + 1, server.post_hour, server.zone)
        return Done(next_at=next_at, save=partial(servers.note_posted, guild_id=server.guild_id, day=day))

    async def of(self, server: Server, day: Day) -> MorningPost:
        guild_id, yesterday = server.guild_id, day - 1
        main, *others = daily_games()
        async with self._database.read() as connection:
            played = await entries.games_played(connection, guild_id, yesterday)
            group_streak = await entries.group_streak(connection, guild_id, yesterday) if played else 0
        table = None
        if main in played and (sheet := await self._sheet(main, yesterday)):
            entrants = await self._rankings.entrants(guild_id, main, yesterday, RankWindow(size=_DAY_ROWS))
            table = await self._leaderboards.day_table(guild_id, sheet, entrants)
        other_winners = [await self._day_winners(guild_id, game, yesterday) for game in others if game in played]
        solved_day = min(yesterday, days.live_days(self._clock()).start - 1)
        return MorningPost(
            game=main,
            day=day,
            solved_day=solved_day if server.posted_day is not None and solved_day >= days.FIRST_DAY else None,
            is_first=server.posted_day is None,
            was_played=bool(played),
            field=table,
            other_winners=tuple(winners for winners in other_winners if winners.players),
            most_improved=await self._most_improved(guild_id, yesterday) if table else (),
            group_streak=group_streak,
            week=await self._week(guild_id, main, yesterday),
            days_left=days.week_of(yesterday).stop - day,
            champions=await self._champions(server, day),
        )

    async def _sheet(self, game: GameType, day: Day) -> DailySheet | None:
        sheet = self._recent_sheets.get((game, day))
        if sheet is None and (sheet := await self._sheets.stored(game, day)):
            self._recent_sheets[game, day] = sheet
        return sheet

    async def _day_winners(self, guild_id: int, game: GameType, day: Day) -> Winners:
        rows = (await self._rankings.entrants(guild_id, game, day, RankWindow(size=_MOST_WINNERS))).finishers.rows
        first = [row for row in rows if row.place == 1 and row.value.cleared]
        players = await named(self._players, guild_id, [row.user_id for row in first])
        return Winners(game, players, first[0].value if first else None)

    async def _most_improved(self, guild_id: int, day: Day) -> tuple[Named, ...]:
        return await named(self._players, guild_id, await self._rankings.most_improved(guild_id, day))

    async def _week(self, guild_id: int, game: GameType, day: Day) -> tuple[WeekRow, ...]:
        rows = (await self._rankings.week(guild_id, game, day, RankWindow(size=_WEEK_ROWS))).rows
        players = await named(self._players, guild_id, [row.user_id for row in rows])
        return tuple(WeekRow(row.place or 0, who, row.value) for row, who in zip(rows, players, strict=True))

    async def _champions(self, server: Server, day: Day) -> tuple[Winners, ...]:
        """Returns last week's champions in a week's first post, which downtime may have put off from Monday."""
        if server.posted_day is None or server.posted_day in days.week_of(day):
            return ()
        champions = []
        for game in daily_games():
            if user_ids := await self._rankings.champions(server.guild_id, game, day - 7):
                champions.append(Winners(game, await named(self._players, server.guild_id, user_ids)))
        return tuple(champions)
