"""The reminders that players have asked for."""

from sqlalchemy import delete, select, update

from bot.contest.days import Day
from bot.contest.reminders import Reminder
from bot.storage.database import Connection
from bot.storage.rows import put
from bot.storage.schema import reminders

_REMINDERS = select(*reminders.c[Reminder._fields])


async def get(connection: Connection, user_id: int) -> Reminder | None:
    row = (await connection.execute(_REMINDERS.where(reminders.c.user_id == user_id))).first()
    return Reminder(*row) if row else None


async def save(connection: Connection, reminder: Reminder) -> None:
    await put(connection, reminders, reminder._asdict())


async def note_sent(connection: Connection, user_id: int, day: Day, unanswered: int) -> None:
    theirs = update(reminders).where(reminders.c.user_id == user_id)
    await connection.execute(theirs.values(sent_day=day, unanswered=unanswered))


async def set_dm_channel(connection: Connection, user_id: int, channel_id: int | None) -> None:
    await connection.execute(update(reminders).where(reminders.c.user_id == user_id).values(dm_channel_id=channel_id))


async def remove(connection: Connection, user_id: int) -> None:
    await connection.execute(delete(reminders).where(reminders.c.user_id == user_id))
