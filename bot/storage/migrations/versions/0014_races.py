"""Races, and who ran in them."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "races",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("version", Integer, nullable=False),
        Column("phase", Text, nullable=False),
        Column("slot", BigInteger),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("minutes", Integer, nullable=False),
        Column("is_alone", Boolean, nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("evening", BigInteger, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("starts_at", Double),
        Column("due_at", Double, nullable=False),
        UniqueConstraint("slot", name="races_slot"),
    )
    op.create_index("races_channel", "races", ["channel_id", "evening"])
    op.create_index("races_guild", "races", ["guild_id"])
    op.create_table(
        "racers",
        Column("race_id", BigInteger, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("number", Integer, nullable=False),
        Column("game_id", BigInteger, nullable=False),
        Column("solved", Integer, nullable=False),
        Column("times", Text, nullable=False),
        Column("missed", Text, nullable=False),
        Column("best_run", Text, nullable=False),
        Column("won", Boolean, nullable=False),
    )
    op.create_index("racers_user", "racers", ["user_id"])
    op.create_index("racers_game", "racers", ["game_id"])
