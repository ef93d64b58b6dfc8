"""The language that a player or a server has chosen, and a player's language in Discord."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("players", Column("language", Text))
    op.add_column("players", Column("locale", Text))
    op.add_column("servers", Column("language", Text))
