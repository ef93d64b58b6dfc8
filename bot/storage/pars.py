"""The best line known for each sheet, shared by every game that deals it."""

from json import JSONDecodeError

from sqlalchemy import select

from bot.game.advice import Par
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.game.snapshot import dump_par, load_par, sheet_key
from bot.storage import rows
from bot.storage.database import Connection, upsert
from bot.storage.schema import pars


async def get(connection: Connection, setup: Setup, stage: int) -> Par | None:
    stored = await connection.scalar(select(pars.c.par).where(pars.c.sheet == sheet_key(setup, stage)))
    return _readable(stored) if stored else None


async def put(connection: Connection, setup: Setup, stage: int, par: Par) -> None:
    await rows.put(connection, pars, {"sheet": sheet_key(setup, stage), "par": dump_par(par)})


async def keep_better(connection: Connection, setup: Setup, stage: int, found: Par) -> Par:
    """Stores a par unless the stored one is as good, and returns the one that stands. A rival writer waits."""
    key = sheet_key(setup, stage)
    await connection.execute(upsert(connection, pars).values(sheet=key, par=dump_par(found)).on_conflict_do_nothing())
    locked = await connection.execute(select(pars.c.par).where(pars.c.sheet == key).with_for_update())
    known = _readable(locked.scalar_one())
    if known and _rank(setup, known) <= _rank(setup, found):
        return known
    await put(connection, setup, stage, found)
    return found


def _readable(stored: str) -> Par | None:
    """Reads a par. One that was cut short counts as unknown, so it is worked out again."""
    try:
        return load_par(stored)
    except JSONDecodeError:
        return None


def _rank(setup: Setup, par: Par) -> tuple[int, ...]:
    return (*game_of(setup.variant).cost(par), not par.proved)
