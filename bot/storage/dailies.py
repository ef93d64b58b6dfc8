"""The daily sheets, and each player's one attempt at them."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, insert, select, update

from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.registry import daily_games, game_type
from bot.game.rules import Setup
from bot.game.snapshot import dump_game, sheet_key
from bot.game.stars import Marks, stars
from bot.storage.database import Connection, upsert
from bot.storage.games import readable
from bot.storage.schema import attempts, dailies, entries, games, goals


class Attempt(NamedTuple):
    """A player's one ranked try at a daily."""

    user_id: int
    game_type: GameType
    day: Day
    game_id: int
    ended: bool = False


class Targets(NamedTuple):
    """A daily's goals without the best solution, which queries need not parse."""

    marks: Marks
    best: int


class StarredDay(NamedTuple):
    """How a player did in one daily."""

    day: Day
    game_id: int
    ended: bool
    cleared: bool
    number: int  # once it has ended
    stars: int
    is_best: bool
    best: int | None  # None for an old daily whose goals are not yet worked out


_ATTEMPTS = select(*attempts.c["user_id", "series", "day", "game_id", "ended"])
_COPIES_TRIED = 10
_WITH_GOALS = dailies.join(goals, goals.c.sheet == dailies.c.sheet)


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
    """Returns every sheet that has been dealt for this date or a later one."""
    dealt = select(dailies.c.series, dailies.c.day).where(
        dailies.c.series.in_([game.key for game in daily_games()]), dailies.c.day >= day
    )
    found = [await sheet(connection, game_type(key), date) for key, date in await connection.execute(dealt)]
    return [setup for setup in found if setup]


async def add_sheet(connection: Connection, game: GameType, day: Day, setup: Setup) -> bool:
    """Stores a day's sheet. Returns False if that day has a sheet already, which stays."""
    stored = await _snapshot(connection, game, day)
    row = {"series": game.key, "day": day, "snapshot": dump_game(Game.start(setup)), "sheet": sheet_key(setup, 1)}
    if stored is not None and not await sheet(connection, game, day):
        damaged = update(dailies).filter_by(series=game.key, day=day, snapshot=stored)
        return bool((await connection.execute(damaged.values(row))).rowcount)
    return bool((await connection.execute(upsert(connection, dailies).values(row).on_conflict_do_nothing())).rowcount)


async def link_goals(connection: Connection, game: GameType, day: Day, setup: Setup) -> None:
    """Lets queries find the goals of a sheet that was dealt before there were stars."""
    await connection.execute(update(dailies).filter_by(series=game.key, day=day).values(sheet=sheet_key(setup, 1)))


async def targets(connection: Connection, game: GameType, day: Day) -> Targets | None:
    figures = select(*goals.c["two", "three", "best"]).select_from(_WITH_GOALS)
    row = (await connection.execute(figures.where(dailies.c.series == game.key, dailies.c.day == day))).first()
    return Targets(Marks(row.two, row.three), row.best) if row else None


async def has_old_order(connection: Connection, game: GameType, day: Day) -> bool:
    """Says whether a date was opened before there were stars, so that its places are not by the number."""
    return bool(await connection.scalar(select(dailies.c.old_order).filter_by(series=game.key, day=day)))


async def in_old_order(connection: Connection) -> list[tuple[GameType, Day]]:
    """Returns the dailies that were opened before there were stars, the latest first."""
    old = select(dailies.c.series, dailies.c.day).where(dailies.c.old_order).order_by(dailies.c.day.desc())
    return [(game_type(key), day) for key, day in await connection.execute(old)]


async def starred_days(
    connection: Connection, user_id: int, game: GameType, days: range | None = None, guild_id: int | None = None
) -> list[StarredDay]:
    """Returns a player's dailies, oldest first: all, those of some dates, or those that a server counts."""
    that_daily = (dailies.c.series == attempts.c.series) & (dailies.c.day == attempts.c.day)
    source = attempts.outerjoin(dailies, that_daily).outerjoin(goals, goals.c.sheet == dailies.c.sheet)
    theirs = select(*attempts.c["day", "game_id", "ended", "cleared", "number"], *goals.c["two", "three", "best"])
    theirs = theirs.select_from(source).where(_made_by(user_id, guild_id), attempts.c.series == game.key)
    if days is not None:
        theirs = theirs.where(attempts.c.day >= days.start, attempts.c.day < days.stop)
    found = []
    rows = await connection.execute(theirs.order_by(attempts.c.day))
    for day, game_id, ended, cleared, number, two, three, best in rows:
        earned = int(cleared) if best is None else stars(number, cleared, Marks(two, three))
        is_best = cleared and best is not None and number <= best
        found.append(StarredDay(day, game_id, ended, cleared, number, earned, is_best, best))
    return found


async def latest_day_played(connection: Connection, user_id: int, today: Day) -> Day | None:
    """Returns the latest date up to today whose daily a player has opened."""
    theirs = select(func.max(attempts.c.day)).where(attempts.c.user_id == user_id, attempts.c.day <= today)
    day: Day | None = await connection.scalar(theirs)
    return day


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


async def attempts_from(connection: Connection, user_id: int, day: Day) -> list[Attempt]:
    """Returns a player's attempts at this date and later ones."""
    return await _attempts(connection, attempts.c.user_id == user_id, attempts.c.day >= day)


async def days_cleared(connection: Connection, user_id: int, guild_id: int | None) -> list[Day]:
    """Returns the days on which a player cleared a daily: all of them, or those that a server counts."""
    cleared = select(attempts.c.day).distinct().where(_made_by(user_id, guild_id), attempts.c.cleared)
    return list(await connection.scalars(cleared))


async def add_attempt(connection: Connection, attempt: Attempt) -> None:
    """Stores a new attempt. Raises `Conflict` if the player has one for that day."""
    row = {"user_id": attempt.user_id, "series": attempt.game_type.key, "day": attempt.day, "game_id": attempt.game_id}
    await connection.execute(insert(attempts), row | {"ended": False, "cleared": False, "moves": 0})


async def end_attempt(connection: Connection, game_id: int, result: Result) -> None:
    outcome = {"ended": True, "cleared": result.cleared, "moves": result.moves, "number": result.number}
    await connection.execute(update(attempts).where(attempts.c.game_id == game_id).values(outcome))


async def mark_shared(connection: Connection, game_id: int, *, shared: bool) -> bool:
    """Notes whether a result has been posted with Share. Returns False if that was noted already."""
    theirs = update(attempts).where(attempts.c.game_id == game_id, attempts.c.shared != shared)
    return bool((await connection.execute(theirs.values(shared=shared))).rowcount)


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
    return [Attempt._make((user_id, game_type(key), *rest)) for user_id, key, *rest in rows]
