"""A server's settings, and its removal."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, update

from bot.contest.days import Day
from bot.contest.server import Server
from bot.storage.database import Connection, upsert
from bot.storage.rows import delete_some, delete_some_games, put
from bot.storage.schema import exclusions, games, metadata, servers

_PURGED_AT_ONCE = 250  # rows: SQLite's one writer must not be held for long
_GAMES_PURGED_AT_ONCE = 50
_SERVER = select(servers).where(servers.c.guild_id == bindparam("guild"))


async def get(connection: Connection, guild_id: int) -> Server:
    row = (await connection.execute(_SERVER, {"guild": guild_id})).first()
    if row is None:
        return Server(guild_id)
    typed_in = None if row.typed_in is None else tuple(map(int, row.typed_in.split()))
    return Server(
        guild_id,
        zone_name=row.zone,
        channel_id=row.channel_id,
        role_id=row.role_id,
        typed_in=typed_in,
        posted_day=row.posted_day,
        post_hour=row.post_hour,
        champion_role_id=row.champion_role_id,
        made_role_id=row.made_role_id,
        language=row.language,
    )


async def save(connection: Connection, server: Server) -> None:
    """Stores what the admins have chosen."""
    typed_in = None if server.typed_in is None else " ".join(map(str, server.typed_in))
    as_they_are = ("channel_id", "role_id", "post_hour", "champion_role_id", "made_role_id", "language")
    chosen = {name: getattr(server, name) for name in as_they_are}
    await put(
        connection, servers, {"guild_id": server.guild_id, "zone": server.zone_name, "typed_in": typed_in} | chosen
    )


async def add(connection: Connection, guild_id: int) -> bool:
    """Stores a server with the default settings. Returns False, and changes nothing, if it is known already."""
    adding = upsert(connection, servers).values(guild_id=guild_id).on_conflict_do_nothing()
    return bool((await connection.execute(adding)).rowcount)


async def note_posted(connection: Connection, guild_id: int, day: Day) -> None:
    await connection.execute(update(servers).where(servers.c.guild_id == guild_id).values(posted_day=day))


async def excluded(connection: Connection, guild_id: int) -> set[int]:
    return set(await connection.scalars(select(exclusions.c.user_id).where(exclusions.c.guild_id == guild_id)))


async def set_excluded(connection: Connection, guild_id: int, user_id: int, is_excluded: bool) -> None:
    if is_excluded:
        await put(connection, exclusions, {"guild_id": guild_id, "user_id": user_id})
    else:
        await connection.execute(delete(exclusions).filter_by(guild_id=guild_id, user_id=user_id))


async def removal_times(connection: Connection) -> dict[int, float | None]:
    """Returns every known server, with the time at which it removed the bot."""
    rows = await connection.execute(select(servers.c.guild_id, servers.c.removed_at))
    return {row.guild_id: row.removed_at for row in rows}


async def set_removed(connection: Connection, guild_ids: Collection[int], at: float | None) -> None:
    await put(connection, servers, *({"guild_id": guild_id, "removed_at": at} for guild_id in guild_ids))


async def purge_some(connection: Connection, guild_id: int) -> bool:
    """Deletes a part of what is held for a server. Returns True once all of it has gone."""
    if await delete_some_games(connection, games.c.guild_id == guild_id, _GAMES_PURGED_AT_ONCE, _PURGED_AT_ONCE):
        return False
    for table in reversed(metadata.sorted_tables):
        is_held = "guild_id" in table.c and table is not servers
        if is_held and await delete_some(connection, table, table.c.guild_id == guild_id, _PURGED_AT_ONCE):
            return False
    # Last, since it is what says that the rest must go.
    await connection.execute(delete(servers).where(servers.c.guild_id == guild_id))
    return True
