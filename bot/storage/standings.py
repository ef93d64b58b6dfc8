"""Each entry's stars, and the running totals of a week, a month and all time.

The transaction that changes a result also changes its totals, so a table is right whenever it is read. Callers that
write hold `contests.lock_server`.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, and_, bindparam, case, delete, exists, func, or_, select, update

from bot.contest import days
from bot.contest.days import Day
from bot.contest.standings import BEST_DAYS, Standing, standing_of
from bot.game.descriptions.game_type import GameType
from bot.storage import dailies
from bot.storage.contests import IS_CLEAR, Contest, EntryReader, entry_counts
from bot.storage.database import Connection
from bot.storage.ranking import Ranking
from bot.storage.rows import Values, add_to, put
from bot.storage.schema import entries, period_standings, standings

PLAYERS_AT_ONCE = 250

_OLD_CHAMPION = 10**15  # a merit that no week's stars reach
_IS_WEEK = period_standings.c.span == "week"


class _Span(StrEnum):
    WEEK = auto()
    MONTH = auto()


class _Change(NamedTuple):
    user_id: int
    old_stars: int
    old_above_best: int | None
    stars: int
    above_best: int | None

    @property
    def gain(self) -> Standing:
        old, new = Standing(self.old_stars, self.old_above_best or 0), Standing(self.stars, self.above_best or 0)
        return standing_of([new]).minus(standing_of([old]))


def of_week(guild_id: int, game: GameType, day: Day) -> Ranking[Standing]:
    return _ranking(period_standings, _period(guild_id, game, _Span.WEEK, day))


def of_month(guild_id: int, game: GameType, day: Day) -> Ranking[Standing]:
    return _ranking(period_standings, _period(guild_id, game, _Span.MONTH, day))


def of_all_time(guild_id: int, game: GameType) -> Ranking[Standing]:
    return _ranking(standings, {"guild_id": guild_id, "series": game.key})


async def weeks_led(connection: Connection, user_id: int, guild_id: int | None) -> list[tuple[int, Day]]:
    """Returns the server and the Monday of each week in which nobody is ahead of the player."""
    own, rival = period_standings, period_standings.alias()
    same_week = (rival.c[name] == own.c[name] for name in ("guild_id", "series", "span", "first_day"))
    beaten = exists().where(*same_week, rival.c.merit > own.c.merit)
    led = select(own.c.guild_id, own.c.first_day).where(own.c.user_id == user_id, _IS_WEEK, own.c.merit > 0, ~beaten)
    if guild_id:
        led = led.where(own.c.guild_id == guild_id)
    return [(server, monday) for server, monday in await connection.execute(led)]


async def days_won(connection: Connection, user_id: int, guild_id: int | None, now: float) -> int:
    """Counts the closed dailies that the player won: in one server, or in each."""
    rival = entries.alias()
    same_daily = (rival.c[name] == entries.c[name] for name in ("guild_id", "series", "day"))
    beaten = exists().where(*same_daily, rival.c.sort_key < entries.c.sort_key, entry_counts(rival, rival.c.guild_id))
    leads = IS_CLEAR & entry_counts(entries, entries.c.guild_id) & ~beaten
    is_first = case((entries.c.settled, entries.c.place == 1), else_=leads)
    won = select(func.count()).where(entries.c.user_id == user_id, entries.c.closes_at <= now, is_first)
    if guild_id:
        won = won.where(entries.c.guild_id == guild_id)
    return await connection.scalar(won) or 0


async def recount(connection: Connection, contest: Contest, user_id: int) -> None:
    """Corrects a player's stars and totals after their clear has begun to count, or has ceased to."""
    await _recount(connection, contest, 1, entries.c.user_id == user_id)


async def recount_some(connection: Connection, contest: Contest, count: int) -> list[int]:
    """Corrects up to `count` entries that are out of date, as after a new best possible. Returns their players' ids."""
    return await _recount(connection, contest, count)


async def withdraw(connection: Connection, guild_id: int, user_id: int) -> None:
    """Takes away all of a player's stars in a server."""
    await connection.execute(update(entries).filter_by(guild_id=guild_id, user_id=user_id).values(stars=0))
    await connection.execute(delete(standings).filter_by(guild_id=guild_id, user_id=user_id))
    # Not deleted, so that an old champion who is let back in has their title again.
    theirs = update(period_standings).filter_by(guild_id=guild_id, user_id=user_id)
    await connection.execute(theirs.values(_figures(Standing())))


async def has_old_champion(connection: Connection, guild_id: int, game: GameType, day: Day) -> bool:
    """Says whether the week that holds `day` is led by someone who won it before there were stars."""
    week = select(period_standings.c.user_id).filter_by(**_period(guild_id, game, _Span.WEEK, day))
    return await connection.scalar(week.where(period_standings.c.merit == _OLD_CHAMPION).limit(1)) is not None


async def old_weeks_from(connection: Connection, monday: Day) -> list[tuple[int, Day]]:
    """Returns the server and the Monday of each week from this one on that has an old champion."""
    weeks = select(period_standings.c.guild_id, period_standings.c.first_day).distinct()
    rows = await connection.execute(
        weeks.where(period_standings.c.old_champion, period_standings.c.first_day >= monday)
    )
    return [(guild_id, first_day) for guild_id, first_day in rows]


