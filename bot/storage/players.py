"""Players' names, preferences and places in the tutorials."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlalchemy import Row, and_, bindparam, func, select, update

from bot.records import Actor, Pad, Preferences, Style
from bot.storage import erasures, web_sessions
from bot.storage.database import Connection, upsert
from bot.storage.prepared import Prepared
from bot.storage.rows import put
from bot.storage.schema import lesson_places, members, players
from renderers.view import Theme

_IN_SERVER = and_(members.c.user_id == players.c.user_id, members.c.guild_id == bindparam("guild"))
_NAMED = select(players, func.coalesce(members.c.name, players.c.username).label("name")).outerjoin(members, _IN_SERVER)
_PROFILES = _NAMED.where(players.c.user_id.in_(bindparam("users", expanding=True)))
_PROFILE = Prepared(_NAMED.where(players.c.user_id == bindparam("user")))
_CHANGE = Prepared(update(players).where(players.c.user_id == bindparam("user")))


class Profile(NamedTuple):
    username: str
    name: str  # in the server asked about, else the username
    preferences: Preferences = Preferences()
    welcomed: bool = False  # has been offered the tutorial
    course: str | None = None  # the tutorial that is open
    course_channel_id: int | None = None
    course_at: float | None = None
    has_cleared: bool = False  # has ever cleared a sheet
    locale: str | None = None  # their language when Discord last told it

    @property
    def language(self) -> str | None:
        return self.preferences.language or self.locale


async def profiles(connection: Connection, guild_id: int | None, user_ids: Collection[int]) -> dict[int, Profile]:
    if len(user_ids) == 1:  # as for a move, whenever the cache has let its player go
        row = await _PROFILE.run(connection, {"guild": guild_id, "user": min(user_ids)})
        return {row.user_id: _profile_of(row)} if row else {}
    rows = await connection.execute(_PROFILES, {"guild": guild_id, "users": list(user_ids)})
    return {row.user_id: _profile_of(row) for row in rows}


def _profile_of(row: Row[*tuple[Any, ...]]) -> Profile:
    preferences = Preferences(
        Style(row.style), row.one_column, Theme(row.theme), Pad(row.pad), quick_tap=row.quick_tap, language=row.language
    )
    return Profile(
        row.username,
        row.name,
        preferences,
        welcomed=row.welcomed,
        course=row.course,
        course_channel_id=row.course_channel_id,
        course_at=row.course_at,
        has_cleared=row.has_cleared,
        locale=row.locale,
    )


def with_news_from(actor: Actor, stored: Profile | None) -> Profile:
    """Returns a profile as `remember` would leave it."""
    if stored and not actor.has_current_names:
        return stored
    name = actor.name if actor.guild_id else actor.username
    profile = stored or Profile(actor.username, name)
    return profile._replace(username=actor.username, name=name, locale=actor.locale or profile.locale)


async def remember(connection: Connection, actor: Actor) -> None:
    """Adds a player who is new, or updates their names and locale. Raises `SessionEnded`."""
    await web_sessions.require_session(connection, actor)
    newcomer = asdict(Preferences()) | {"welcomed": False}
    latest = {"username": actor.username} | ({"locale": actor.locale} if actor.locale else {})
    player = upsert(connection, players).values(user_id=actor.user_id, **latest, **newcomer)
    if not actor.has_current_names:
        await connection.execute(player.on_conflict_do_nothing())
        return
    await connection.execute(player.on_conflict_do_update(index_elements=["user_id"], set_=latest))
    await erasures.bring_back_exclusions(connection, actor.user_id)
    if actor.guild_id is not None:
        await put(connection, members, {"guild_id": actor.guild_id, "user_id": actor.user_id, "name": actor.name})


async def change(connection: Connection, user_id: int, **values: object) -> None:
    await _CHANGE.run(connection, values | {"user": user_id})


async def lesson_place(connection: Connection, user_id: int, course: str) -> int:
    """Returns how far a player has come in a game's tutorial."""
    theirs = select(lesson_places.c.place).where(lesson_places.c.user_id == user_id, lesson_places.c.course == course)
    return await connection.scalar(theirs) or 0


async def keep_lesson_place(connection: Connection, user_id: int, course: str, place: int) -> None:
    await put(connection, lesson_places, {"user_id": user_id, "course": course, "place": place})
