"""Which open game a player's commands act on."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, or_, select

from bot.records import Actor, GameRecord, Kind
from bot.storage.database import Connection, upsert
from bot.storage.games import RECORDS, in_slot, record_of
from bot.storage.schema import focus, games

_PRIVATE = or_(games.c.kind == Kind.DAILY, games.c.kind == Kind.DUEL, games.c.kind == Kind.PRACTICE)
_HERE = focus.c.channel_id == bindparam("channel_id")
_NEXT_RECENCY = select(func.coalesce(func.max(focus.c.recency), 0) + 1).where(focus.c.user_id == bindparam("user"))


class Found(NamedTuple):
    record: GameRecord
    in_focus: bool  # playing it needs no `touch`
    has_joined: bool = True  # False for a shared game that the player has not touched


@cache
def _candidates(in_dm: bool) -> Select[*tuple[Any, ...]]:
    """A DM also reaches private games opened elsewhere, since it is the one place where they can be typed."""
    return (
        RECORDS.add_columns(_HERE.label("here"))
        .join_from(focus, games)
        .where(focus.c.user_id == bindparam("user_id"), or_(_HERE, _PRIVATE) if in_dm else _HERE)
        .where(games.c.ended_at.is_(None))
        .order_by(_HERE.desc(), focus.c.recency.desc())
    )


async def find(connection: Connection, actor: Actor, *, skip_private: bool) -> Found | None:
    who = {"user_id": actor.user_id, "channel_id": actor.channel_id}
    for place, row in enumerate(await connection.execute(_candidates(actor.in_dm), who)):
        record = record_of(row)
        if not (record.private and skip_private):
            return Found(record, in_focus=row.here and place == 0)
    shared = await in_slot(connection, Kind.SHARED, actor.channel_id, actor.user_id)
    return Found(shared, in_focus=False, has_joined=False) if shared else None


async def touch(connection: Connection, actor: Actor, game_id: int) -> None:
    insert = upsert(connection, focus).values(recency=_NEXT_RECENCY.scalar_subquery())
    await connection.execute(
        insert.on_conflict_do_update(index_elements=focus.primary_key, set_={"recency": insert.excluded.recency}),
        {"user": actor.user_id, "user_id": actor.user_id, "channel_id": actor.channel_id, "game_id": game_id},
    )
