"""Which open game a player's commands act on."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import bindparam, exists, func, or_, select

from bot.records import Actor, GameRecord
from bot.storage.database import Connection, upsert
from bot.storage.games import RECORDS, record_of
from bot.storage.prepared import Prepared
from bot.storage.rows import built_once
from bot.storage.schema import focus, games
from bot.storage.web_sessions import require_session

_HERE = focus.c.channel_id == bindparam("channel_id")
_NEXT_RECENCY = select(func.coalesce(func.max(focus.c.recency), 0) + 1).where(focus.c.user_id == bindparam("user"))


class Found(NamedTuple):
    record: GameRecord
    in_focus: bool  # playing it needs no `touch`
    has_joined: bool = True  # False for a shared game that the player has not touched


async def find(
    connection: Connection, actor: Actor, private_kinds: tuple[str, ...], *, skip_private: bool
) -> Found | None:
    """Returns the open game that the player used last here."""
    latest = _latest(private_kinds, in_dm=actor.in_dm, skip_private=skip_private)
    row = await latest.run(connection, {"user_id": actor.user_id, "channel_id": actor.channel_id})
    return Found(record_of(row), in_focus=row.in_focus) if row else None


async def touch(connection: Connection, actor: Actor, game_id: int) -> None:
    """Makes a game the one that the player used last here."""
    await require_session(connection, actor)
    row = {"user": actor.user_id, "user_id": actor.user_id, "channel_id": actor.channel_id, "game_id": game_id}
    await _touching(connection).run(connection, row)


@cache
def _latest(private_kinds: tuple[str, ...], *, in_dm: bool, skip_private: bool) -> Prepared:
    """Builds the search. A DM also reaches private games opened elsewhere, since only there can they be typed."""
    is_private = or_(*(games.c.kind == kind for kind in private_kinds))
    other = focus.alias()
    same_place = other.c.user_id == focus.c.user_id, other.c.channel_id == focus.c.channel_id
    is_overtaken = exists().where(*same_place, other.c.recency > focus.c.recency)
    latest = (
        RECORDS.add_columns((_HERE & ~is_overtaken).label("in_focus"))
        .join_from(focus, games)
        .where(focus.c.user_id == bindparam("user_id"), or_(_HERE, is_private) if in_dm else _HERE)
        .where(games.c.ended_at.is_(None))
        .order_by(_HERE.desc(), focus.c.recency.desc())
        .limit(1)
    )
    return Prepared(latest.where(~is_private) if skip_private else latest)


@built_once
def _touching(connection: Connection) -> Prepared:
    insert = upsert(connection, focus).values(recency=_NEXT_RECENCY.scalar_subquery())
    latest = {"recency": insert.excluded.recency}
    return Prepared(insert.on_conflict_do_update(index_elements=focus.primary_key, set_=latest))
