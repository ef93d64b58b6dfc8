"""Who stands where in a server. Every table leaves out excluded players, and reading one changes nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.contest.bests import BestGame, Category
from bot.contest.days import Day
from bot.contest.ranking import TOP, Excerpt, RankWindow
from bot.contest.results import Entrants
from bot.contest.standings import Standing
from bot.contest.streaks import Streak
from bot.game.descriptions.game_type import GameType
from bot.game.history import Credit
from bot.records import Clock
from bot.storage import contests, contributions, forms, scores, standings, streaks
from bot.storage.contests import Contest
from bot.storage.database import Connection, Database
from bot.storage.ranking import Ranking, excerpt

T = TypeVar("T")

_MOST_CHAMPIONS = 100
_READS_AT_ONCE = 2  # fewer than the database has connections, so that a move always finds one


class Rankings:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._readers = asyncio.Semaphore(_READS_AT_ONCE)

    async def entrants(self, guild_id: int, game: GameType, day: Day, window: RankWindow = TOP) -> Entrants:
        async with self._reading() as connection:
            return await contests.entrants(connection, Contest(guild_id, game, day), self._clock(), window)

    async def week(self, guild_id: int, game: GameType, day: Day, window: RankWindow = TOP) -> Excerpt[Standing]:
        """Reads the standings of the week that holds `day`."""
        return await self._read(standings.of_week(guild_id, game, day), window)

    async def month(self, guild_id: int, game: GameType, day: Day, window: RankWindow = TOP) -> Excerpt[Standing]:
        """Reads the standings of the month that holds `day`."""
        return await self._read(standings.of_month(guild_id, game, day), window)

    async def all_time(self, guild_id: int, game: GameType, window: RankWindow = TOP) -> Excerpt[Standing]:
        return await self._read(standings.of_all_time(guild_id, game), window)

    async def champions(self, guild_id: int, game: GameType, day: Day) -> list[int]:
        """Returns the ids of all who share first place in the week that holds `day`."""
        week = await self.week(guild_id, game, day, RankWindow(size=_MOST_CHAMPIONS))
        return [placed.user_id for placed in week.rows if placed.place == 1]

    async def has_old_champion(self, guild_id: int, game: GameType, day: Day) -> bool:
        """Says whether the week that holds `day` is led by someone who won it before there were stars."""
        async with self._reading() as connection:
            return await standings.has_old_champion(connection, guild_id, game, day)

    async def form(self, guild_id: int, today: Day, window: RankWindow = TOP) -> Excerpt[float]:
        return await self._read(forms.ranking(guild_id, today), window)

    async def most_improved(self, guild_id: int, day: Day) -> list[int]:
        """Returns the ids of all who beat their form by most on a day."""
        async with self._reading() as connection:
            return await forms.most_improved(connection, guild_id, day)

    async def streaks(self, guild_id: int, today: Day, window: RankWindow = TOP) -> Excerpt[Streak]:
        return await self._read(streaks.ranking(guild_id, today), window)

    async def best_games(self, guild_id: int, category: Category, window: RankWindow = TOP) -> Excerpt[BestGame]:
        return await self._read(scores.ranking(guild_id, category), window)

    async def contributions(self, guild_id: int, window: RankWindow = TOP) -> Excerpt[Credit]:
        return await self._read(contributions.ranking(guild_id), window)

    async def _read(self, ranking: Ranking[T], window: RankWindow) -> Excerpt[T]:
        async with self._reading() as connection:
            return await excerpt(connection, ranking, window)

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[Connection]:
        async with self._readers, self._database.read() as connection:
            yield connection
