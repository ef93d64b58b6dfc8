"""Requests to erase a player, and the exclusions that outlast one."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "erasures",
        Column("mark", Text, primary_key=True),
        Column("pending_for", BigInteger),
    )
    op.create_table(
        "erased_exclusions",
        Column("token", Text, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    )
