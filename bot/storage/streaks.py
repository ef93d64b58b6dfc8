"""Each member's streak in a server, kept up to date so that its table need not read their history."""

from sqlalchemy import and_, case

from bot.contest.days import Day
from bot.contest.streaks import Streak, streak_of
from bot.storage import dailies
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, is_not_excluded
from bot.storage.rows import put
from bot.storage.schema import streaks


async def count(connection: Connection, user_id: int, guild_id: int | None) -> Streak:
    """Counts a player's streak from the dailies that they opened in a server, or from all of them."""
    return streak_of(await dailies.days_cleared(connection, user_id, guild_id))


async def refresh(connection: Connection, user_id: int, guild_id: int) -> None:
    streak = await count(connection, user_id, guild_id)
    await put(connection, streaks, {"guild_id": guild_id, "user_id": user_id, **streak._asdict()})


def ranking(guild_id: int, today: Day) -> Ranking[Streak]:
    """Describes the table. Each `length` is as of today, so 0 for a streak that has ended."""
    length = case((streaks.c.last_chance >= today, streaks.c.length), else_=0)
    where = and_(streaks.c.guild_id == guild_id, streaks.c.length > 0, is_not_excluded(streaks.c.user_id, guild_id))
    values = length, streaks.c.best, streaks.c.last_chance
    return Ranking(streaks.c.user_id, values, Streak, where, [length, streaks.c.best], higher_wins=True)
