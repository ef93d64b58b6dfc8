"""The role that the bot made in a server, a reminder's DM channel, and why an announcement was refused."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("servers", Column("made_role_id", BigInteger))
    op.add_column("reminders", Column("dm_channel_id", BigInteger))
    op.add_column("announcements", Column("refusal_code", Integer))
