"""The daily sheets, and each player's one attempt at them."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, insert, select, update

from bot.contest.days import Day
from bot.contest.results import AnyGame, Result, Series
from bot.game.history import Game
from bot.game.rules import Setup
from bot.game.snapshot import dump_game, load_game
from bot.storage.database import Connection, upsert
from bot.storage.schema import attempts, dailies, entries, erased_attempts


class Attempt(NamedTuple):
    user_id: int
    series: Series
    day: Day
    game_id: int
    ended: bool = False
    cleared: bool = False
    moves: int = 0
    at_par: bool = False


_ATTEMPTS = select(*attempts.c[Attempt._fields])


async def sheet(connection: Connection, series: AnyGame, day: Day) -> Setup | None:
    stored = await connection.scalar(select(dailies.c.snapshot).filter_by(series=str(series), day=day))
    return load_game(stored).setup if stored else None


async def sheets_from(connection: Connection, day: Day) -> list[Setup]:
    stored = await connection.scalars(
        select(dailies.c.snapshot).where(dailies.c.series.in_(list(Series)), dailies.c.day >= day)
    )
    return [load_game(snapshot).setup for snapshot in stored]


async def add_sheet(connection: Connection, series: Series, day: Day, setup: Setup) -> bool:
    """False if that day has a sheet already, which stays."""
    row = {"series": series, "day": day, "snapshot": dump_game(Game.start(setup))}
    return bool((await connection.execute(upsert(connection, dailies).values(row).on_conflict_do_nothing())).rowcount)


async def attempt_on(connection: Connection, user_id: int, series: Series, day: Day) -> Attempt | None:
    found = await _attempts(
        connection, attempts.c.user_id == user_id, attempts.c.series == series, attempts.c.day == day
    )
    return found[0] if found else None


async def attempt_in(connection: Connection, game_id: int) -> Attempt | None:
    found = await _attempts(connection, attempts.c.game_id == game_id)
    return found[0] if found else None


async def latest_attempts(connection: Connection, user_id: int, series: Series, count: int) -> list[Attempt]:
    return await _attempts(connection, attempts.c.user_id == user_id, attempts.c.series == series, limit=count)


async def attempts_by(connection: Connection, user_id: int, guild_id: int | None) -> list[Attempt]:
    """All of them, or those that a server counts."""
    same = (entries.c[name] == attempts.c[name] for name in ("series", "day", "user_id"))
    counted = exists().where(entries.c.guild_id == guild_id, *same, ~entries.c.removed)
    return await _attempts(connection, attempts.c.user_id == user_id, *([counted] if guild_id else []))


async def add_attempt(connection: Connection, attempt: Attempt) -> None:
    """Raises `Conflict` if the player has one for that day."""
    await connection.execute(insert(attempts), attempt._asdict())


async def end_attempt(connection: Connection, game_id: int, result: Result, *, at_par: bool) -> None:
    outcome = {"ended": True, "cleared": result.cleared, "moves": result.moves, "at_par": at_par}
    await connection.execute(update(attempts).where(attempts.c.game_id == game_id).values(outcome))


async def note_erased(connection: Connection, token: str, day: Day) -> None:
    await connection.execute(upsert(connection, erased_attempts).values(token=token, day=day).on_conflict_do_nothing())


async def was_erased(connection: Connection, token: str) -> bool:
    return bool(await connection.scalar(select(exists().where(erased_attempts.c.token == token))))


async def forget_erased_before(connection: Connection, day: Day) -> None:
    await connection.execute(delete(erased_attempts).where(erased_attempts.c.day < day))


async def _attempts(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Attempt]:
    """The latest day first."""
    rows = await connection.execute(_ATTEMPTS.where(*conditions).order_by(attempts.c.day.desc()).limit(limit))
    return [Attempt(user_id, Series(series), *rest) for user_id, series, *rest in rows]
