"""Links to the browser board, and their sessions."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "web_sessions",
        Column("secret_hash", Text, primary_key=True),
        Column("user_id", BigInteger, nullable=False),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger, nullable=False),
        Column("in_dm", Boolean, nullable=False),
        Column("game_id", BigInteger),
        Column("opened", Boolean, nullable=False),
        Column("expires_at", Double, nullable=False),
        Index("web_sessions_user", "user_id"),
        Index("web_sessions_guild", "guild_id"),
    )
