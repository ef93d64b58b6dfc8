"""Each entry's points, and the running totals of a week, a month and all time.

The transaction that changes a day also changes its totals, so a table is right whenever it is read. Only the first
seven places earn more than one point, so a finish touches a handful of rows however many have played. Callers that
write hold `contests.lock_server`.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, and_, bindparam, case, delete, exists, func, select, tuple_, update

from bot.contest import days
from bot.contest.days import Day
from bot.contest.standings import AWARDS, BEST_DAYS, WIN, Standing, award, standing_of
from bot.game.descriptions.game_type import GameType
from bot.storage.contests import IS_CLEAR, Contest, Walk
from bot.storage.database import Connection
from bot.storage.ranking import Ranking
from bot.storage.rows import add_to, put
from bot.storage.schema import entries, period_standings, standings

_PLAYERS_AT_ONCE = 250


class _Span(StrEnum):
    WEEK = auto()
    MONTH = auto()


class _Change(NamedTuple):
    user_id: int
    old_award: int
    new_award: int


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
    beaten = exists().where(*same_week, tuple_(*rival.c[Standing._fields]) > tuple_(*own.c[Standing._fields]))
    led = select(own.c.guild_id, own.c.first_day).where(
        own.c.user_id == user_id, own.c.span == _Span.WEEK, own.c.points > 0, ~beaten
    )
    if guild_id:
        led = led.where(own.c.guild_id == guild_id)
    return [(server, monday) for server, monday in await connection.execute(led)]


async def days_won(connection: Connection, user_id: int, guild_id: int | None, now: float) -> int:
    """Counts the closed dailies that the player won: in one server, or in each."""
    same_table = (entries.c[name] == standings.c[name] for name in ("user_id", "guild_id", "series"))
    is_open = entries.c.day >= days.live_days(now).start, entries.c.closes_at > now
    leading = select(func.count()).where(*same_table, *is_open, entries.c.award == WIN).scalar_subquery()
    won = select(func.sum(standings.c.wins - leading)).where(standings.c.user_id == user_id)
    if guild_id:
        won = won.where(standings.c.guild_id == guild_id)
    return int(await connection.scalar(won) or 0)


async def reaward(connection: Connection, contest: Contest, user_id: int) -> None:
    """Corrects a day's points after one player's clear has begun to count, or has ceased to."""
    clears = select(entries.c.sort_key).where(contest.rows(), contest.counts(), IS_CLEAR)
    # More than earn a large award, to take in those just pushed out, even by several players at once.
    leaders = list(await connection.scalars(clears.order_by(entries.c.sort_key).limit(2 * len(AWARDS))))
    large_awards = [(entries.c.sort_key == key, award(leaders.index(key) + 1)) for key in leaders[: len(AWARDS)]]
    due = case((~and_(contest.counts(), IS_CLEAR), 0), *large_awards, else_=award(len(AWARDS) + 1))
    wrong = select(entries.c.user_id, entries.c.award, due).where(contest.rows(), entries.c.award != due)

    is_theirs = entries.c.user_id == user_id
    their_key = select(entries.c.sort_key).where(contest.rows(), is_theirs).correlate(None).scalar_subquery()
    behind_them = entries.c.sort_key > their_key, entries.c.sort_key <= max(leaders, default="")
    rows = await connection.execute(wrong.where(is_theirs).union_all(wrong.where(*behind_them)))
    changes = sorted(map(_Change._make, rows))
    for start in range(0, len(changes), _PLAYERS_AT_ONCE):
        await _apply(connection, contest, changes[start : start + _PLAYERS_AT_ONCE])


async def withdraw(connection: Connection, guild_id: int, user_id: int) -> None:
    """Takes away all of a player's points in a server. Nobody else moves up until `reaward`."""
    await connection.execute(update(entries).filter_by(guild_id=guild_id, user_id=user_id).values(award=0))
    for table in (standings, period_standings):
        await connection.execute(delete(table).filter_by(guild_id=guild_id, user_id=user_id))


async def settle_some(connection: Connection, walk: Walk, *, store_places: bool) -> None:
    """Corrects the points of a contest's next batch of entries and, for one that has closed, stores their places."""
    batch = await walk.next_batch(connection, _PLAYERS_AT_ONCE)
    changes = [_Change(entry.user_id, entry.stored_award, award(entry.place)) for entry in batch]
    await _apply(connection, walk.contest, [change for change in changes if change.old_award != change.new_award])
    if not store_places:
        return
    places = [
        {"user": entry.user_id, "place": entry.place, "settled": True}
        for entry in batch
        if not entry.settled or entry.place != entry.stored_place
    ]
    if walk.next_user_id is not None:  # so that the day is still due if the bot stops before the next batch
        places.append({"user": walk.next_user_id, "place": None, "settled": False})
    if places:
        await connection.execute(update(entries).where(_entry(walk.contest)), places)


async def _apply(connection: Connection, contest: Contest, changes: Sequence[_Change]) -> None:
    if not changes:
        return
    guild_id, game, day = contest.guild_id, contest.game, contest.day
    awards = [{"user": change.user_id, "award": change.new_award} for change in changes]
    await connection.execute(update(entries).where(_entry(contest)), awards)

    gains = [
        {"user_id": user_id, **standing_of([new]).minus(standing_of([old]))._asdict()} for user_id, old, new in changes
    ]
    all_time, month = {"guild_id": guild_id, "series": game.key}, _period(guild_id, game, _Span.MONTH, day)
    await add_to(connection, standings, [all_time | gain for gain in gains])
    await add_to(connection, period_standings, [month | gain for gain in gains])
    await _recount_week(connection, contest, [change.user_id for change in changes])


async def _recount_week(connection: Connection, contest: Contest, user_ids: Sequence[int]) -> None:
    """Counts these players' week afresh: it keeps only its best days, so a gain cannot just be added."""
    theirs = select(entries.c.user_id, entries.c.award).where(
        entries.c.guild_id == contest.guild_id,
        entries.c.series == contest.game.key,
        entries.c.day.in_(days.week_of(contest.day)),
        entries.c.user_id.in_(user_ids),
    )
    awards = defaultdict(list)
    for user_id, earned in await connection.execute(theirs):
        awards[user_id].append(earned)
    week = _period(contest.guild_id, contest.game, _Span.WEEK, contest.day)
    totals = ({"user_id": user_id, **standing_of(awards[user_id], BEST_DAYS)._asdict()} for user_id in user_ids)
    await put(connection, period_standings, *(week | total for total in totals))


def _entry(contest: Contest) -> ColumnElement[bool]:
    return and_(contest.rows(), entries.c.user_id == bindparam("user"))


def _period(guild_id: int, game: GameType, span: _Span, day: Day) -> dict[str, object]:
    period = days.week_of(day) if span is _Span.WEEK else days.month_until(day)
    return {"guild_id": guild_id, "series": game.key, "span": span, "first_day": period.start}


def _ranking(table: Table, which: dict[str, object]) -> Ranking[Standing]:
    figures = tuple(table.c[Standing._fields])
    where = and_(*(table.c[name] == value for name, value in which.items()), table.c.points > 0)
    return Ranking(table.c.user_id, figures, Standing, where, figures, higher_wins=True)
