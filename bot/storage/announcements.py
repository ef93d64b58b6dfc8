"""The outbox's rows. Call `owe` inside the transaction that stores the announcement's cause."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, case, delete, exists, func, literal, or_, select, update

from bot.contest.announcements import Announcement, AnnouncementTopic, Posted, Shards
from bot.storage.database import Connection, upsert
from bot.storage.schema import announcements

_row = announcements.c
_GIVEN = ("lane", "guild_id", "user_id", "channel_id", "expires_at")
# These fall due in thousands at once, and nobody is waiting for them.
_PATIENT_TOPICS = (
    AnnouncementTopic.MORNING_POST,
    AnnouncementTopic.REMINDER,
    AnnouncementTopic.CROWNING,
    AnnouncementTopic.CHAMPION_ROLE,
)

# Built once: each delivery runs them.
_NOW = bindparam("now", type_=_row.due_at.type)
_FREE = _row.leased_until <= _NOW
_FRESH = or_(_row.expires_at.is_(None), _row.expires_at > _NOW)
_OURS = (func.coalesce(_row.guild_id, 0) // 2**22 % bindparam("shards")).in_(bindparam("shard_ids", expanding=True))
_AMONG = _row.key.in_(bindparam("keys", expanding=True))
_DUE = (
    select(_row.key, _row.lane)
    .where(_row.patient == bindparam("patient"), _row.due_at <= _NOW, _FREE, _FRESH, _OURS)
    .where(_row.lane.not_in(bindparam("busy", expanding=True)))
    .order_by(_row.due_at)
    .limit(bindparam("most"))
)
_LEASE = (
    update(announcements)
    .where(_AMONG, _FREE, or_(_row.due_at <= _NOW, _row.stranded))
    .values(holder=bindparam("sender"), leased_at=_NOW, leased_until=bindparam("until"))
    .values(tried_at=func.coalesce(_row.tried_at, _row.leased_at))  # a lease that was never released
    .returning(announcements)
)
_HELD = (_row.key == bindparam("held"), _row.holder == bindparam("sender"))
_AS_LEASED = _row.revision == bindparam("seen")
_FORGET = delete(announcements).where(*_HELD, _AS_LEASED)
# If it was owed again during the try, it stays due as that asked.
_RELEASE = (
    update(announcements)
    .where(*_HELD)
    .values(holder=None, leased_at=None, leased_until=0)
    .values(due_at=case((_AS_LEASED, bindparam("next_at", type_=_row.due_at.type)), else_=_row.due_at))
)


async def owe(connection: Connection, announcement: Announcement, due_at: float) -> None:
    """Stores an announcement, or makes the one with its key due again."""
    given = {name: getattr(announcement, name) for name in _GIVEN} | {"due_at": due_at, "tries": 0, "stranded": False}
    new = {"key": announcement.key, "patient": announcement.topic in _PATIENT_TOPICS, **given}
    # A try in doubt is looked for in its channel, so the channel changes only once it has proved useless.
    channel_id = case((_row.stranded, literal(announcement.channel_id, _row.channel_id.type)), else_=_row.channel_id)
    again = given | {"revision": _row.revision + 1, "channel_id": channel_id}
    insert = upsert(connection, announcements).values(new)
    await connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=again))


async def owe_again(connection: Connection, key: str, due_at: float) -> None:
    """Makes an announcement due again. Does nothing if there is none with that key."""
    again = {"due_at": due_at, "revision": _row.revision + 1, "stranded": False}
    await connection.execute(update(announcements).where(_row.key == key).values(again))


async def refresh_server(connection: Connection, guild_id: int, due_at: float) -> None:
    """Makes a server's cards and its champion's role due again, after a change to its results as a whole."""
    shows_results = or_(_is_about(AnnouncementTopic.DAY_CARD), _is_about(AnnouncementTopic.CROWNING))
    theirs = update(announcements).where(_row.guild_id == guild_id, shows_results)
    await connection.execute(theirs.values(due_at=due_at, revision=_row.revision + 1))


async def keep_past_erasure(connection: Connection, topic: AnnouncementTopic, user_id: int, until: float) -> None:
    """Detaches a player's announcements on a topic from them, so that erasing their data leaves these for a while."""
    theirs = update(announcements).where(_row.user_id == user_id, _is_about(topic))
    await connection.execute(theirs.values(user_id=None, expires_at=until))


