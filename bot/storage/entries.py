"""Daily attempts as each server counts them."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    Update,
    and_,
    bindparam,
    case,
    cast,
    exists,
    func,
    insert,
    select,
    update,
)

from bot.contest.days import Day
from bot.contest.form import form_game
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, game_type
from bot.storage import dailies, forms, standings, streaks
from bot.storage.contests import RESULT_COLUMNS, Contest, entry_counts, lock_server
from bot.storage.dailies import Attempt
from bot.storage.database import Connection
from bot.storage.prepared import Prepared
from bot.storage.schema import dailies as daily_sheets
from bot.storage.schema import entries

# `settled` too: a move that began before midnight must not change a table whose places are now stored.
_OPEN = and_(entries.c.closes_at > bindparam("now"), ~entries.c.settled)
_COUNTS = entry_counts(entries, entries.c.guild_id)


class Entered(NamedTuple):
    """Where an attempt counts."""

    guild_id: int
    channel_id: int  # where it was opened
    game: GameType
    day: Day


async def has_entered(connection: Connection, contest: Contest, user_id: int) -> bool:
    return bool(await connection.scalar(select(exists().where(contest.rows(), entries.c.user_id == user_id))))


async def has_closed(connection: Connection, contest: Contest, now: float) -> bool:
    closes_at = await connection.scalar(select(entries.c.closes_at).where(contest.rows()).limit(1))
    return closes_at is not None and closes_at <= now


async def enter(
    connection: Connection, guild_id: int, channel_id: int, attempt: Attempt, result: Result, closes_at: float
) -> None:
    """Counts an attempt in a server, as it stands."""
    contest = Contest(guild_id, attempt.game_type, attempt.day)
    who = {"user_id": attempt.user_id, "series": contest.game.key, "day": attempt.day, "game_id": attempt.game_id}
    where = {"guild_id": guild_id, "channel_id": channel_id, "closes_at": closes_at}
    flags = {"removed": False, "settled": False}
    if result.cleared:
        await lock_server(connection, guild_id)
    is_old = await dailies.has_old_order(connection, contest.game, contest.day)
    sort_key = result.old_sort_key(contest.game) if is_old else result.sort_key()
    row = who | where | flags | result._asdict() | {"sort_key": sort_key}
    await connection.execute(insert(entries), row)
    await _update_tables(connection, contest, attempt.user_id, cleared=result.cleared)


async def follow(connection: Connection, game_id: int, result: Result, now: float) -> None:
    """Copies an attempt's result to each server whose day is still open. A finish also updates their tables."""
    keys = {"key": result.sort_key()} | {f"old_key_{game.key}": result.old_sort_key(game) for game in daily_games()}
    games, values = daily_games(), {"game": game_id, "now": now, **result._asdict(), **keys}
    if result.finished_at is None:
        await _copying_in_play(games).run(connection, values)
        return
    for guild_id in sorted(await servers_of(connection, game_id)):
        await lock_server(connection, guild_id)
    which = entries.c.guild_id, entries.c.series, entries.c.day, entries.c.user_id
    for guild_id, key, day, user_id in await connection.execute(_copying(games).returning(*which), values):
        await _update_tables(connection, Contest(guild_id, game_type(key), day), user_id, cleared=result.cleared)


@cache
def _copying_in_play(games: tuple[GameType, ...]) -> Prepared:
    return Prepared(_copying(games))


@cache
def _copying(games: tuple[GameType, ...]) -> Update:
    that_daily = daily_sheets.c.series == entries.c.series, daily_sheets.c.day == entries.c.day
    old_key = case({game.key: bindparam(f"old_key_{game.key}") for game in games}, value=entries.c.series)
    sort_key = case((exists().where(*that_daily, daily_sheets.c.old_order), old_key), else_=bindparam("key"))
    values: dict[str, object] = {column.name: bindparam(column.name) for column in RESULT_COLUMNS}
    return update(entries).where(entries.c.game_id == bindparam("game"), _OPEN).values(sort_key=sort_key, **values)


async def _update_tables(connection: Connection, contest: Contest, user_id: int, *, cleared: bool) -> None:
    if cleared:
        await standings.recount(connection, contest, user_id)
    if contest.game is form_game():
        await forms.refresh(connection, contest.guild_id, user_id)


async def servers_of(connection: Connection, game_id: int) -> list[int]:
    return list(await connection.scalars(select(entries.c.guild_id).where(entries.c.game_id == game_id)))


async def open_days(connection: Connection, guild_id: int, now: float) -> list[Day]:
    days = select(entries.c.day).distinct().where(entries.c.guild_id == guild_id, _OPEN)
    return list(await connection.scalars(days, {"now": now}))


