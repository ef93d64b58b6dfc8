"""The daily sheets, and each player's one attempt at them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update

from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.registry import daily_games, game_type
from bot.game.rules import Setup
from bot.game.snapshot import dump_game
from bot.storage.database import Connection, upsert
from bot.storage.games import readable
from bot.storage.schema import attempts, dailies, entries, erased_attempts, games


class Attempt(NamedTuple):
    user_id: int
    game_type: GameType
    day: Day
    game_id: int
    ended: bool = False
    cleared: bool = False
    moves: int = 0
    at_par: bool = False
    beat_par: bool = False
    hinted_at: tuple[int, ...] = ()  # the versions of its game that brought a hint


_COLUMNS = tuple("series" if name == "game_type" else name for name in Attempt._fields)
_ATTEMPTS = select(*attempts.c[_COLUMNS])
_COPIES_TRIED = 10


async def sheet(connection: Connection, game: GameType, day: Day) -> Setup | None:
    """Returns a day's sheet. One that is damaged is read from an attempt at it, or else counts as not dealt."""
    stored = await _snapshot(connection, game, day)
    if stored is None:
        return None
    if start := readable(stored):
        return start.setup
    played = select(games.c.snapshot).join(attempts).where(attempts.c.series == game.key, attempts.c.day == day)
    copies = map(readable, await connection.scalars(played.limit(_COPIES_TRIED)))
    return next((copy.setup for copy in copies if copy), None)


async def sheets_from(connection: Connection, day: Day) -> list[Setup]:
    dealt = select(dailies.c.series, dailies.c.day).where(
        dailies.c.series.in_([game.key for game in daily_games()]), dailies.c.day >= day
    )
    found = [await sheet(connection, game_type(key), date) for key, date in await connection.execute(dealt)]
    return [setup for setup in found if setup]


async def add_sheet(connection: Connection, game: GameType, day: Day, setup: Setup) -> bool:
    """Stores a day's sheet. Returns False if that day has a sheet already, which stays."""
    stored = await _snapshot(connection, game, day)
    if stored is not None and not await sheet(connection, game, day):
        await connection.execute(delete(dailies).filter_by(series=game.key, day=day, snapshot=stored))
    row = {"series": game.key, "day": day, "snapshot": dump_game(Game.start(setup))}
    return bool((await connection.execute(upsert(connection, dailies).values(row).on_conflict_do_nothing())).rowcount)


async def latest_day_played(connection: Connection, user_id: int, today: Day) -> Day | None:
    """Returns the latest date up to today whose daily a player has opened."""
    theirs = select(func.max(attempts.c.day)).where(attempts.c.user_id == user_id, attempts.c.day <= today)
    day: Day | None = await connection.scalar(theirs)
    return day


async def beat_par_among(connection: Connection, game: GameType, day: Day, user_ids: Collection[int]) -> set[int]:
    that_daily = attempts.c.series == game.key, attempts.c.day == day
    beaters = select(attempts.c.user_id).where(attempts.c.user_id.in_(user_ids), *that_daily, attempts.c.beat_par)
    return set(await connection.scalars(beaters))


async def attempt_on(connection: Connection, user_id: int, game: GameType, day: Day) -> Attempt | None:
    found = await _attempts(
        connection, attempts.c.user_id == user_id, attempts.c.series == game.key, attempts.c.day == day
    )
    return found[0] if found else None


async def attempt_in(connection: Connection, game_id: int) -> Attempt | None:
    found = await _attempts(connection, attempts.c.game_id == game_id)
    return found[0] if found else None


async def latest_attempts(connection: Connection, user_id: int, game: GameType, count: int) -> list[Attempt]:
    return await _attempts(connection, attempts.c.user_id == user_id, attempts.c.series == game.key, limit=count)


async def attempts_by(connection: Connection, user_id: int, guild_id: int | None) -> list[Attempt]:
    """Returns all of a player's attempts, or those that a server counts."""
    return await _attempts(connection, _made_by(user_id, guild_id))


async def days_cleared(connection: Connection, user_id: int, guild_id: int | None) -> list[Day]:
    """Returns the days on which a player cleared a daily: all of them, or those that a server counts."""
    cleared = select(attempts.c.day).distinct().where(_made_by(user_id, guild_id), attempts.c.cleared)
    return list(await connection.scalars(cleared))


async def add_attempt(connection: Connection, attempt: Attempt) -> None:
    """Stores a new attempt. Raises `Conflict` if the player has one for that day."""
    row = dict(zip(_COLUMNS, attempt, strict=True)) | {"series": attempt.game_type.key, "hinted_at": ""}
    await connection.execute(insert(attempts), row)


async def end_attempt(connection: Connection, game_id: int, result: Result, *, at_par: bool, beat_par: bool) -> None:
    outcome = {"ended": True, "cleared": result.cleared, "moves": result.moves, "at_par": at_par, "beat_par": beat_par}
    await connection.execute(update(attempts).where(attempts.c.game_id == game_id).values(outcome))


async def note_hint(connection: Connection, game_id: int, version: int) -> None:
    theirs = update(attempts).where(attempts.c.game_id == game_id)
    await connection.execute(theirs.values(hinted_at=attempts.c.hinted_at + f" {version}"))


async def note_erased(connection: Connection, token: str, day: Day) -> None:
    await connection.execute(upsert(connection, erased_attempts).values(token=token, day=day).on_conflict_do_nothing())


async def was_erased(connection: Connection, token: str) -> bool:
    return bool(await connection.scalar(select(exists().where(erased_attempts.c.token == token))))


async def forget_erased_before(connection: Connection, day: Day) -> None:
    await connection.execute(delete(erased_attempts).where(erased_attempts.c.day < day))


async def _snapshot(connection: Connection, game: GameType, day: Day) -> str | None:
    stored: str | None = await connection.scalar(select(dailies.c.snapshot).filter_by(series=game.key, day=day))
    return stored


def _made_by(user_id: int, guild_id: int | None) -> ColumnElement[bool]:
    theirs = attempts.c.user_id == user_id
    if not guild_id:
        return theirs
    same = (entries.c[name] == attempts.c[name] for name in ("series", "day", "user_id"))
    return theirs & exists().where(entries.c.guild_id == guild_id, *same, ~entries.c.removed)


async def _attempts(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Attempt]:
    """Returns the attempts that meet the conditions, the latest day first."""
    rows = await connection.execute(_ATTEMPTS.where(*conditions).order_by(attempts.c.day.desc()).limit(limit))
    return [
        Attempt._make((user_id, game_type(key), *rest, tuple(map(int, hinted_at.split()))))
        for user_id, key, *rest, hinted_at in rows
    ]
