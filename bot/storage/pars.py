"""The best line known for each sheet, shared by every game that deals it."""

from hashlib import sha256

from sqlalchemy import select

from bot.game.advice import Par
from bot.game.rules import Setup, Variant
from bot.game.snapshot import dump_par, load_par
from bot.game.variants import rules_for
from bot.storage import rows
from bot.storage.database import Connection
from bot.storage.schema import pars


def _key(setup: Setup, stage: int) -> str:
    start = rules_for(setup).sheet(stage)
    later_digits = setup.seed if setup.variant is Variant.RANDOM else None
    sheet = (setup.level and setup.level.value, start.board.rows(), start.board.next_number, start.adds_left)
    return sha256(repr((*sheet, later_digits)).encode()).hexdigest()[:32]


async def get(connection: Connection, setup: Setup, stage: int) -> Par | None:
    stored = await connection.scalar(select(pars.c.par).where(pars.c.sheet == _key(setup, stage)))
    return load_par(stored) if stored else None


async def put(connection: Connection, setup: Setup, stage: int, par: Par) -> None:
    await rows.put(connection, pars, {"sheet": _key(setup, stage), "par": dump_par(par)})
