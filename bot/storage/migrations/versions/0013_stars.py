"""One number and stars, in place of par and points by place. Timed work counts the stars of stored results."""

import json
from contextlib import suppress

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, false, text

revision = "0013"
down_revision = "0012"

_OLD_CHAMPION = 10**15
_GAMES_AT_ONCE = 500
_TOTALS = {
    "standings": ["guild_id", "series"],
    "period_standings": ["guild_id", "series", "span", "first_day"],
}


def upgrade() -> None:
    _add_columns()
    op.execute("UPDATE dailies SET old_order = TRUE WHERE day IN (SELECT day FROM attempts)")
    _fill_numbers()
    _keep_champions()
    _drop_columns()


def _add_columns() -> None:
    op.create_table(
        "goals",
        Column("sheet", Text, primary_key=True),
        Column("goals", Text, nullable=False),
        Column("two", Integer, nullable=False),
        Column("three", Integer, nullable=False),
        Column("best", Integer, nullable=False),
    )
    op.add_column("dailies", Column("sheet", Text))
    op.add_column("dailies", Column("old_order", Boolean, nullable=False, server_default=false()))
    op.add_column("attempts", Column("number", Integer, nullable=False, server_default="0"))
    op.add_column("attempts", Column("shared", Boolean, nullable=False, server_default=false()))
    op.add_column("entries", Column("number", Integer, nullable=False, server_default="0"))
    op.add_column("entries", Column("stars", Integer, nullable=False, server_default="0"))
    op.add_column("entries", Column("above_best", Integer))
    for table in _TOTALS:
        op.add_column(table, Column("stars", Integer, nullable=False, server_default="0"))
        op.add_column(table, Column("above_best", Integer, nullable=False, server_default="0"))
        op.add_column(table, Column("merit", BigInteger, nullable=False, server_default="0"))
    op.add_column("period_standings", Column("old_champion", Boolean, nullable=False, server_default=false()))


def _fill_numbers() -> None:
    """Gives each result its number. Only a game's snapshot counts its hints and bonuses, so some are read."""
    connection = op.get_bind()
    op.execute("""
        UPDATE entries SET number = CASE series
            WHEN 'doodle' THEN score + 6 * CAST(hinted AS INTEGER)
            ELSE moves + 3 * adds + 3 * CAST(hinted AS INTEGER)
        END
    """)
    op.execute("""
        UPDATE attempts SET number = coalesce(
            (SELECT max(number) FROM entries WHERE entries.game_id = attempts.game_id), moves
        ) WHERE ended
    """)
    following = text("""
        SELECT game_id, series, snapshot FROM attempts JOIN games ON games.id = game_id
        WHERE game_id > :last AND ended AND (games.hinted OR series = 'doodle' OR NOT EXISTS (
            SELECT 1 FROM entries WHERE entries.game_id = attempts.game_id AND finished_at IS NOT NULL
        )) ORDER BY game_id LIMIT :count
    """)
    last = -1
    while rows := connection.execute(following, {"last": last, "count": _GAMES_AT_ONCE}).all():
        last, numbers = rows[-1].game_id, []
        for game_id, series, snapshot in rows:
            with suppress(ValueError, LookupError, TypeError):  # a damaged game keeps the figure from its columns
                numbers.append({"game": game_id, "number": _number(series, snapshot)})
        if numbers:
            connection.execute(text("UPDATE attempts SET number = :number WHERE game_id = :game"), numbers)
            finished = "UPDATE entries SET number = :number WHERE game_id = :game AND finished_at IS NOT NULL"
            connection.execute(text(finished), numbers)


def _number(series: str, snapshot: str) -> int:
    game = json.loads(snapshot)
    matches, hints, position = game["matches"], game["hints"], game["position"]
    if series == "doodle":
        return int(2 * matches + 6 * hints + 20 * position["bonuses_spent"])
    return int(matches + 3 * hints + 3 * position["adds"])


def _keep_champions() -> None:
    """Marks who leads each week on points. The first start takes that back for a week that has not ended."""
    op.execute(f"""
        UPDATE period_standings SET old_champion = TRUE, merit = {_OLD_CHAMPION}
        WHERE span = 'week' AND points > 0 AND NOT EXISTS (
            SELECT 1 FROM period_standings AS rival
            WHERE (rival.guild_id, rival.series, rival.span, rival.first_day)
                = (period_standings.guild_id, period_standings.series, 'week', period_standings.first_day)
            AND (rival.points, rival.wins, rival.clears)
                > (period_standings.points, period_standings.wins, period_standings.clears)
        )
    """)


def _drop_columns() -> None:
    for table, key in _TOTALS.items():
        op.drop_index(f"{table}_order", table)
        for column in ("points", "wins", "clears"):
            op.drop_column(table, column)
        op.create_index(f"{table}_order", table, [*key, "merit"])
    for column in ("at_par", "beat_par", "hinted_at"):
        op.drop_column("attempts", column)
    for column in ("award", "over_par"):
        op.drop_column("entries", column)
    op.drop_column("players", "knows_par")
