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
    false,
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
    # The date of a daily's sheet, ranked or for practice.
    Column("day", Integer),
    UniqueConstraint("slot", name="games_slot"),
    Index("games_owner", "owner_id", "ended_at"),
    Index("games_member", "owner_id", "guild_id"),
    Index("games_guild", "guild_id", "ended_at"),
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
    Index("actions_player", "user_id", "game_id", "version"),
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
    Column("quick_tap", Boolean),  # NULL is off
    Column("welcomed", Boolean, nullable=False),
    # The language that they chose, and the one that Discord last reported.
    Column("language", Text),
    Column("locale", Text),
    Column("has_cleared", Boolean, nullable=False, server_default=false()),
    # The tutorial that is open, and where and when it was last used.
    Column("course", Text),
    Column("course_channel_id", BigInteger),
    Column("course_at", Double),
)

# How far a player has come in each game's tutorial. No row means the start.
lesson_places = Table(
    "lesson_places",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("course", Text, primary_key=True),
    Column("place", Integer, nullable=False),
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

# A shared sheet's marks for stars and its best possible.
goals = Table(
    "goals",
    metadata,
    Column("sheet", Text, primary_key=True),
    Column("goals", Text, nullable=False),
    # Copied out of `goals`, for queries.
    Column("two", Integer, nullable=False),
    Column("three", Integer, nullable=False),
    Column("best", Integer, nullable=False),
)

# A `day` is a date as `date.toordinal()` counts, and a `series` is the key of a game type.
dailies = Table(
    "dailies",
    metadata,
    Column("series", Text, primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("snapshot", Text, nullable=False),
    # Its key in `goals`. One from before there were stars has none until they are worked out.
    Column("sheet", Text),
    # The date was opened before there were stars, so its entries are in the order of `Result.old_sort_key`.
    Column("old_order", Boolean, nullable=False, server_default=false()),
)

# A player's one ranked try. The outcome is filled in when it ends.
attempts = Table(
    "attempts",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("series", Text, primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("cleared", Boolean, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("number", Integer, nullable=False, server_default="0"),
    Column("shared", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("game_id", name="attempts_game"),
)

# All that is left of an erased attempt, until its day has ended everywhere: a keyed hash.
erased_attempts = Table(
    "erased_attempts",
    metadata,
    Column("token", Text, primary_key=True),
    Column("day", Integer, nullable=False),
)

# An attempt as one server counts it: a copy of its result, which stops changing at that server's midnight.
entries = Table(
    "entries",
    metadata,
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
    Column("removed", Boolean, nullable=False),
    # The final place of a clear. Timed work stores the places of a closed day that has an unsettled entry.
    Column("place", Integer),
    Column("settled", Boolean, nullable=False),
    Column("opened_at", Double),
    # From `Result.sort_key`. Lower is better.
    Column("sort_key", Text, nullable=False, server_default=""),
    Column("number", Integer, nullable=False, server_default="0"),
    # What `standings` and `period_standings` add up. Only a clear that counts has stars, and only a clear is measured.
    Column("stars", Integer, nullable=False, server_default="0"),
    Column("above_best", Integer),
    # The form that the player brought to it.
    Column("earlier_form", Double),
    Index("entries_game", "game_id", "guild_id"),
    Index("entries_user", "user_id", "guild_id", "series", "day"),
    # The last two let a count be answered from the index alone.
    Index("entries_order", "guild_id", "series", "day", "sort_key", "user_id", "removed", "finished_at"),
    # `settled` leads, or SQLite would scan this for other questions about a server.
    Index("entries_unsettled", "settled", "guild_id", "series", "day", "closes_at"),
)

# Running totals for all time, so that no table has to read a server's whole history.
standings = Table(
    "standings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("series", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("stars", Integer, nullable=False, server_default="0"),
    Column("above_best", Integer, nullable=False, server_default="0"),
    Column("merit", BigInteger, nullable=False, server_default="0"),
    Index("standings_user", "user_id"),
    Index("standings_order", "guild_id", "series", "merit"),
)

# The same for each `span`, a week or a month, that starts on `first_day`.
period_standings = Table(
    "period_standings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("series", Text, primary_key=True),
    Column("span", Text, primary_key=True),
    Column("first_day", Integer, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("stars", Integer, nullable=False, server_default="0"),
    Column("above_best", Integer, nullable=False, server_default="0"),
    Column("merit", BigInteger, nullable=False, server_default="0"),
    # They won this week before there were stars, and so keep first place.
    Column("old_champion", Boolean, nullable=False, server_default=false()),
    Index("period_standings_user", "user_id", "guild_id"),
    Index("period_standings_order", "guild_id", "series", "span", "first_day", "merit"),
)

# `form` counts the latest daily, as a failure if it is unfinished. Until its day ends, `earlier_form` is shown instead.
forms = Table(
    "forms",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("form", Double),
    Column("earlier_form", Double),
    Column("unfinished_day", Integer),
    Index("forms_user", "user_id"),
)

streaks = Table(
    "streaks",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("length", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    Column("last_chance", Integer, nullable=False),
    Index("streaks_user", "user_id"),
)

# Each player's best game that has ended. Open ones are read from `games`.
bests = Table(
    "bests",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("category", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("game_id", BigInteger, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("reached_at", Double, nullable=False, server_default="0"),
    Index("bests_user", "user_id"),
)

# Who has seen the best line of a variant whose start never changes.
spoilers = Table(
    "spoilers",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("variant", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

contributions = Table(
    "contributions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("moves", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Index("contributions_user", "user_id"),
)

# The points that sharing out a clear moved to or from a player's contributions, kept so that Undo can move them back.
clear_shares = Table(
    "clear_shares",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("stage", Integer, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("points", Integer, nullable=False),
    Index("clear_shares_user", "user_id"),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("channel_id", BigInteger),
    Column("role_id", BigInteger),
    # Channel ids with spaces between. Null is everywhere.
    Column("typed_in", Text),
    # Null is the server's own, as Discord reports it.
    Column("language", Text),
    Column("posted_day", Integer),
    Column("removed_at", Double),
    Column("post_hour", Integer, nullable=False, server_default="0"),
    Column("champion_role_id", BigInteger),
    Column("made_role_id", BigInteger),
)

exclusions = Table(
    "exclusions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
)

# The exclusions of a player who has erased their data, by a keyed hash. They go back to `exclusions` if they return.
erased_exclusions = Table(
    "erased_exclusions",
    metadata,
    Column("token", Text, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
)

# Every request to erase a player, by a keyed hash. It holds their id only until it is finished.
erasures = Table(
    "erasures",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("pending_for", BigInteger),
)

duels = Table(
    "duels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    # Held while it is open, so that two players cannot get two in one place.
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

# The outbox: what the bot has yet to send. bot/contest/announcements.py explains most of the columns.
announcements = Table(
    "announcements",
    metadata,
    Column("key", Text, primary_key=True),
    Column("lane", BigInteger, nullable=False),
    Column("guild_id", BigInteger),
    Column("user_id", BigInteger),
    Column("channel_id", BigInteger),
    # It waits behind announcements that are not.
    Column("patient", Boolean, nullable=False),
    # Null while nothing is queued: the row then keeps a message to edit, or waits for an interaction.
    Column("due_at", Double),
    Column("expires_at", Double),
    Column("message_channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("tried_at", Double),
    Column("stranded", Boolean, nullable=False),
    # Discord's error code, while a refused announcement waits for another try.
    Column("refusal_code", Integer),
    # The lease of the sender that is trying it.
    Column("holder", BigInteger),
    Column("leased_at", Double),
    Column("leased_until", Double, nullable=False, server_default="0"),
    Index("announcements_due", "patient", "due_at"),
    Index("announcements_guild", "guild_id"),
    Index("announcements_user", "user_id"),
)

# The players who have asked for a daily DM. bot/contest/reminders.py explains the columns.
reminders = Table(
    "reminders",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("hour", Integer, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("sent_day", Integer),
    Column("unanswered", Integer, nullable=False),
    Column("dm_channel_id", BigInteger),
    Index("reminders_guild", "guild_id"),
)

# Who holds the champion's role from the bot, which cannot list a role's members.
champions = Table(
    "champions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("role_id", BigInteger, primary_key=True, autoincrement=False),
    Index("champions_user", "user_id"),
)

# A link to the browser board, which becomes a session once it is opened.
web_sessions = Table(
    "web_sessions",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("in_dm", Boolean, nullable=False),
    Column("game_id", BigInteger),
    Column("opened", Boolean, nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("web_sessions_user", "user_id"),
    Index("web_sessions_guild", "guild_id"),
)

puzzle_ratings = Table(
    "puzzle_ratings",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("points", Integer, nullable=False),
    Column("tried", Integer, nullable=False),
    Column("run", Integer, nullable=False),
    Column("best_run", Integer, nullable=False),
    # The latest rated puzzle, its level, and how its first try changed the points.
    Column("game_id", BigInteger),
    Column("level", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    # The player's games up to this time have been searched for missed finishes.
    Column("searched_until", Double, nullable=False, server_default="0"),
)

# Positions from a player's own games that wait to come back as puzzles, the lowest `place` first.
missed_finishes = Table(
    "missed_finishes",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("board", Text, nullable=False),  # for the player's export, which leaves out snapshots
    Column("snapshot", Text, nullable=False),
)

# bot/contest/race.py explains most of the columns of these two.
races = Table(
    "races",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    # Its channel until it is over, so that a channel cannot get two.
    Column("slot", BigInteger),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("minutes", Integer, nullable=False),
    Column("is_alone", Boolean, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("evening", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("starts_at", Double),
    Column("due_at", Double, nullable=False),
    UniqueConstraint("slot", name="races_slot"),
    Index("races_channel", "channel_id", "evening"),
    Index("races_guild", "guild_id"),
)

racers = Table(
    "racers",
    metadata,
    Column("race_id", BigInteger, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, nullable=False),
    Column("game_id", BigInteger, nullable=False),
    Column("solved", Integer, nullable=False),
    # These three are numbers with spaces between.
    Column("times", Text, nullable=False),
    Column("missed", Text, nullable=False),
    Column("best_run", Text, nullable=False),
    Column("won", Boolean, nullable=False),
    Index("racers_user", "user_id"),
    Index("racers_game", "game_id"),
)
