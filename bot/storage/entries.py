"""Daily attempts as each server counts them."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, and_, bindparam, exists, insert, select, update

from bot.contest.days import Day
from bot.contest.results import Result, Series
from bot.storage.dailies import Attempt
from bot.storage.database import Connection
from bot.storage.schema import entries, exclusions

_RESULT = entries.c[Result._fields]
_EXCLUDED = exists().where(exclusions.c.guild_id == entries.c.guild_id, exclusions.c.user_id == entries.c.user_id)
_COUNTS = and_(~entries.c.removed, ~_EXCLUDED)
# `settled` too: a move that began before midnight must not change a table that has been placed since.
_OPEN = and_(entries.c.closes_at > bindparam("now"), ~entries.c.settled)
_FOLLOW = update(entries).where(entries.c.game_id == bindparam("game"), _OPEN)


class Contest(NamedTuple):
    """One daily in one server."""

    guild_id: int
    series: Series
    day: Day

    def rows(self) -> ColumnElement[bool]:
        return and_(entries.c.guild_id == self.guild_id, entries.c.series == self.series, entries.c.day == self.day)


async def has_entered(connection: Connection, contest: Contest, user_id: int) -> bool:
    return bool(await connection.scalar(select(exists().where(contest.rows(), entries.c.user_id == user_id))))


async def has_closed(connection: Connection, contest: Contest, now: float) -> bool:
    closes_at = await connection.scalar(select(entries.c.closes_at).where(contest.rows()).limit(1))
    return closes_at is not None and closes_at <= now


async def enter(
    connection: Connection, guild_id: int, channel_id: int, attempt: Attempt, result: Result, closes_at: float
) -> None:
    who = {"user_id": attempt.user_id, "series": attempt.series, "day": attempt.day, "game_id": attempt.game_id}
    where = {"guild_id": guild_id, "channel_id": channel_id, "closes_at": closes_at}
    flags = {"announced": False, "removed": False, "settled": False}
    await connection.execute(insert(entries), who | where | flags | result._asdict())


async def follow(connection: Connection, game_id: int, result: Result, now: float) -> None:
    """Copies an attempt's result to each server whose day is still open."""
    await connection.execute(_FOLLOW, {"game": game_id, "now": now, **result._asdict()})


async def servers_of(connection: Connection, game_id: int) -> list[int]:
    return list(await connection.scalars(select(entries.c.guild_id).where(entries.c.game_id == game_id)))


async def results(connection: Connection, contest: Contest) -> dict[int, Result]:
    """Without removed results and excluded players."""
    rows = await connection.execute(select(entries.c.user_id, *_RESULT).where(contest.rows(), _COUNTS))
    return {user_id: Result(*result) for user_id, *result in rows}


async def claim_announcements(connection: Connection, game_id: int, now: float) -> dict[int, int]:
    """The servers that have yet to hear of a finished attempt, each with the channel that it was opened in."""
    unheard = update(entries).where(entries.c.game_id == game_id, _OPEN, _COUNTS, ~entries.c.announced)
    claim = unheard.values(announced=True).returning(entries.c.guild_id, entries.c.channel_id)
    return {row.guild_id: row.channel_id for row in await connection.execute(claim, {"now": now})}


async def unannounced(connection: Connection, now: float) -> list[tuple[int, int]]:
    """The server and game of each finished attempt that is yet to be claimed."""
    unheard = _OPEN, _COUNTS, ~entries.c.announced, entries.c.finished_at.is_not(None)
    rows = await connection.execute(select(entries.c.guild_id, entries.c.game_id).where(*unheard), {"now": now})
    return [(row.guild_id, row.game_id) for row in rows]


async def open_days(connection: Connection, guild_id: int, now: float) -> list[Day]:
    days = select(entries.c.day).distinct().where(entries.c.guild_id == guild_id, _OPEN)
    return list(await connection.scalars(days, {"now": now}))


async def reschedule(connection: Connection, guild_id: int, day: Day, closes_at: float) -> None:
    unsettled = update(entries).where(entries.c.guild_id == guild_id, ~entries.c.settled, entries.c.day == day)
    await connection.execute(unsettled.values(closes_at=closes_at))


async def latest_of(connection: Connection, guild_id: int, user_id: int, count: int) -> list[tuple[Contest, Result]]:
    theirs = select(entries.c.series, entries.c.day, *_RESULT).where(_by(guild_id, user_id), ~entries.c.removed)
    rows = await connection.execute(theirs.order_by(entries.c.day.desc(), entries.c.series.desc()).limit(count))
    return [(Contest(guild_id, Series(series), day), Result(*result)) for series, day, *result in rows]


async def remove(connection: Connection, contest: Contest, user_id: int) -> None:
    """The row stays, so that opening the daily again cannot bring the result back."""
    theirs = update(entries).where(contest.rows(), entries.c.user_id == user_id)
    await connection.execute(theirs.values(removed=True, settled=False))


async def unsettle(connection: Connection, guild_id: int, user_id: int) -> None:
    """Has every day that the player cleared placed anew."""
    await connection.execute(update(entries).where(_by(guild_id, user_id), entries.c.cleared).values(settled=False))


async def for_export(connection: Connection, guild_id: int, count: int) -> list[Row[*tuple[Any, ...]]]:
    """The latest first."""
    columns = entries.c.day, entries.c.series, entries.c.user_id, entries.c.place, *_RESULT, _COUNTS.label("counts")
    theirs = select(*columns).where(entries.c.guild_id == guild_id)
    order = entries.c.day.desc(), entries.c.series.desc(), entries.c.place.nulls_last(), entries.c.user_id
    return list(await connection.execute(theirs.order_by(*order).limit(count)))


def _by(guild_id: int, user_id: int) -> ColumnElement[bool]:
    return and_(entries.c.user_id == user_id, entries.c.guild_id == guild_id)
