"""Races and their racers. A transaction writes its games before its race, so that two cannot wait for each other."""

from dataclasses import fields, replace
from typing import NamedTuple

from sqlalchemy import and_, bindparam, func, insert, select, update

from bot.contest.race import USUAL_MINUTES, Phase, Race, Racer
from bot.records import GameRecord
from bot.storage.database import Conflict, Connection
from bot.storage.games import load_where
from bot.storage.schema import exclusions, games, members, players, racers, races

_COLUMNS = [field.name for field in fields(Race) if field.name != "racers"]
_FINISHED = races.c.phase == Phase.FINISHED

# Built once: each puzzle that a racer leaves behind runs them.
_RACE = select(*races.c[tuple(_COLUMNS)]).where(races.c.id == bindparam("race"))
_RACERS = (
    select(racers, players.c.username, members.c.name, exclusions.c.user_id.label("excluded"))
    .outerjoin(players, players.c.user_id == racers.c.user_id)
    .outerjoin(members, and_(members.c.user_id == racers.c.user_id, members.c.guild_id == bindparam("guild")))
    .outerjoin(exclusions, and_(exclusions.c.user_id == racers.c.user_id, exclusions.c.guild_id == bindparam("guild")))
    .where(racers.c.race_id == bindparam("race"))
    .order_by(racers.c.number)
)
_WINS = (
    select(racers.c.user_id, func.count())
    .join(races)
    .where(races.c.channel_id == bindparam("channel"), races.c.evening == bindparam("first"))
    .where(races.c.created_at <= bindparam("until"), racers.c.won)
    .group_by(racers.c.user_id)
)
_TOUCH = (
    update(races)
    .where(races.c.id == bindparam("race"), races.c.slot.is_not(None))
    .values(version=races.c.version + 1)
    .returning(races.c.starts_at)
)
_THEIRS = update(racers).where(racers.c.game_id == bindparam("game"))
_SOLVE = _THEIRS.values(solved=racers.c.solved + 1, times=racers.c.times + bindparam("more"))
_MISS = _THEIRS.values(missed=racers.c.missed + bindparam("more"))
# A range, since SQLite would read every race ever run to answer IS NOT NULL.
_OPEN = select(races.c.id, races.c.version, races.c.due_at).where(races.c.slot.between(-(2**63), 2**63 - 1))


class Progress(NamedTuple):
    version: int
    due_at: float


class RaceTotals(NamedTuple):
    played: int
    won: int
    best: int  # the most solved in a race of `minutes`
    minutes: int  # the usual length if they have raced it, and otherwise their longest


async def load(connection: Connection, race_id: int) -> Race | None:
    row = (await connection.execute(_RACE, {"race": race_id})).first()
    if row is None:
        return None
    wins: dict[int, int] = {}
    if row.evening != row.id or row.phase == Phase.FINISHED:
        evening = {"channel": row.channel_id, "first": row.evening, "until": row.created_at}
        wins = dict((await connection.execute(_WINS, evening)).all())
    field = tuple(
        Racer(
            each.user_id,
            each.game_id,
            each.number,
            times=tuple(map(float, each.times.split())),
            missed=tuple(map(int, each.missed.split())),
            best_run=tuple(map(float, each.best_run.split())),
            name=each.name or each.username or "",
            username=each.username or "",
            is_listed=each.excluded is None,
            wins=wins.get(each.user_id, 0),
        )
        for each in await connection.execute(_RACERS, {"race": race_id, "guild": row.guild_id})
    )
    return replace(Race(**row._asdict()), phase=Phase(row.phase), racers=field)


async def open_in(connection: Connection, channel_id: int) -> int | None:
    found: int | None = await connection.scalar(select(races.c.id).where(races.c.slot == channel_id))
    return found


async def all_open(connection: Connection) -> dict[int, Progress]:
    return {row.id: Progress(row.version, row.due_at) for row in await connection.execute(_OPEN)}


async def race_of(connection: Connection, game_id: int) -> int | None:
    found: int | None = await connection.scalar(select(racers.c.race_id).where(racers.c.game_id == game_id))
    return found


