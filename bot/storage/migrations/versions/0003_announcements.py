"""The outbox, reminders, the hour of the morning post, the champion's role, and more about each daily played."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Text, false

revision = "0003"
down_revision = "0002"

# A daily's number was kept only in its title. Daily #1 is day 739617.
_DATE_DAILIES = """
UPDATE games SET day = 739616 + CAST(substr(title, {start}) AS INTEGER) WHERE kind = 'daily' AND title LIKE '{name} #%'
"""
_OWE_MORNING_POSTS = """
INSERT INTO announcements (key, lane, guild_id, patient, stranded, due_at, tried_at)
SELECT 'post:' || guild_id, guild_id, guild_id, true, false, coalesce(post_due_at, 0), post_tried_at
FROM servers WHERE channel_id IS NOT NULL
"""
_OWE_UNTOLD_RESULTS = """
INSERT INTO announcements (key, lane, guild_id, channel_id, patient, stranded, due_at, expires_at)
SELECT 'card:' || guild_id || ':' || series || ':' || day, guild_id, guild_id, min(channel_id), false, false,
    min(finished_at), max(closes_at) + 172800
FROM entries WHERE NOT announced AND NOT removed AND NOT settled AND finished_at IS NOT NULL
GROUP BY guild_id, series, day
"""


def upgrade() -> None:
    op.add_column("games", Column("day", Integer))
    op.add_column("attempts", Column("beat_par", Boolean, nullable=False, server_default=false()))
    op.add_column("attempts", Column("hinted_at", Text, nullable=False, server_default=""))
    op.add_column("servers", Column("post_hour", Integer, nullable=False, server_default="0"))
    op.add_column("servers", Column("champion_role_id", BigInteger))
    op.create_table(
        "announcements",
        Column("key", Text, primary_key=True),
        Column("lane", BigInteger, nullable=False),
        Column("guild_id", BigInteger),
        Column("user_id", BigInteger),
        Column("channel_id", BigInteger),
        Column("patient", Boolean, nullable=False),
        Column("due_at", Double),
        Column("expires_at", Double),
        Column("message_channel_id", BigInteger),
        Column("message_id", BigInteger),
        Column("revision", Integer, nullable=False, server_default="0"),
        Column("tries", Integer, nullable=False, server_default="0"),
        Column("tried_at", Double),
        Column("stranded", Boolean, nullable=False),
        Column("holder", BigInteger),
        Column("leased_at", Double),
        Column("leased_until", Double, nullable=False, server_default="0"),
        Index("announcements_due", "patient", "due_at"),
        Index("announcements_guild", "guild_id"),
        Index("announcements_user", "user_id"),
    )
    op.create_table(
        "reminders",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("hour", Integer, nullable=False),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger),
        Column("sent_day", Integer),
        Column("unanswered", Integer, nullable=False),
        Index("reminders_guild", "guild_id"),
    )
    op.create_table(
        "champions",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("role_id", BigInteger, primary_key=True, autoincrement=False),
        Index("champions_user", "user_id"),
    )
    for name in ("Daily", "Doodle daily"):
        op.execute(_DATE_DAILIES.format(name=name, start=len(f"{name} #") + 1))
    op.execute(_OWE_MORNING_POSTS)
    op.execute(_OWE_UNTOLD_RESULTS)
