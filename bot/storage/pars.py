"""The best line known for each sheet, shared by every game that deals it."""

from sqlalchemy import select

from bot.game.advice import Par
from bot.game.rules import Setup
from bot.game.sheet_key import sheet_key
from bot.game.snapshot import dump_par, load_par
from bot.storage import rows
from bot.storage.database import Connection
from bot.storage.schema import pars


async def get(connection: Connection, setup: Setup, stage: int) -> Par | None:
    stored = await connection.scalar(select(pars.c.par).where(pars.c.sheet == sheet_key(setup, stage)))
    return load_par(stored) if stored else None


async def put(connection: Connection, setup: Setup, stage: int, par: Par) -> None:
    await rows.put(connection, pars, {"sheet": sheet_key(setup, stage), "par": dump_par(par)})
