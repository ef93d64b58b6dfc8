"""Who holds a champion's role from the bot."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select

from bot.storage.database import Connection
from bot.storage.rows import put
from bot.storage.schema import champions


class Holding(NamedTuple):
    """One member has one role."""

    guild_id: int
    user_id: int
    role_id: int


async def in_server(connection: Connection, guild_id: int) -> set[Holding]:
    return await _where(connection, champions.c.guild_id == guild_id)


async def of_player(connection: Connection, user_id: int) -> set[Holding]:
    return await _where(connection, champions.c.user_id == user_id)


async def add(connection: Connection, holding: Holding) -> None:
    await put(connection, champions, holding._asdict())


async def remove(connection: Connection, holding: Holding) -> None:
    await connection.execute(delete(champions).filter_by(**holding._asdict()))


async def _where(connection: Connection, condition: ColumnElement[bool]) -> set[Holding]:
    rows = await connection.execute(select(*champions.c[Holding._fields]).where(condition))
    return {Holding(*row) for row in rows}
