"""Tables that are read from an index: sort keys, points on each entry, totals by week and month, and form."""

from datetime import date

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, Text, text

revision = "0007"
down_revision = "0006"

_PLAUSIBLE_DAYS = f"day BETWEEN {date(2000, 1, 1).toordinal()} AND {date(2200, 1, 1).toordinal()}"


def upgrade() -> None:
    op.add_column("entries", Column("opened_at", Double))
    op.add_column("entries", Column("sort_key", Text, nullable=False, server_default=""))
    op.add_column("entries", Column("award", Integer, nullable=False, server_default="0"))
    op.add_column("entries", Column("over_par", Integer))
    op.add_column("entries", Column("earlier_form", Double))
    op.add_column("bests", Column("reached_at", Double, nullable=False, server_default="0"))
    _create_tables()
    _fill_columns()
    _total_weeks()
    _total_months()
    op.drop_index("entries_user", "entries")
    op.create_index("entries_user", "entries", ["user_id", "guild_id", "series", "day"])
    op.create_index(
        "entries_order", "entries", ["guild_id", "series", "day", "sort_key", "user_id", "removed", "finished_at"]
    )
    op.create_index("standings_order", "standings", ["guild_id", "series", "points", "wins", "clears"])
    op.create_index("actions_player", "actions", ["user_id", "game_id", "version"])


def _create_tables() -> None:
    op.create_table(
        "period_standings",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("series", Text, primary_key=True),
        Column("span", Text, primary_key=True),
        Column("first_day", Integer, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("points", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("clears", Integer, nullable=False),
        Index("period_standings_user", "user_id", "guild_id"),
        Index("period_standings_order", "guild_id", "series", "span", "first_day", "points", "wins", "clears"),
    )
    op.create_table(
        "forms",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("form", Double),
        Column("earlier_form", Double),
        Column("unfinished_day", Integer),
        Index("forms_user", "user_id"),
    )
    op.create_table(
        "clear_shares",
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("stage", Integer, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("points", Integer, nullable=False),
        Index("clear_shares_user", "user_id"),
    )
    op.create_table(
        "spoilers",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("variant", Text, primary_key=True),
        Column("seen_at", Double, nullable=False),
    )


def _digits(*figures: str) -> str:
    return " || ".join(f"CAST(500000 + {figure} AS TEXT)" for figure in figures)


def _fill_columns() -> None:
    """Gives stored entries the sort key that `Result.sort_key` gives, and the points that their places earned."""
    microseconds = "CASE WHEN cleared THEN coalesce(finished_at, 0) ELSE 0 END * 1000000"
    if op.get_bind().dialect.name == "postgresql":  # whose cast rounds, where SQLite's cuts off
        microseconds = f"floor({microseconds})"
    finished = f"CAST({microseconds} AS BIGINT)"
    op.execute(f"""
        UPDATE entries SET
            opened_at = (SELECT created_at FROM games WHERE games.id = entries.game_id),
            sort_key = {_digits("digits_left", "CAST(hinted AS INTEGER)")} || CASE series
                WHEN 'doodle' THEN {_digits("score", "moves")}
                ELSE {_digits("adds", "moves", "(-score)")} || CAST(1000000000000000 + {finished} AS TEXT)
            END,
            award = CASE
                WHEN place IS NULL THEN 0 WHEN place = 1 THEN 10 WHEN place = 2 THEN 8
                WHEN place BETWEEN 3 AND 7 THEN 9 - place ELSE 1
            END
    """)
    last_action = "(SELECT updated_at FROM games WHERE games.id = bests.game_id)"
    op.execute(f"UPDATE bests SET reached_at = coalesce({last_action}, ended_at)")


def _total_weeks() -> None:
    monday = "day - (day - 1) % 7"
    op.execute(f"""
        INSERT INTO period_standings (guild_id, series, span, first_day, user_id, points, wins, clears)
        SELECT guild_id, series, 'week', first_day, user_id,
            sum(CASE WHEN nth_best <= 5 THEN award ELSE 0 END), sum(CASE WHEN award = 10 THEN 1 ELSE 0 END), count(*)
        FROM (
            SELECT guild_id, series, user_id, award, {monday} AS first_day,
                row_number() OVER (PARTITION BY guild_id, series, user_id, {monday} ORDER BY award DESC) AS nth_best
            FROM entries WHERE award > 0 AND {_PLAUSIBLE_DAYS}
        ) AS clears
        GROUP BY guild_id, series, first_day, user_id
    """)


def _total_months() -> None:
    played = op.get_bind().scalars(text(f"SELECT DISTINCT day FROM entries WHERE {_PLAUSIBLE_DAYS}"))
    firsts = sorted({date.fromordinal(day).replace(day=1).toordinal() for day in played}, reverse=True)
    if not firsts:
        return
    first_day = f"CASE {' '.join(f'WHEN day >= {first} THEN {first}' for first in firsts)} END"
    op.execute(f"""
        INSERT INTO period_standings (guild_id, series, span, first_day, user_id, points, wins, clears)
        SELECT guild_id, series, 'month', {first_day}, user_id,
            sum(award), sum(CASE WHEN award = 10 THEN 1 ELSE 0 END), count(*)
        FROM entries WHERE award > 0 AND {_PLAUSIBLE_DAYS}
        GROUP BY guild_id, series, {first_day}, user_id
    """)
