"""The application's parts, built and connected."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from bot.app.analysis.hints import Hints
from bot.app.analysis.pars import Pars
from bot.app.analysis.reviews import Reviews
from bot.app.announcements.greetings import Greetings
from bot.app.announcements.outbox import Outbox
from bot.app.announcements.sender import Sender
from bot.app.bulk import BulkWork
from bot.app.competition.best_lines import BestLines
from bot.app.competition.champions import Champions
from bot.app.competition.daily import Dailies
from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.day_cards import DayCards
from bot.app.competition.duels import Duels
from bot.app.competition.finishes import Finishes
from bot.app.competition.leaderboards import Leaderboards
from bot.app.competition.moderation import Moderation
from bot.app.competition.morning_posts import MorningPosts
from bot.app.competition.rankings import Rankings
from bot.app.competition.reminders import Reminders
from bot.app.competition.results_csv import ResultsCsv
from bot.app.competition.settling import Settler
from bot.app.competition.stats import Stats
from bot.app.erasure import Eraser
from bot.app.events import Events, GameChanged
from bot.app.games.showings import Showings
from bot.app.games.store import GameStore
from bot.app.languages import Languages
from bot.app.load.backlog import Backlog
from bot.app.load.gate import Gate
from bot.app.load.pacer import Pacer
from bot.app.mode import Mode, Modes
from bot.app.modes.daily import DailyMode
from bot.app.modes.duel import DuelMode
from bot.app.modes.practice import Practice, PracticeMode
from bot.app.modes.puzzle import OwnFinishMode, PuzzleMode, Puzzles
from bot.app.modes.race import RaceMode
from bot.app.modes.shared import SharedMode
from bot.app.modes.solo import SoloMode
from bot.app.play.lessons import Learners
from bot.app.play.menu import Menu
from bot.app.play.panels import Panels
from bot.app.play.past_dailies import PastDailies
from bot.app.play.reporter import Reporter
from bot.app.play.starting import Starter
from bot.app.play.turns import Turns
from bot.app.players import Players
from bot.app.present.help_topics import HelpTopics
from bot.app.privacy import Privacy
from bot.app.puzzles.missed_finishes import MissedFinishes
from bot.app.puzzles.stock import PuzzleStock
from bot.app.races.puzzles import RacePuzzles
from bot.app.races.races import Races
from bot.app.schedule import HOUR, MINUTE, Job, Schedule
from bot.app.servers import Servers
from bot.app.web_sessions import WebSessions
from bot.config import data_folder
from bot.metrics import Metrics
from bot.records import Clock
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import meta
from bot.storage.database import Database


class Application:
    def __init__(self, database: Database, pool: SolverPool, clock: Clock, metrics: Metrics) -> None:
        self.database = database
        self.pool = pool
        self.clock = clock
        self.metrics = metrics
        self.gate = Gate(Backlog(database.queue), metrics)
        self.bulk = BulkWork(database)
        self.events = Events()
        self.players = Players(database)
        self.web_sessions = WebSessions(database, self.players, clock)
        self.outbox = Outbox(database, clock)
        self.sender = Sender(self.outbox)
        self.servers = Servers(database, self.bulk, clock, self.outbox)
        self.greetings = Greetings(database, clock, self.outbox)
        self.languages = Languages(self.players, self.servers)
        self.store = GameStore(database, clock, self.events, Modes())
        self.showings = Showings(self.store)

        # Analysis and learning
        self.hints = Hints(self.store, pool, metrics)
        self.pars = Pars(database, pool)
        self.learners = Learners(self.store, self.players)

        # Dailies and duels
        self.sheets = DailySheets(database, pool, self.pars, clock)
        self.dailies = Dailies(self.store, self.sheets, self.servers)
        self.duels = Duels(self.store, pool, self.players, self.outbox)

        # Tables
        self.rankings = Rankings(database, clock)
        self.settler = Settler(database, self.bulk, self.sheets, clock)
        # A crowd that opens tables waits its turn, and leaves most of the process to moves.
        table_pacer = Pacer(rest_per_second_worked=2, longest_rest_seconds=0.25)
        self.leaderboards = Leaderboards(self.rankings, self.sheets, self.servers, self.players, table_pacer)
        self.stats = Stats(database, self.servers, self.players, clock, table_pacer)
        self.moderation = Moderation(database, self.bulk, self.outbox)
        self.results_csv = ResultsCsv(self.bulk, clock)
        self.eraser = Eraser(
            database, self.bulk, clock, gate=self.gate, players=self.players, duels=self.duels, outbox=self.outbox
        )
        self.privacy = Privacy(self.bulk, self.eraser)

        # What servers and players are told of the daily
        self.finishes = Finishes(self.store, self.sheets, self.servers, self.rankings)
        self.day_cards = DayCards(self.rankings, self.sheets, self.servers, self.players)
        self.morning_posts = MorningPosts(
            database,
            clock,
            sheets=self.sheets,
            rankings=self.rankings,
            leaderboards=self.leaderboards,
            players=self.players,
        )
        self.reminders = Reminders(database, clock, self.servers)
        self.champions = Champions(database, clock, self.rankings)

        # Play
        self.reporter = Reporter(self.store, self.players, self.pars)
        guards = (self.sheets.refuse_if_live, self.duels.refuse_if_live)
        puzzle = PuzzleMode(self.store)
        self.puzzle_stock = PuzzleStock(pool)
        self.missed_finishes = MissedFinishes(self.store, pool, guards)
        self.puzzles = Puzzles(self.store, self.puzzle_stock, self.missed_finishes, self.reporter)
        self.starter = Starter(self.store, self.players, self.reporter, (*guards, puzzle.refuse_copy))
        self.reviews = Reviews(self.store, pool, self.pars, self.players, guards)
        turns = Turns(
            store=self.store,
            showings=self.showings,
            players=self.players,
            learners=self.learners,
            hints=self.hints,
            pars=self.pars,
            reporter=self.reporter,
        )
        self.panels = Panels(self.store, self.players, turns, self.starter, self.learners, self.reporter)
        practice = Practice(self.store, self.reviews, self.reporter, self.puzzles)
        for feature in (self.panels, self.starter, self.learners, Menu(self.store), self.puzzles, practice):
            self.panels.named.add(feature)
        best_lines, topics = BestLines(self.dailies, self.reviews, clock), HelpTopics(self.players)
        for reading in (self.leaderboards, self.stats, self.reviews, best_lines, topics, self.reminders):
            self.panels.named.add(reading)
        past_dailies = PastDailies(
            database, clock, dailies=self.dailies, servers=self.servers, players=self.players, reporter=self.reporter
        )
        self.panels.named.add(past_dailies)

        daily = DailyMode(
            database,
            clock,
            sheets=self.sheets,
            dailies=self.dailies,
            finishes=self.finishes,
            reminders=self.reminders,
            players=self.players,
            reporter=self.reporter,
        )
        duel = DuelMode(self.store, self.duels, self.players)
        for mode in (SoloMode(), SharedMode(database, self.players), daily, duel, PracticeMode()):
            self.add_mode(mode)
        self.add_mode(puzzle)
        self.add_mode(OwnFinishMode(pool))
        self.races = Races(self.store, self.events, self.players, self.outbox, RacePuzzles(pool))
        self.add_mode(RaceMode(self.store, self.races, self.puzzles, self.reporter))

        jobs = (
            Job(self.sheets.prepare_ahead, 10 * MINUTE, in_every_process=False),
            Job(self.web_sessions.forget_expired, HOUR),
            Job(self.settler.count_old_stars, MINUTE, in_every_process=False),
            Job(self.settler.follow_new_bests, MINUTE, in_every_process=False),
            Job(self.settler.settle_closed_days, MINUTE, in_every_process=False),
            Job(self.duels.close_due, MINUTE),
            Job(self.races.poll, 4),  # finds the races of other processes, and follows each closely from then on
            Job(self.outbox.drop_expired, HOUR),
            Job(self.outbox.recover_from_wrong_clock, MINUTE, in_every_process=False),
            Job(self.eraser.catch_up, MINUTE),
            Job(self.eraser.forget_attempts, HOUR),
            Job(self.puzzle_stock.prepare, HOUR),
        )
        self.schedule = Schedule(clock, jobs)

    @classmethod
    @asynccontextmanager
    async def open(cls, database_url: str, clock: Clock) -> AsyncIterator[Self]:
        async with Database.open(database_url) as database, SolverPool() as pool:
            application = cls(database, pool, clock, Metrics())
            try:
                await application.greetings.start()
                await application.settler.reopen_unfinished_weeks()
                with application.events.subscribed(GameChanged, application._wake_sender):
                    async with application.eraser.running(data_folder()), application.races.running():
                        yield application
            finally:
                await application.pars.close()
                await application.puzzle_stock.close()
                await application.missed_finishes.close()

    def add_mode(self, mode: Mode) -> None:
        self.store.modes.add(mode)
        self.panels.named.add(mode)

    def _wake_sender(self, change: GameChanged) -> None:
        """Wakes the sender when a contest has been opened or has ended. A move on the way queues no post."""
        record = change.record
        if (record.ended or change.turn is None) and self.store.modes.of(record).is_contest(record):
            self.outbox.wake()

    async def recall(self, key: str) -> str | None:
        async with self.database.read() as connection:
            return await meta.get(connection, key)

    async def remember(self, key: str, value: str) -> None:
        async with self.database.write() as connection:
            await meta.put(connection, key, value)
