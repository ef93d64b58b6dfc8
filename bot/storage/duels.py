"""Challenges, and how they ended."""

from dataclasses import asdict, fields

from sqlalchemy import ColumnElement, exists, insert, or_, select, update

from bot.contest.duel import OPEN, Duel, State
from bot.storage.database import Conflict, Connection
from bot.storage.schema import duels, games

_DUELS = select(*duels.c[tuple(field.name for field in fields(Duel))])


async def load(connection: Connection, duel_id: int) -> Duel | None:
    return next(iter(await _where(connection, duels.c.id == duel_id)), None)


async def in_slot(connection: Connection, slot: str | None) -> Duel | None:
    return next(iter(await _where(connection, duels.c.slot == slot)), None)


async def of_player(connection: Connection, user_id: int, *states: State) -> list[Duel]:
    theirs = or_(duels.c.challenger_id == user_id, duels.c.opponent_id == user_id)
    return await _where(connection, theirs, duels.c.state.in_(states))


async def with_game(connection: Connection, user_id: int, game_id: int) -> Duel | None:
    """Returns the duel that one of a player's games belongs to."""
    as_challenger = (duels.c.challenger_id == user_id) & (duels.c.challenger_game == game_id)
    as_opponent = (duels.c.opponent_id == user_id) & (duels.c.opponent_game == game_id)
    found = await _where(connection, as_challenger | as_opponent)
    return found[0] if found else None


async def ready_to_close(connection: Connection, now: float, most: int) -> list[Duel]:
    """Returns open duels that are out of time, or whose games have both ended."""
    both = or_(games.c.id == duels.c.challenger_game, games.c.id == duels.c.opponent_game)
    finished = (duels.c.state == State.PLAYING) & ~exists().where(both, games.c.ended_at.is_(None))
    return await _where(connection, duels.c.state.in_(OPEN), or_(duels.c.expires_at <= now, finished), most=most)


async def add(connection: Connection, duel: Duel) -> None:
    await connection.execute(insert(duels), asdict(duel) | {"slot": duel.slot})


async def save(connection: Connection, before: Duel, after: Duel) -> None:
    """Stores a change. Raises `Conflict` if the duel has left the state that it was read in."""
    changed = {name: value for name, value in asdict(after).items() if value != getattr(before, name)}
    as_read = update(duels).where(duels.c.id == before.id, duels.c.state == before.state)
    if not (await connection.execute(as_read.values(changed | {"slot": after.slot}))).rowcount:
        raise Conflict(f"duel {before.id} is no longer {before.state}")


async def place_message(connection: Connection, duel_id: int, message_id: int) -> None:
    await connection.execute(update(duels).where(duels.c.id == duel_id).values(message_id=message_id))


async def _where(connection: Connection, *conditions: ColumnElement[bool], most: int | None = None) -> list[Duel]:
    rows = await connection.execute(_DUELS.where(*conditions).limit(most))
    return [Duel(duel_id, State(state), *rest) for duel_id, state, *rest in rows]
