"""A server's settings, its claim on the daily post, and its removal."""

from collections.abc import Collection

from sqlalchemy import delete, func, select, update

from bot.contest.days import Day
from bot.contest.server import Server
from bot.storage.batches import delete_some
from bot.storage.database import Connection
from bot.storage.rows import put
from bot.storage.schema import actions, exclusions, games, metadata, servers

_PURGED_AT_ONCE = 250  # rows: SQLite's one writer must not be held for long
_GAMES_PURGED_AT_ONCE = 50


async def get(connection: Connection, guild_id: int) -> Server:
    row = (await connection.execute(select(servers).where(servers.c.guild_id == guild_id))).first()
    if row is None:
        return Server(guild_id)
    typed_in = None if row.typed_in is None else tuple(map(int, row.typed_in.split()))
    return Server(guild_id, row.zone, row.channel_id, row.role_id, typed_in, row.posted_day)


async def save(connection: Connection, server: Server, now: float) -> None:
    """The post falls due at once, since a new channel or zone may be owed today's."""
    typed_in = None if server.typed_in is None else " ".join(map(str, server.typed_in))
    chosen = {"zone": server.zone_name, "channel_id": server.channel_id, "role_id": server.role_id}
    due = now if server.channel_id else None
    await put(connection, servers, {"guild_id": server.guild_id, **chosen, "typed_in": typed_in, "post_due_at": due})


async def owed_a_post(connection: Connection, now: float) -> list[int]:
    due = select(servers.c.guild_id).where(servers.c.post_due_at <= now, servers.c.removed_at.is_(None))
    return list(await connection.scalars(due.order_by(servers.c.post_due_at)))


async def claim_post(connection: Connection, guild_id: int, now: float, until: float) -> float | None:
    """None if it is not due, or someone else is sending it. Else the time of the first try that may have arrived."""
    claim = update(servers).where(servers.c.guild_id == guild_id, servers.c.post_due_at <= now)
    leased = claim.values(post_due_at=until, post_tried_at=func.coalesce(servers.c.post_tried_at, now))
    tried_at: float | None = await connection.scalar(leased.returning(servers.c.post_tried_at))
    return tried_at


async def finish_post(connection: Connection, guild_id: int, day: Day, next_at: float | None) -> None:
    posting = update(servers).where(servers.c.guild_id == guild_id)
    await connection.execute(posting.values(posted_day=day, post_due_at=next_at, post_tried_at=None))


async def excluded(connection: Connection, guild_id: int) -> set[int]:
    return set(await connection.scalars(select(exclusions.c.user_id).where(exclusions.c.guild_id == guild_id)))


async def set_excluded(connection: Connection, guild_id: int, user_id: int, is_excluded: bool) -> None:
    if is_excluded:
        await put(connection, exclusions, {"guild_id": guild_id, "user_id": user_id})
    else:
        await connection.execute(delete(exclusions).filter_by(guild_id=guild_id, user_id=user_id))


async def removal_times(connection: Connection) -> dict[int, float | None]:
    """Every known server, with the time at which it removed the bot."""
    rows = await connection.execute(select(servers.c.guild_id, servers.c.removed_at))
    return {row.guild_id: row.removed_at for row in rows}


async def set_removed(connection: Connection, guild_ids: Collection[int], at: float | None) -> None:
    await put(connection, servers, *({"guild_id": guild_id, "removed_at": at} for guild_id in guild_ids))


async def purge_some(connection: Connection, guild_id: int) -> bool:
    """Deletes a part of what is held for a server. True once all of it has gone."""
    some_games = select(games.c.id).where(games.c.guild_id == guild_id).limit(_GAMES_PURGED_AT_ONCE)
    if game_ids := list(await connection.scalars(some_games)):
        if await delete_some(connection, actions, actions.c.game_id.in_(game_ids), _PURGED_AT_ONCE) < _PURGED_AT_ONCE:
            await connection.execute(delete(games).where(games.c.id.in_(game_ids)))
        return False
    for table in reversed(metadata.sorted_tables):
        is_held = "guild_id" in table.c and table is not servers
        if is_held and await delete_some(connection, table, table.c.guild_id == guild_id, _PURGED_AT_ONCE):
            return False
    # Last, since it is what says that the rest must go.
    await connection.execute(delete(servers).where(servers.c.guild_id == guild_id))
    return True
