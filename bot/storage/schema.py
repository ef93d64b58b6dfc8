"""The tables as they are today. Change them only together with a new revision in migrations/versions."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    # Held while a solo or shared game is open, so that a channel cannot get two.
    Column("slot", Text),
    Column("owner_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("ranked", Boolean, nullable=False),
    Column("title", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("style", Text),
    # Copied out of the snapshot, for queries.
    Column("variant", Text, nullable=False),
    Column("level", Text),
    Column("ending", Text),
    Column("score", Integer, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("sheet", Integer, nullable=False),
    Column("shown_at", Double),
    Column("sealed_until", Double),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("snapshot", Text, nullable=False),
    # The game that will replace this one if its player confirms.
    Column("successor", Text),
    UniqueConstraint("slot", name="games_slot"),
    Index("games_owner", "owner_id", "ended_at"),
    Index("games_guild", "guild_id"),
)

actions = Table(
    "actions",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, nullable=False),
    # Discord's id for the message or interaction, so that one delivered twice counts once.
    Column("event_id", BigInteger),
    Column("line", Text, nullable=False),
    Column("at", Double, nullable=False),
    UniqueConstraint("user_id", "event_id", name="actions_event"),
)

# The open games that a player has opened or played in a channel. The highest `recency` is the one commands act on.
focus = Table(
    "focus",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("recency", Integer, nullable=False),
    Index("focus_game", "game_id"),
)

players = Table(
    "players",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("username", Text, nullable=False),
    Column("style", Text, nullable=False),
    Column("one_column", Boolean, nullable=False),
    Column("theme", Text, nullable=False),
    Column("pad", Text, nullable=False),
    Column("welcomed", Boolean, nullable=False),
    Column("match_lesson", Integer, nullable=False),
    Column("doodle_lesson", Integer, nullable=False),
    # The tutorial that is open, and where and when it was last used.
    Column("course", Text),
    Column("course_channel_id", BigInteger),
    Column("course_at", Double),
)

# What a player was last called in a server: the bot never asks Discord for member lists.
members = Table(
    "members",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Index("members_user", "user_id"),
)

pars = Table(
    "pars",
    metadata,
    Column("sheet", Text, primary_key=True),
    Column("par", Text, nullable=False),
)
