"""Games with their actions, players and pars."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Text, UniqueConstraint

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "meta",
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("version", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("slot", Text),
        Column("owner_id", BigInteger, nullable=False),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("ranked", Boolean, nullable=False),
        Column("title", Text, nullable=False),
        Column("note", Text, nullable=False),
        Column("style", Text),
        Column("variant", Text, nullable=False),
        Column("level", Text),
        Column("ending", Text),
        Column("score", Integer, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("hinted", Boolean, nullable=False),
        Column("sheet", Integer, nullable=False),
        Column("shown_at", Double),
        Column("sealed_until", Double),
        Column("created_at", Double, nullable=False),
        Column("updated_at", Double, nullable=False),
        Column("ended_at", Double),
        Column("snapshot", Text, nullable=False),
        Column("successor", Text),
        UniqueConstraint("slot", name="games_slot"),
        Index("games_owner", "owner_id", "ended_at"),
        Index("games_guild", "guild_id"),
    )
    op.create_table(
        "actions",
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, nullable=False),
        Column("event_id", BigInteger),
        Column("line", Text, nullable=False),
        Column("at", Double, nullable=False),
        UniqueConstraint("user_id", "event_id", name="actions_event"),
    )
    op.create_table(
        "focus",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("recency", Integer, nullable=False),
        Index("focus_game", "game_id"),
    )
    op.create_table(
        "players",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("username", Text, nullable=False),
        Column("style", Text, nullable=False),
        Column("one_column", Boolean, nullable=False),
        Column("theme", Text, nullable=False),
        Column("pad", Text, nullable=False),
        Column("welcomed", Boolean, nullable=False),
        Column("match_lesson", Integer, nullable=False),
        Column("doodle_lesson", Integer, nullable=False),
        Column("course", Text),
        Column("course_channel_id", BigInteger),
        Column("course_at", Double),
    )
    op.create_table(
        "members",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("name", Text, nullable=False),
        Index("members_user", "user_id"),
    )
    op.create_table(
        "pars",
        Column("sheet", Text, primary_key=True),
        Column("par", Text, nullable=False),
    )
