"""Players gain the Quick tap setting, and notes of whether they have cleared a sheet and been told what par is."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("players", Column("quick_tap", Boolean))
    op.add_column("players", Column("has_cleared", Boolean, nullable=False, server_default=false()))
    op.add_column("players", Column("knows_par", Boolean, nullable=False, server_default=false()))
    op.execute(
        "UPDATE players SET has_cleared = TRUE "
        "WHERE user_id IN (SELECT owner_id FROM games WHERE stage > 1 OR ending = 'won')"
    )
