"""The application's parts, built and connected."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from bot.app.analysis.hints import Hints
from bot.app.analysis.pars import Pars
from bot.app.analysis.reviews import Reviews
from bot.app.competition.daily import Dailies
from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.duels import Duels
from bot.app.competition.leaderboards import Leaderboards
from bot.app.competition.moderation import Moderation
from bot.app.competition.rankings import Rankings
from bot.app.competition.stats import Stats
from bot.app.games.store import GameStore
from bot.app.learning.learners import Learners
from bot.app.play.starting import Starter
from bot.app.play.turns import Games, Played, Request
from bot.app.players import Players
from bot.app.privacy import Privacy
from bot.app.servers import Servers
from bot.metrics import Metrics
from bot.records import Clock
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import meta
from bot.storage.database import Database


class Application:
    def __init__(self, database: Database, pool: SolverPool, clock: Clock, metrics: Metrics) -> None:
        self.database, self.pool, self.clock, self.metrics = database, pool, clock, metrics
        self.store = GameStore(database, clock)
        self.players = Players(database)
        self.learners = Learners(self.players, clock)
        self.starter = Starter(self.store)
        self.games = Games(self.store)
        self.hints = Hints(self.store, pool, metrics)
        self.pars = Pars(database, pool)
        self.reviews = Reviews(self.store, pool, self.pars)

        self.servers = Servers(database, clock)
        self.sheets = DailySheets(database, pool, self.pars, clock)
        self.dailies = Dailies(self.store, self.sheets, self.servers)
        self.duels = Duels(self.store, pool, self.players)
        self.starter.guards += [self.sheets.refuse_if_live, self.duels.refuse_if_live]
        self.rankings = Rankings(self.store)
        self.leaderboards = Leaderboards(self.rankings, self.sheets, self.servers, self.players)
        self.stats = Stats(database, self.sheets)
        self.moderation = Moderation(database, self.rankings)
        self.privacy = Privacy(database, clock, self.players, self.sheets, self.duels)

    @classmethod
    @asynccontextmanager
    async def open(cls, database_url: str, clock: Clock) -> AsyncIterator[Self]:
        async with Database.open(database_url) as database, SolverPool() as pool:
            application = cls(database, pool, clock, Metrics())
            try:
                yield application
            finally:
                await application.pars.close()

    async def follow_up(self, played: Played, request: Request) -> Played:
        """The solver's part of a turn that `games.play` has committed: its hint, and par for the sheet's end."""
        self.pars.prepare(played)
        return await self.hints.add_to(played, request)

    async def recall(self, key: str) -> str | None:
        async with self.database.read() as connection:
            return await meta.get(connection, key)

    async def remember(self, key: str, value: str) -> None:
        async with self.database.write() as connection:
            await meta.put(connection, key, value)
