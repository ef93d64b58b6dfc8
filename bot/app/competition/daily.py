"""Attempts at the daily: one for each player and date, counted in each server where they open it."""

from dataclasses import replace
from datetime import tzinfo
from typing import NamedTuple

from bot.app.competition.daily_sheets import DailySheet, DailySheets
from bot.app.competition.day_cards import card_key, queue_cards
from bot.app.games.access import require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.errors import NotYet, Refusal
from bot.records import Actor, GameRecord, Kind
from bot.storage import announcements, dailies, entries, erasures, focus, games, streaks
from bot.storage.contests import Contest
from bot.storage.dailies import Attempt
from bot.storage.database import Connection
from translation import later

_RECENT_ATTEMPTS = 4  # more than there are live dates


class Opened(NamedTuple):
    record: GameRecord
    sheet: DailySheet
    is_too_late: bool = False  # for this server's table, which a change of time zone has made final
    is_left_over: bool = False  # no date was named, and an unfinished attempt was resumed in place of today's
    unfinished: Day | None = None  # an earlier attempt that the player could still finish


class Dailies:
    def __init__(self, store: GameStore, sheets: DailySheets, servers: Servers) -> None:
        self._store = store
        self._database = store.database
        self._clock = store.clock
        self._sheets = sheets
        self._servers = servers

    async def open(self, actor: Actor, game: GameType, date: str | None = None) -> Opened:
        """Starts or resumes a daily, and makes it the game that the player's commands act on."""
        zone = await self._servers.zone_of(actor)
        today = days.day_at(self._clock(), zone)
        unfinished = await self._unfinished(actor, game)
        if date is not None:
            day = days.read_day(date, today)
        elif unfinished and actor.guild_id is None:
            day = unfinished.day
        else:
            day = today
        opened = await until_settled(lambda: self._open(actor, zone, game, day, today))
        if day != today and opened.record.ranked and date is None:
            return opened._replace(is_left_over=True)
        if unfinished and unfinished.day < day and not opened.record.game.turn:
            return opened._replace(unfinished=unfinished.day)
        return opened

    def ended_days(self, count: int) -> range:
        """Returns the latest dates that have ended everywhere, the newest first."""
        newest = days.live_days(self._clock()).start - 1
        return range(newest, max(newest - count, days.FIRST_DAY - 1), -1)

    async def revealed(self, actor: Actor, game: GameType, day: Day) -> DailySheet:
        """Returns a sheet with its best line, once nobody can be playing it for a place."""
        if day < days.FIRST_DAY:
            raise Refusal(later("The first daily was on {date}.", date=days.iso(days.FIRST_DAY)))
        if day > await self.last_revealed(actor, game):
            if actor.is_local:
                raise Refusal(later("Finish that daily first."))
            still = later(
                "It is still {date} somewhere in the world, so that daily stays closed.", date=days.spelt(day)
            )
            raise NotYet(still, days.end_everywhere(day))
        return await self._sheets.get(game, day, actor.user_id)

    async def newest_revealed(self, actor: Actor, game: GameType, up_to: Day) -> DailySheet:
        """Returns that day's sheet with its best line or, while that is closed, the newest that is open."""
        return await self.revealed(actor, game, min(up_to, await self.last_revealed(actor, game)))

    async def last_revealed(self, actor: Actor, game: GameType) -> Day:
        """Returns the latest date that is open for practice. Someone who plays alone has nobody to wait for."""
        if not actor.is_local:
            return days.live_days(self._clock()).start - 1
        today = await self._servers.today_of(actor)
        async with self._database.read() as connection:
            attempt = await dailies.attempt_on(connection, actor.user_id, game, today)
        return today if attempt and attempt.ended else today - 1

    async def practise(self, actor: Actor, game: GameType, day: Day) -> Opened:
        """Starts or resumes an unranked game on a past daily's sheet."""
        sheet = await self.revealed(actor, game, day)
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            record = await games.open_practice(connection, actor.user_id, sheet.setup.variant, sheet.day)
            if record is None:
                await require_room(connection, actor.user_id, self._clock())
                record = self._draft(actor, sheet, ranked=False)
                await transaction.add(record)
            await focus.touch(connection, actor, record.id)
        return Opened(record, sheet)

    async def _unfinished(self, actor: Actor, game: GameType) -> Attempt | None:
        """Returns the newest unfinished attempt that is either the player's latest, or of a date that is live."""
        async with self._database.read() as connection:
            recent = await dailies.latest_attempts(connection, actor.user_id, game, _RECENT_ATTEMPTS)
        for attempt in recent:
            if not attempt.ended and (attempt is recent[0] or self._clock() < days.end_everywhere(attempt.day)):
                return attempt
        return None

    async def _open(self, actor: Actor, zone: tzinfo | None, game: GameType, day: Day, today: Day) -> Opened:
        """Opens the player's attempt at a date, or practice if it is too late for one."""
        async with self._database.read() as connection:
            attempt = await dailies.attempt_on(connection, actor.user_id, game, day)
        is_over = actor.is_local or day < days.live_days(self._clock()).start
        if day != today and (attempt is None or (attempt.ended and is_over)):
            if day > today:
                not_begun = later("The daily of {date} has not begun.", date=days.spelt(day))
                raise NotYet(not_begun, days.end_of(day - 1, zone))
            return await self.practise(actor, game, day)
        sheet = await self._sheets.get(game, day, actor.user_id)
        attempt = attempt or await self._begin(actor, sheet)
        closes_at = days.end_of(day, zone) if day == today else None
        return await self._store.change(
            attempt.game_id, lambda record: self._resume(actor, record, sheet, attempt, closes_at)
        )

    async def _begin(self, actor: Actor, sheet: DailySheet) -> Attempt:
        record = replace(self._draft(actor, sheet, ranked=True), sealed_until=days.end_everywhere(sheet.day))
        attempt = Attempt(actor.user_id, sheet.game, sheet.day, record.id)
        async with self._store.transaction(actor) as transaction:
            if await erasures.has_kept_attempt(transaction.connection, attempt):
                raise Refusal(
                    later("You had your try at this daily before you erased your data. You can play the next one.")
                )
            await transaction.add(record)
            await dailies.add_attempt(transaction.connection, attempt)
        return attempt

    async def _resume(
        self, actor: Actor, record: GameRecord, sheet: DailySheet, attempt: Attempt, closes_at: float | None
    ) -> Opened:
        """Makes an attempt the player's current game. With `closes_at`, also counts it in their server until then."""
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            # Saved though unchanged: a move made meanwhile in another process then makes this start again.
            record = await transaction.save(record, record)
            if not record.ended:
                await focus.touch(connection, actor, record.id)
            if actor.guild_id is None or closes_at is None:
                return Opened(record, sheet)
            is_counted = await self._enter(connection, actor, record, attempt, closes_at)
            return Opened(record, sheet, is_too_late=not is_counted)

    async def _enter(
        self, connection: Connection, actor: Actor, record: GameRecord, attempt: Attempt, closes_at: float
    ) -> bool:
        """Counts an attempt in the actor's server. Returns False if that server's table is already final."""
        guild_id, now = actor.guild_id, self._clock()
        assert guild_id is not None
        contest = Contest(guild_id, attempt.game_type, attempt.day)
        if await entries.has_entered(connection, contest, actor.user_id):
            return True
        if await entries.has_closed(connection, contest, now):
            return False
        await entries.enter(connection, guild_id, actor.channel_id, attempt, Result.of(record), closes_at)
        if record.ended:
            await streaks.refresh(connection, actor.user_id, guild_id)
            await queue_cards(connection, record.id, now, only_in=guild_id)
        else:  # a card that is up shows who is playing, but only a result puts one up
            await announcements.requeue(connection, card_key(guild_id, attempt.game_type, attempt.day), now)
        return True

    def _draft(self, actor: Actor, sheet: DailySheet, *, ranked: bool) -> GameRecord:
        """Returns a new game on the sheet. It belongs to no one server, and so outlives any."""
        return replace(self._store.draft(actor, Kind.DAILY, sheet.setup, ranked=ranked), guild_id=None, day=sheet.day)