async def games_in(connection: Connection, race: Race) -> list[GameRecord]:
    return await load_where(connection, games.c.id.in_([racer.game_id for racer in race.racers]))


async def evening_in(connection: Connection, channel_id: int, since: float) -> int | None:
    """Returns the evening of a race that has finished in the channel since that time."""
    recent = races.c.channel_id == channel_id, _FINISHED, races.c.due_at >= since
    found: int | None = await connection.scalar(select(func.max(races.c.evening)).where(*recent))
    return found


async def add(connection: Connection, race: Race) -> None:
    """Raises `Conflict` if its channel has a race."""
    await connection.execute(
        insert(races), {name: getattr(race, name) for name in _COLUMNS} | {"slot": race.channel_id}
    )


async def save(connection: Connection, race: Race) -> None:
    """Stores a race's new phase, and the winners of a finished one. Raises `Conflict` if it has changed meanwhile."""
    unchanged = update(races).where(races.c.id == race.id, races.c.version == race.version)
    slot = None if race.phase.is_over else race.channel_id
    values = {"phase": race.phase, "starts_at": race.starts_at, "due_at": race.due_at, "slot": slot}
    if not (await connection.execute(unchanged.values(values | {"version": race.version + 1}))).rowcount:
        raise Conflict(f"race {race.id} is past version {race.version}")
    if race.phase is Phase.FINISHED:
        winners = racers.c.race_id == race.id, racers.c.user_id.in_([racer.user_id for racer in race.winners])
        await connection.execute(update(racers).where(*winners).values(won=True))


async def touch(connection: Connection, race_id: int) -> float | None:
    """Locks a race and raises its version. Returns when it starts, or raises `Conflict` if it is over."""
    row = (await connection.execute(_TOUCH, {"race": race_id})).first()
    if row is None:
        raise Conflict(f"race {race_id} is over")
    starts_at: float | None = row.starts_at
    return starts_at


async def note_card(connection: Connection, race_id: int, message_id: int) -> None:
    await connection.execute(update(races).where(races.c.id == race_id).values(message_id=message_id))


async def enter(connection: Connection, race: Race, user_id: int, game_id: int) -> None:
    """Adds a racer, or gives a new game to one who has come back."""
    if race.racer(user_id):
        await connection.execute(update(racers).filter_by(race_id=race.id, user_id=user_id).values(game_id=game_id))
        return
    runs = select(racers.c.times).join(races).where(racers.c.user_id == user_id, races.c.minutes == race.minutes)
    best = await connection.scalar(runs.where(_FINISHED).order_by(racers.c.solved.desc(), races.c.id).limit(1))
    number = race.racers[-1].number + 1 if race.racers else 0
    who = {"race_id": race.id, "user_id": user_id, "number": number, "game_id": game_id, "best_run": best or ""}
    await connection.execute(insert(racers), who | {"solved": 0, "times": "", "missed": "", "won": False})


async def note_solve(connection: Connection, game_id: int, seconds: float) -> None:
    await connection.execute(_SOLVE, {"game": game_id, "more": f"{seconds:.3f} "})


async def note_miss(connection: Connection, game_id: int, puzzle: int) -> None:
    await connection.execute(_MISS, {"game": game_id, "more": f"{puzzle} "})


async def totals(connection: Connection, user_id: int, guild_id: int | None) -> RaceTotals:
    """Adds up a player's finished races: everywhere, or in one server."""
    sums = select(races.c.minutes, func.count(), func.count().filter(racers.c.won), func.max(racers.c.solved))
    theirs = sums.join_from(racers, races).where(racers.c.user_id == user_id, _FINISHED).group_by(races.c.minutes)
    rows = (await connection.execute(theirs.where(races.c.guild_id == guild_id) if guild_id else theirs)).all()
    bests = {minutes: best for minutes, _played, _won, best in rows}
    minutes = USUAL_MINUTES if USUAL_MINUTES in bests else max(bests, default=USUAL_MINUTES)
    return RaceTotals(sum(row[1] for row in rows), sum(row[2] for row in rows), bests.get(minutes, 0), minutes)
