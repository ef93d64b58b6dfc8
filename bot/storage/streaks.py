"""Each member's streak in a server, kept up to date so that its table need not read their history."""

from sqlalchemy import select

from bot.contest.streaks import Streak, streak_of
from bot.storage import dailies
from bot.storage.database import Connection
from bot.storage.rows import put
from bot.storage.schema import streaks


async def count(connection: Connection, user_id: int, guild_id: int | None) -> Streak:
    """From the dailies that they opened in a server, or from all of them."""
    return streak_of([each.day for each in await dailies.attempts_by(connection, user_id, guild_id) if each.cleared])


async def refresh(connection: Connection, user_id: int, guild_id: int) -> None:
    streak = await count(connection, user_id, guild_id)
    await put(connection, streaks, {"guild_id": guild_id, "user_id": user_id, **streak._asdict()})


async def in_server(connection: Connection, guild_id: int) -> dict[int, Streak]:
    everyone = select(streaks.c.user_id, *streaks.c[Streak._fields]).where(streaks.c.guild_id == guild_id)
    return {user_id: Streak(*streak) for user_id, *streak in await connection.execute(everyone) if streak[0]}
