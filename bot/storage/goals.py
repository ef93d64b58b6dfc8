"""Each daily's and duel's marks for stars, which never change, and its best possible, which can fall."""

from json import JSONDecodeError

from sqlalchemy import select

from bot.game.history import Game
from bot.game.rules import Setup, Status
from bot.game.snapshot import dump_goals, load_goals, sheet_key
from bot.game.stars import Best, Goals
from bot.storage import rows
from bot.storage.database import Connection, upsert
from bot.storage.schema import goals


async def get(connection: Connection, setup: Setup) -> Goals | None:
    stored = await connection.scalar(select(goals.c.goals).where(goals.c.sheet == sheet_key(setup, 1)))
    return _readable(stored) if stored else None


async def keep(connection: Connection, setup: Setup, found: Goals) -> Goals:
    """Stores a sheet's goals or, if it has some, only a better best possible. Returns those that stand."""
    key = sheet_key(setup, 1)
    await connection.execute(upsert(connection, goals).values(_row(key, found)).on_conflict_do_nothing())
    locked = await connection.execute(select(goals.c.goals).where(goals.c.sheet == key).with_for_update())
    known = _readable(locked.scalar_one())
    kept = Goals(known.marks, min(known.best, found.best, key=_rank)) if known else found
    if kept != known:
        await rows.put(connection, goals, _row(key, kept))
    return kept


async def adopt(connection: Connection, game: Game) -> None:
    """Makes a player's clear the best known, if it is better."""
    position, plays = game.position, game.plays
    is_whole = len(plays) == position.moves + position.adds  # a very long game forgets its first steps
    if position.ending is Status.WON and is_whole and (known := await get(connection, game.setup)):
        theirs = Best.of(game.setup, plays)
        if theirs.number < known.best.number:
            await keep(connection, game.setup, known._replace(best=theirs))


def _row(key: str, kept: Goals) -> rows.Values:
    return {"sheet": key, "goals": dump_goals(kept), "best": kept.best.number, **kept.marks._asdict()}


def _readable(stored: str) -> Goals | None:
    """Reads goals. Any that were cut short count as unknown, so they are worked out again."""
    try:
        return load_goals(stored)
    except JSONDecodeError:
        return None


def _rank(best: Best) -> tuple[int, bool]:
    return best.number, not best.proved
