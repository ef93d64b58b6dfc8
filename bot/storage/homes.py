"""The server in which a player last played."""

from typing import NamedTuple

from sqlalchemy import and_, func, select

from bot.storage.database import Connection
from bot.storage.schema import actions, entries, games


class Home(NamedTuple):
    guild_id: int | None = None
    channel_id: int | None = None


async def last_played(connection: Connection, user_id: int) -> Home:
    """Returns where a player last opened a daily or made a move, among the servers whose data is held."""
    daily = (
        select(games.c.updated_at.label("at"), entries.c.guild_id, entries.c.channel_id)
        .join_from(entries, games)
        .where(entries.c.user_id == user_id)
        # One attempt can count in several servers. It was played in the one that has its board.
        .order_by(games.c.updated_at.desc(), entries.c.channel_id != games.c.channel_id, entries.c.guild_id)
    )
    theirs = (
        select(actions.c.game_id, func.max(actions.c.version).label("version"))
        .where(actions.c.user_id == user_id)
        .group_by(actions.c.game_id)
        .subquery()
    )
    move = (
        select(actions.c.at, games.c.guild_id, games.c.channel_id)
        .join_from(theirs, actions, and_(actions.c.game_id == theirs.c.game_id, actions.c.version == theirs.c.version))
        .join(games, games.c.id == theirs.c.game_id)
        .where(games.c.guild_id.is_not(None))
        .order_by(actions.c.at.desc())
    )
    found = [row for query in (daily, move) for row in await connection.execute(query.limit(1))]
    latest = max(found, key=lambda row: row.at, default=None)
    return Home(latest.guild_id, latest.channel_id) if latest else Home()