async def cancel(connection: Connection, key: str) -> None:
    await connection.execute(delete(announcements).where(_row.key == key))


async def due(connection: Connection, now: float, shards: Shards, busy: Collection[int], most: int) -> dict[int, str]:
    """Returns the key to send next in each lane that is not `busy`. What people are waiting for comes first."""
    found: dict[int, str] = {}
    asked = {"now": now, "shards": shards.total, "shard_ids": shards.ids, "busy": list(busy)}
    for patient in (False, True):
        for key, lane in await connection.execute(_DUE, asked | {"patient": patient, "most": most - len(found)}):
            found.setdefault(lane, key)
    return found


async def stranded_among(connection: Connection, keys: Collection[str], now: float) -> dict[int, str]:
    """Returns, by lane, those of the keys that the bot could not deliver by itself."""
    stranded = select(_row.lane, _row.key).where(_AMONG, _row.stranded, _FREE, _FRESH)
    return {row.lane: row.key for row in await connection.execute(stranded, {"keys": list(keys), "now": now})}


async def lease(
    connection: Connection, keys: Collection[str], sender: int, now: float, until: float
) -> list[Announcement]:
    """Takes those of the keys that no other sender has taken meanwhile."""
    rows = await connection.execute(_LEASE, {"keys": list(keys), "sender": sender, "now": now, "until": until})
    return [_announcement_of(row) for row in rows]


async def renew(connection: Connection, keys: Collection[str], sender: int, until: float) -> None:
    held = update(announcements).where(_row.key.in_(keys), _row.holder == sender)
    await connection.execute(held.values(leased_until=until))


async def release(connection: Connection, announcement: Announcement, sender: int, next_at: float | None) -> None:
    """Ends a lease, and stores the announcement's message, tries and doubt as they are given."""
    channel_id, message_id = announcement.posted or (None, None)
    values = {
        "message_channel_id": channel_id,
        "message_id": message_id,
        "tries": announcement.tries,
        "stranded": announcement.stranded,
        "tried_at": announcement.tried_at,
        "next_at": next_at,
    }
    await connection.execute(_RELEASE, _as_leased(announcement, sender) | values)


async def forget(connection: Connection, announcement: Announcement, sender: int) -> bool:
    """Deletes a leased announcement. Returns False, and leaves it, if it has been owed again since."""
    return bool((await connection.execute(_FORGET, _as_leased(announcement, sender))).rowcount)


async def has_stranded(connection: Connection, guild_id: int) -> bool:
    return bool(await connection.scalar(select(exists().where(*_stranded_in(guild_id)))))


async def retry_stranded(connection: Connection, guild_id: int, now: float) -> None:
    await connection.execute(update(announcements).where(*_stranded_in(guild_id)).values(due_at=now, tries=0))


async def drop_expired(connection: Connection, now: float) -> None:
    await connection.execute(delete(announcements).where(_row.expires_at <= now))


def _is_about(topic: AnnouncementTopic) -> ColumnElement[bool]:
    return _row.key.startswith(f"{topic}:", autoescape=True)


def _stranded_in(guild_id: int) -> tuple[ColumnElement[bool], ...]:
    return _row.guild_id == guild_id, _row.stranded, _row.due_at.is_not(None)


def _as_leased(announcement: Announcement, sender: int) -> dict[str, object]:
    return {"held": announcement.key, "sender": sender, "seen": announcement.revision}


def _announcement_of(row: Row[*tuple[Any, ...]]) -> Announcement:
    return Announcement(
        key=row.key,
        **{name: getattr(row, name) for name in _GIVEN},
        posted=Posted(row.message_channel_id, row.message_id) if row.message_id else None,
        revision=row.revision,
        tries=row.tries,
        leased_at=row.leased_at,
        tried_at=row.tried_at,
        stranded=row.stranded,
    )
