"""A player's place in each tutorial moves from a column for each game to a row for each game."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "lesson_places",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("course", Text, primary_key=True),
        Column("place", Integer, nullable=False),
    )
    for course in ("match", "doodle"):
        op.execute(
            "INSERT INTO lesson_places (user_id, course, place) "
            f"SELECT user_id, '{course}', {course}_lesson FROM players WHERE {course}_lesson <> 0"
        )
    with op.batch_alter_table("players") as players:
        players.drop_column("match_lesson")
        players.drop_column("doodle_lesson")
