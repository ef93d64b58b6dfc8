"""One daily in one server: which of its entries count, and the order that they come in."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, FromClause, and_, cast, func, select, true, tuple_

from bot.contest.days import Day
from bot.contest.ranking import Excerpt, RankWindow
from bot.contest.results import FIRST_UNCLEARED_KEY, Entrants, Result
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, game_type
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, excerpt, is_not_excluded
from bot.storage.schema import entries

RESULT_COLUMNS = tuple(entries.c[Result._fields])
IS_CLEAR = entries.c.sort_key < FIRST_UNCLEARED_KEY  # as `cleared`, but the index can answer it


def entry_counts(table: FromClause, guild_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    """Matches the rows of `entries`, or of an alias, that are not removed and whose player is not excluded."""
    return and_(~table.c.removed, is_not_excluded(table.c.user_id, guild_id))


class Contest(NamedTuple):
    """One daily in one server."""

    guild_id: int
    game: GameType
    day: Day

    def rows(self) -> ColumnElement[bool]:
        """Matches all of its entries."""
        return and_(entries.c.guild_id == self.guild_id, entries.c.series == self.game.key, entries.c.day == self.day)

    def counts(self) -> ColumnElement[bool]:
        """Matches the entries that count. With the server given, its exclusions are read once and not for each row."""
        return entry_counts(entries, self.guild_id)


class Entry(NamedTuple):
    """One player's row in a contest."""

    user_id: int
    game_id: int
    sort_key: str
    counts: bool
    settled: bool  # `stored_place` is final
    stored_place: int | None
    result: Result
    place: int | None  # as the day stands now; only a clear that counts has one


class EntryReader:
    """Reads a contest's entries a batch at a time, best first, and works out their places on the way."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.next_user_id: int | None = None  # whose entry starts the next batch; None after the last
        self._last: Entry | None = None
        self._clears = 0
        self._last_clear: Entry | None = None

    async def next_batch(self, connection: Connection, size: int) -> list[Entry]:
        order = entries.c.sort_key, entries.c.user_id
        flags = self.contest.counts().label("counts"), entries.c.settled
        stored = entries.c.user_id, entries.c.game_id, entries.c.sort_key, *flags, entries.c.place
        query = select(*stored, *RESULT_COLUMNS).where(self.contest.rows())
        if self._last:
            query = query.where(tuple_(*order) > (self._last.sort_key, self._last.user_id))
        rows = (await connection.execute(query.order_by(*order).limit(size + 1))).all()
        self.next_user_id = rows[size].user_id if len(rows) > size else None
        split = len(stored)
        return [self._with_place(Entry._make((*row[:split], Result(*row[split:]), None))) for row in rows[:size]]

    def _with_place(self, entry: Entry) -> Entry:
        if entry.counts and entry.result.cleared:
            self._clears += 1
            above = self._last_clear
            place = above.place if above and above.sort_key == entry.sort_key else self._clears
            entry = self._last_clear = entry._replace(place=place)
        self._last = entry
        return entry


async def entrants(connection: Connection, contest: Contest, now: float, window: RankWindow) -> Entrants:
    """Reads a day's table. The window runs through the finishers, and on into those who are still playing."""
    counted = and_(contest.rows(), contest.counts())
    closing = select(entries.c.closes_at).where(contest.rows()).limit(1).scalar_subquery()
    clears = select(func.count()).where(counted, IS_CLEAR).scalar_subquery()
    closes_at, cleared = (await connection.execute(select(closing, clears))).one()
    closed = closes_at is not None and closes_at <= now

    has_place = true() if closed else entries.c.finished_at.is_not(None)
    finishers = await excerpt(connection, _ranking(and_(counted, has_place)), window)
    playing: Excerpt[Result] = Excerpt([], 0)
    if not closed:
        rest = RankWindow(max(0, window.offset - finishers.total), window.size - len(finishers.rows), window.asker)
        found = await excerpt(connection, _ranking(and_(counted, ~IS_CLEAR, ~has_place)), rest)
        unplaced = [row._replace(place=None) for row in found.rows]
        playing = Excerpt(unplaced, found.total, found.own and found.own._replace(place=None))
    return Entrants(finishers, playing, cleared, closed)


async def unsettled(connection: Connection, closed_by: float | None) -> list[Contest]:
    """Returns the contests whose places are not yet stored: all of them, or those that have closed by a time."""
    waiting = select(entries.c.guild_id, entries.c.series, entries.c.day).distinct().where(~entries.c.settled)
    if closed_by is not None:
        waiting = waiting.where(entries.c.closes_at <= closed_by)
    return [Contest(guild_id, game_type(key), day) for guild_id, key, day in await connection.execute(waiting)]


async def servers_by_day(connection: Connection) -> dict[tuple[GameType, Day], list[int]]:
    """Returns the ids of the servers in which each daily was played."""
    found = defaultdict(list)
    for guild_id, key, day in await connection.execute(select(*entries.c["guild_id", "series", "day"]).distinct()):
        found[game_type(key), day].append(guild_id)
    return found


async def latest_before(connection: Connection, guild_id: int, day: Day) -> list[Contest]:
    """Returns the contests of the last day before this one on which anyone played in the server."""
    latest = {}
    for game in daily_games():
        played = entries.c.guild_id == guild_id, entries.c.series == game.key, entries.c.day < day
        if found := await connection.scalar(select(func.max(entries.c.day)).where(*played)):
            latest[game] = found
    return [Contest(guild_id, game, found) for game, found in latest.items() if found == max(latest.values())]


async def lock_server(connection: Connection, guild_id: int) -> None:
    """Makes other transactions that change a server's tables wait for this one. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(cast(guild_id, BigInteger))))


def _ranking(where: ColumnElement[bool]) -> Ranking[Result]:
    return Ranking(entries.c.user_id, RESULT_COLUMNS, Result, where, [entries.c.sort_key])