async def reschedule(connection: Connection, guild_id: int, day: Day, closes_at: float) -> None:
    """Moves the time at which a server's day closes."""
    unsettled = update(entries).where(entries.c.guild_id == guild_id, ~entries.c.settled, entries.c.day == day)
    await connection.execute(unsettled.values(closes_at=closes_at))


async def latest_of(
    connection: Connection, guild_id: int, user_id: int, count: int
) -> list[tuple[Contest, int, Result]]:
    """Returns a member's latest entries that have not been removed, each with its game's id."""
    theirs = select(entries.c.series, entries.c.day, entries.c.game_id, *RESULT_COLUMNS)
    theirs = theirs.where(_by(guild_id, user_id), ~entries.c.removed)
    rows = await connection.execute(theirs.order_by(entries.c.day.desc(), entries.c.series.desc()).limit(count))
    return [(Contest(guild_id, game_type(key), day), game_id, Result(*result)) for key, day, game_id, *result in rows]


async def remove(connection: Connection, contest: Contest, user_id: int) -> None:
    """Takes a result off every table. The row stays, so that opening the daily again cannot bring it back."""
    await lock_server(connection, contest.guild_id)
    theirs = update(entries).where(contest.rows(), entries.c.user_id == user_id)
    if (await connection.execute(theirs.values(removed=True, settled=False))).rowcount:
        await standings.drop_old_title(connection, contest, user_id)
        await _update_tables(connection, contest, user_id, cleared=True)
        await streaks.refresh(connection, user_id, contest.guild_id)


async def unsettle(connection: Connection, guild_id: int, user_id: int) -> list[Contest]:
    """Makes timed work store the places again for each day that the player cleared. Returns those days."""
    theirs = update(entries).where(_by(guild_id, user_id), entries.c.cleared, ~entries.c.removed).values(settled=False)
    rows = await connection.execute(theirs.returning(entries.c.series, entries.c.day))
    return [Contest(guild_id, game_type(key), day) for key, day in rows]


async def give_up_open_places(connection: Connection, user_id: int, now: float) -> set[int]:
    """Takes a player off the days that have not closed, so that others move up. Returns the ids of their servers."""
    theirs = select(entries.c.guild_id, entries.c.series, entries.c.day).order_by(entries.c.guild_id)
    rows = await connection.execute(theirs.where(entries.c.user_id == user_id, entries.c.closes_at > now))
    still_open = [Contest(guild_id, game_type(key), day) for guild_id, key, day in rows]
    for contest in still_open:
        await remove(connection, contest, user_id)
    return {contest.guild_id for contest in still_open}


async def open_entries(connection: Connection, game_id: int, now: float) -> list[Entered]:
    """Returns the servers that count an attempt and whose day is still open, in the order of their ids."""
    theirs = select(*entries.c["guild_id", "channel_id", "series", "day"]).order_by(entries.c.guild_id)
    rows = await connection.execute(theirs.where(entries.c.game_id == game_id, entries.c.closes_at > now, _COUNTS))
    return [Entered(guild_id, channel_id, game_type(key), day) for guild_id, channel_id, key, day in rows]


async def games_played(connection: Connection, guild_id: int, day: Day) -> list[GameType]:
    """Returns the games whose daily someone in the server opened on that day."""
    row = (await connection.execute(_played(daily_games()), {"guild": guild_id, "day": day})).one()
    return [game for game, was_played in zip(daily_games(), row, strict=True) if was_played]


async def group_streak(connection: Connection, guild_id: int, day: Day) -> int:
    """Counts the days in a row, ending with this one, on which someone in the server cleared a daily."""
    return await connection.scalar(_days_in_a_row(daily_games()), {"guild": guild_id, "last": day}) or 0


@cache
def _played(games: tuple[GameType, ...]) -> Select[*tuple[bool, ...]]:
    that_day = entries.c.guild_id == bindparam("guild"), entries.c.day == bindparam("day")
    return select(*(exists().where(*that_day, entries.c.series == game.key, _COUNTS) for game in games))


@cache
def _days_in_a_row(games: tuple[GameType, ...]) -> Select[int]:
    """Builds a query that counts back from the last day, and reads no further than the streak goes."""

    def was_cleared(day: ColumnElement[int]) -> ColumnElement[bool]:
        that_day = entries.c.series.in_([game.key for game in games]), entries.c.day == day
        return exists().where(entries.c.guild_id == bindparam("guild"), *that_day, entries.c.cleared, _COUNTS)

    last = cast(bindparam("last"), Integer)
    walk = select(last.label("day")).where(was_cleared(last)).cte("walk", recursive=True)
    walk = walk.union_all(select(walk.c.day - 1).where(was_cleared(walk.c.day - 1)))
    return select(func.count()).select_from(walk)


def _by(guild_id: int, user_id: int) -> ColumnElement[bool]:
    return and_(entries.c.user_id == user_id, entries.c.guild_id == guild_id)
