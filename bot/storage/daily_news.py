"""What a server's card, morning post and reminders need to know of its entries."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, bindparam, cast, exists, func, select

from bot.contest.days import Day
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, game_type
from bot.storage.database import Connection
from bot.storage.schema import entries, exclusions

_EXCLUDED = exists().where(exclusions.c.guild_id == entries.c.guild_id, exclusions.c.user_id == entries.c.user_id)
_COUNTS = ~entries.c.removed & ~_EXCLUDED


class Entered(NamedTuple):
    """Where an attempt counts."""

    guild_id: int
    channel_id: int  # where it was opened
    game: GameType
    day: Day


async def open_entries(connection: Connection, game_id: int, now: float) -> list[Entered]:
    """Returns the servers that count an attempt and whose day is still open, in the order of their ids."""
    theirs = select(*entries.c["guild_id", "channel_id", "series", "day"]).order_by(entries.c.guild_id)
    rows = await connection.execute(theirs.where(entries.c.game_id == game_id, entries.c.closes_at > now, _COUNTS))
    return [Entered(guild_id, channel_id, game_type(key), day) for guild_id, channel_id, key, day in rows]


async def latest_place(connection: Connection, user_id: int) -> tuple[int, int] | None:
    """Returns the server and channel in which a player last opened a daily."""
    theirs = select(entries.c.guild_id, entries.c.channel_id).where(entries.c.user_id == user_id)
    row = (await connection.execute(theirs.order_by(entries.c.day.desc()).limit(1))).first()
    return (row.guild_id, row.channel_id) if row else None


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
    """Builds a walk back from the last day, which reads no further than the streak goes."""

    def was_cleared(day: ColumnElement[int]) -> ColumnElement[bool]:
        that_day = entries.c.series.in_([game.key for game in games]), entries.c.day == day
        return exists().where(entries.c.guild_id == bindparam("guild"), *that_day, entries.c.cleared, _COUNTS)

    last = cast(bindparam("last"), Integer)
    walk = select(last.label("day")).where(was_cleared(last)).cte("walk", recursive=True)
    walk = walk.union_all(select(walk.c.day - 1).where(was_cleared(walk.c.day - 1)))
    return select(func.count()).select_from(walk)