async def drop_old_champions(connection: Connection, guild_id: int, monday: Day) -> None:
    """Leaves a week to be decided by stars. They must not have been counted yet."""
    await connection.execute(delete(period_standings).filter_by(guild_id=guild_id, first_day=monday, old_champion=True))


async def drop_old_title(connection: Connection, contest: Contest, user_id: int) -> None:
    """Makes a player's place in the contest's week depend on stars alone, from its next count."""
    week = _period(contest.guild_id, contest.game, _Span.WEEK, contest.day)
    await connection.execute(update(period_standings).filter_by(user_id=user_id, **week).values(old_champion=False))


async def settle_some(connection: Connection, reader: EntryReader) -> None:
    """Stores the places of a closed contest's next batch of entries."""
    places = [
        {"user": entry.user_id, "place": entry.place, "settled": True}
        for entry in await reader.next_batch(connection, PLAYERS_AT_ONCE)
        if not entry.settled or entry.place != entry.stored_place
    ]
    if reader.next_user_id is not None:  # so that the day is still due if the bot stops before the next batch
        places.append({"user": reader.next_user_id, "place": None, "settled": False})
    if places:
        await connection.execute(update(entries).where(_entry(reader.contest)), places)


async def _recount(connection: Connection, contest: Contest, count: int, *which: ColumnElement[bool]) -> list[int]:
    """Finds entries whose stored stars or moves above the best are wrong, and corrects them and their totals."""
    guild_id, game, day = contest
    targets = await dailies.targets(connection, game, day)
    if targets is None:  # a day from before there were stars, which timed work has yet to reach
        return []
    marks, best = targets
    number = entries.c.number
    stars = case((~(contest.counts() & IS_CLEAR), 0), (number <= marks.three, 3), (number <= marks.two, 2), else_=1)
    above_best = case((IS_CLEAR & (number > best), number - best), (IS_CLEAR, 0))
    is_wrong = or_(entries.c.stars != stars, entries.c.above_best.is_distinct_from(above_best))
    wrong = select(entries.c.user_id, entries.c.stars, entries.c.above_best, stars, above_best)
    rows = await connection.execute(wrong.where(contest.rows(), is_wrong, *which).limit(count))
    changes = list(map(_Change._make, rows))
    if not changes:
        return []

    corrected = [{"user": each.user_id, "stars": each.stars, "above_best": each.above_best} for each in changes]
    await connection.execute(update(entries).where(_entry(contest)), corrected)
    gains = [{"user_id": change.user_id, **_figures(change.gain)} for change in changes]
    all_time, month = {"guild_id": guild_id, "series": game.key}, _period(guild_id, game, _Span.MONTH, day)
    await add_to(connection, standings, [all_time | gain for gain in gains])
    await add_to(connection, period_standings, [month | gain for gain in gains])
    user_ids = [change.user_id for change in changes]
    await _recount_week(connection, contest, user_ids)
    return user_ids


async def _recount_week(connection: Connection, contest: Contest, user_ids: Sequence[int]) -> None:
    """Counts these players' week afresh: it keeps only its best days, so a gain cannot just be added."""
    theirs = select(entries.c.user_id, entries.c.stars, entries.c.above_best).where(
        entries.c.guild_id == contest.guild_id,
        entries.c.series == contest.game.key,
        entries.c.day.in_(days.week_of(contest.day)),
        entries.c.user_id.in_(user_ids),
    )
    played = defaultdict(list)
    for user_id, stars, above_best in await connection.execute(theirs):
        played[user_id].append(Standing(stars, above_best or 0))
    week = _period(contest.guild_id, contest.game, _Span.WEEK, contest.day)
    totals = ({"user_id": user_id, **_figures(standing_of(played[user_id], BEST_DAYS))} for user_id in user_ids)
    await put(connection, period_standings, *(week | total for total in totals))
    champions = period_standings.c.user_id.in_(user_ids), period_standings.c.old_champion, period_standings.c.stars > 0
    await connection.execute(update(period_standings).filter_by(**week).where(*champions).values(merit=_OLD_CHAMPION))


def _figures(standing: Standing) -> Values:
    return standing._asdict() | {"merit": standing.merit}


def _entry(contest: Contest) -> ColumnElement[bool]:
    return and_(contest.rows(), entries.c.user_id == bindparam("user"))


def _period(guild_id: int, game: GameType, span: _Span, day: Day) -> Values:
    period = days.week_of(day) if span is _Span.WEEK else days.month_until(day)
    return {"guild_id": guild_id, "series": game.key, "span": span, "first_day": period.start}


def _ranking(table: Table, which: Values) -> Ranking[Standing]:
    where = and_(*(table.c[name] == value for name, value in which.items()), table.c.merit > 0)
    return Ranking(
        table.c.user_id, tuple(table.c[Standing._fields]), Standing, where, [table.c.merit], higher_wins=True
    )
