"""Drops five columns that only the first release used. Revision 0003 moved what they held that still matters."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.drop_column("games", "title")
    op.drop_column("games", "note")
    op.drop_column("entries", "announced")
    op.drop_index("servers_post_due", "servers")
    op.drop_column("servers", "post_due_at")
    op.drop_column("servers", "post_tried_at")
