"""Dailies, leaderboards, duels and server settings."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Text, UniqueConstraint

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_index("games_member", "games", ["owner_id", "guild_id"])
    op.drop_index("games_guild", "games")
    op.create_index("games_guild", "games", ["guild_id", "ended_at"])
    op.create_table(
        "dailies",
        Column("series", Text, primary_key=True),
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("snapshot", Text, nullable=False),
    )
    op.create_table(
        "attempts",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("series", Text, primary_key=True),
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        Column("ended", Boolean, nullable=False),
        Column("cleared", Boolean, nullable=False),
        Column("moves", Integer, nullable=False),
        Column("at_par", Boolean, nullable=False),
        UniqueConstraint("game_id", name="attempts_game"),
    )
    op.create_table(
        "erased_attempts",
        Column("token", Text, primary_key=True),
        Column("day", Integer, nullable=False),
    )
    op.create_table(
        "entries",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("series", Text, primary_key=True),
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        Column("channel_id", BigInteger, nullable=False),
        Column("cleared", Boolean, nullable=False),
        Column("hinted", Boolean, nullable=False),
        Column("adds", Integer, nullable=False),
        Column("moves", Integer, nullable=False),
        Column("score", Integer, nullable=False),
        Column("digits_left", Integer, nullable=False),
        Column("finished_at", Double),
        Column("closes_at", Double, nullable=False),
        Column("announced", Boolean, nullable=False),
        Column("removed", Boolean, nullable=False),
        Column("place", Integer),
        Column("settled", Boolean, nullable=False),
        Index("entries_game", "game_id", "guild_id"),
        Index("entries_user", "user_id", "guild_id"),
        Index("entries_unsettled", "settled", "guild_id", "series", "day", "closes_at"),
    )
    op.create_table(
        "standings",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("series", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("points", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("clears", Integer, nullable=False),
        Index("standings_user", "user_id"),
    )
    op.create_table(
        "streaks",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("length", Integer, nullable=False),
        Column("best", Integer, nullable=False),
        Column("last_chance", Integer, nullable=False),
        Index("streaks_user", "user_id"),
    )
    op.create_table(
        "bests",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("category", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("game_id", BigInteger, nullable=False),
        Column("hinted", Boolean, nullable=False),
        Column("score", Integer, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("ended_at", Double, nullable=False),
        Index("bests_user", "user_id"),
    )
    op.create_table(
        "contributions",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("moves", Integer, nullable=False),
        Column("points", Integer, nullable=False),
        Index("contributions_user", "user_id"),
    )
    op.create_table(
        "servers",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("zone", Text, nullable=False, server_default="UTC"),
        Column("channel_id", BigInteger),
        Column("role_id", BigInteger),
        Column("typed_in", Text),
        Column("posted_day", Integer),
        Column("post_due_at", Double),
        Column("post_tried_at", Double),
        Column("removed_at", Double),
        Index("servers_post_due", "post_due_at"),
    )
    op.create_table(
        "exclusions",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_table(
        "duels",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("state", Text, nullable=False),
        Column("slot", Text),
        Column("guild_id", BigInteger),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("challenger_id", BigInteger, nullable=False),
        Column("opponent_id", BigInteger, nullable=False),
        Column("challenger_game", BigInteger),
        Column("opponent_game", BigInteger),
        Column("winner_id", BigInteger),
        Column("expires_at", Double, nullable=False),
        UniqueConstraint("slot", name="duels_slot"),
        Index("duels_state", "state"),
        Index("duels_challenger", "challenger_id"),
        Index("duels_opponent", "opponent_id"),
        Index("duels_guild", "guild_id"),
    )
