"""Attempts at the daily: one for each player and date, counted in each server where they open it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.app.competition.daily_sheets import DailySheet, DailySheets, title_of
from bot.app.games.access import require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.servers import Servers
from bot.app.views import result_words
from bot.contest import days
from bot.contest.days import Day
from bot.contest.results import Result, Series
from bot.contest.server import Server
from bot.game.errors import NotYet, Refusal
from bot.records import Actor, Clock, GameRecord, Kind
from bot.storage import dailies, entries, focus, games, pars, streaks
from bot.storage.dailies import Attempt
from bot.storage.database import Connection
from bot.storage.entries import Contest

_RECENT_ATTEMPTS = 4  # more than there are live dates


class Opened(NamedTuple):
    record: GameRecord
    sheet: DailySheet
    notices: tuple[str, ...] = ()


class Dailies:
    def __init__(self, store: GameStore, sheets: DailySheets, servers: Servers) -> None:
        self._store, self._database, self._sheets, self._servers = store, store.database, sheets, servers

    async def open(self, actor: Actor, series: Series, date: str | None = None) -> Opened:
        """Starts or resumes a daily, and makes it the game that the player's commands act on."""
        now, server = self._store.clock(), await self._servers.settings(actor.guild_id)
        today = days.day_at(now, server.zone)
        async with self._database.read() as connection:
            recent = await dailies.latest_attempts(connection, actor.user_id, series, _RECENT_ATTEMPTS)
        unfinished = next((each for each in recent if not each.ended and _is_recent(each, recent[0], now)), None)
        if date is not None:
            day = days.read_day(date, today)
        else:
            day = unfinished.day if unfinished and actor.guild_id is None else today
        opened = await until_settled(lambda: self._open(actor, server, series, day, today))
        if day != today and opened.record.ranked and date is None:
            return opened._replace(notices=(f"You began this on {days.spelt(day)}. Today's: `/daily date:today`",))
        if unfinished and unfinished.day < day and not opened.record.game.turn:
            resume = f"`/daily{' game:doodle' * (series is Series.DOODLE)} date:{days.iso(unfinished.day)}`"
            left = f"-# Your daily of {days.spelt(unfinished.day)} is unfinished, and counts for your streak: {resume}"
            return opened._replace(notices=(*opened.notices, left))
        return opened

    async def sheet_of(self, record: GameRecord) -> DailySheet | None:
        """None unless the game is a ranked attempt."""
        async with self._database.read() as connection:
            attempt = await dailies.attempt_in(connection, record.id)
        return attempt and await self._sheets.stored(attempt.series, attempt.day)

    async def revealed(self, actor: Actor, series: Series, day: Day) -> DailySheet:
        """A sheet with its best line, once nobody can be playing it for a place."""
        self._require_ended(day)
        return await self._sheets.get(series, day, actor.user_id)

    async def claim_announcements(self, record: GameRecord) -> dict[int, int]:
        """Each server that has yet to hear of this result, with the channel to tell. A second call gets none."""
        async with self._database.write() as connection:
            opened_in = await entries.claim_announcements(connection, record.id, self._store.clock())
        return {
            guild_id: (await self._servers.settings(guild_id)).channel_id or channel_id
            for guild_id, channel_id in opened_in.items()
        }

    async def unannounced(self, is_ours: Callable[[int], bool]) -> list[GameRecord]:
        """Finished attempts that a server has yet to hear of, as after a crash just past the last move."""
        async with self._database.read() as connection:
            waiting = await entries.unannounced(connection, self._store.clock())
            game_ids = {game_id for guild_id, game_id in waiting if is_ours(guild_id)}
            return [record for game_id in game_ids if (record := await games.load(connection, game_id))]

    async def _open(self, actor: Actor, server: Server, series: Series, day: Day, today: Day) -> Opened:
        async with self._database.read() as connection:
            attempt = await dailies.attempt_on(connection, actor.user_id, series, day)
        is_over = day < days.live_days(self._store.clock()).start
        if day != today and (attempt is None or (attempt.ended and is_over)):
            if day > today:
                raise NotYet(f"The daily of {days.spelt(day)} has not begun.", days.end_of(day - 1, server.zone))
            return await self._practise(actor, await self.revealed(actor, series, day))
        sheet = await self._sheets.get(series, day, actor.user_id)
        attempt = attempt or await self._begin(actor, sheet)
        closes_at = days.end_of(day, server.zone) if day == today else None
        return await self._store.change(
            attempt.game_id, lambda game: self._resume(actor, game, sheet, attempt, closes_at)
        )

    def _require_ended(self, day: Day) -> None:
        if day < days.FIRST_DAY:
            raise Refusal(f"The first daily was on {days.iso(days.FIRST_DAY)}.")
        if self._store.clock() < days.end_everywhere(day):
            still = f"It is still {days.spelt(day)} somewhere, so that sheet and its best line stay closed."
            raise NotYet(still, days.end_everywhere(day))

    async def _begin(self, actor: Actor, sheet: DailySheet) -> Attempt:
        token = (await self._sheets.secret()).erasure_token(actor.user_id, sheet.series, sheet.day)
        record = replace(self._draft(actor, sheet, ranked=True), sealed_until=days.end_everywhere(sheet.day))
        attempt = Attempt(actor.user_id, sheet.series, sheet.day, record.id)
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            if await dailies.was_erased(connection, token):
                raise Refusal("You had your try at this daily before you erased your data. The next one is yours.")
            await transaction.add(record)
            await dailies.add_attempt(connection, attempt)
        return attempt

    async def _resume(
        self, actor: Actor, record: GameRecord, sheet: DailySheet, attempt: Attempt, closes_at: float | None
    ) -> Opened:
        notices: tuple[str, ...] = ()
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            # Saved even if unchanged: a move made meanwhile in another process then makes this start again.
            record = await transaction.save(record, replace(record, note=_note(sheet, ranked=True)))
            if not record.ended:
                await focus.touch(connection, actor, record.id)
            if actor.guild_id and closes_at and not await self._enter(connection, actor, record, attempt, closes_at):
                notices = ("This server's table for that date is final, so this counts for your own record only.",)
        return Opened(record, sheet, notices)

    async def _enter(
        self, connection: Connection, actor: Actor, record: GameRecord, attempt: Attempt, closes_at: float
    ) -> bool:
        """False if it is too late, which a change of time zone can bring about."""
        assert actor.guild_id is not None
        contest = Contest(actor.guild_id, attempt.series, attempt.day)
        if await entries.has_entered(connection, contest, actor.user_id):
            return True
        if await entries.has_closed(connection, contest, self._store.clock()):
            return False
        await entries.enter(connection, actor.guild_id, actor.channel_id, attempt, Result.of(record), closes_at)
        if record.ended:
            await streaks.refresh(connection, actor.user_id, actor.guild_id)
        return True

    async def _practise(self, actor: Actor, sheet: DailySheet) -> Opened:
        fresh = self._draft(actor, sheet, ranked=False)
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            if not (record := await games.open_with_title(connection, actor.user_id, fresh.title)):
                await require_room(connection, actor.user_id, self._store.clock())
                await transaction.add(record := fresh)
            await focus.touch(connection, actor, record.id)
        return Opened(record, sheet)

    def _draft(self, actor: Actor, sheet: DailySheet, *, ranked: bool) -> GameRecord:
        """It belongs to no one server, and so outlives any."""
        record = self._store.draft(actor, Kind.DAILY, sheet.setup, ranked=ranked)
        title = title_of(sheet.series, sheet.day)
        return replace(record, guild_id=None, title=title, note=_note(sheet, ranked=ranked))


async def follow_attempt(clock: Clock, connection: Connection, before: GameRecord, after: GameRecord) -> None:
    """Keeps an attempt's result, in each server that counts it, in step with its game."""
    if after.kind is not Kind.DAILY or not after.ranked or (result := Result.of(after)) == Result.of(before):
        return
    await entries.follow(connection, after.id, result, clock())
    if after.ended and (attempt := await dailies.attempt_in(connection, after.id)):
        par = await pars.get(connection, after.game.setup, 1)
        await dailies.end_attempt(connection, after.id, result, at_par=bool(par and result.makes(par, attempt.series)))
        for guild_id in await entries.servers_of(connection, after.id) if result.cleared else ():
            await streaks.refresh(connection, after.owner_id, guild_id)


def _is_recent(attempt: Attempt, latest: Attempt, now: float) -> bool:
    return attempt is latest or now < days.end_everywhere(attempt.day)


def _note(sheet: DailySheet, *, ranked: bool) -> str:
    if ranked:
        return result_words.contest_note(sheet.series, sheet.setup, sheet.par)
    return (
        f"{result_words.par_line(sheet.setup, sheet.par)} The daily of {days.spelt(sheet.day)}, for practice: unranked."
    )
