"""Puzzle ratings, and the missed finishes that come back as puzzles."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Integer, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "puzzle_ratings",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("points", Integer, nullable=False),
        Column("tried", Integer, nullable=False),
        Column("run", Integer, nullable=False),
        Column("best_run", Integer, nullable=False),
        Column("game_id", BigInteger),
        Column("level", Integer, nullable=False),
        Column("change", Integer, nullable=False),
        Column("searched_until", Double, nullable=False, server_default="0"),
    )
    op.create_table(
        "missed_finishes",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("place", Integer, primary_key=True, autoincrement=False),
        Column("board", Text, nullable=False),
        Column("snapshot", Text, nullable=False),
    )
