"""The outbox's rows. Call `queue` inside the transaction that stores the announcement's cause."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, bindparam, case, delete, exists, func, literal, or_, select, update

from bot.contest.announcements import Announcement, AnnouncementTopic, Posted, Shards
from bot.storage.database import Connection, upsert
from bot.storage.schema import announcements

_row = announcements.c
_GIVEN = ("lane", "guild_id", "user_id", "channel_id", "expires_at")  # by whoever queues it
# These fall due in thousands at once, and nobody is waiting for them.
_PATIENT_TOPICS = (
    AnnouncementTopic.MORNING_POST,
    AnnouncementTopic.REMINDER,
    AnnouncementTopic.CROWNING,
    AnnouncementTopic.CHAMPION_ROLE,
)
_HOUR, _DAY = 3600, 86400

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
# If it was queued again during the try, it stays due as that asked.
_RELEASE = (
    update(announcements)
    .where(*_HELD)
    .values(holder=None, leased_at=None, leased_until=0)
    .values(due_at=case((_AS_LEASED, bindparam("next_at", type_=_row.due_at.type)), else_=_row.due_at))
)


async def queue(connection: Connection, announcement: Announcement, due_at: float) -> None:
    """Stores an announcement, or makes the one with its key due again."""
    given = {name: getattr(announcement, name) for name in _GIVEN} | {"due_at": due_at, "tries": 0, "stranded": False}
    new = {"key": announcement.key, "patient": announcement.topic in _PATIENT_TOPICS, **given}
    # A try that may have arrived is looked for in its channel, so the channel changes only if it cannot be reached.
    channel_id = case((_row.stranded, literal(announcement.channel_id, _row.channel_id.type)), else_=_row.channel_id)
    again = given | {"revision": _row.revision + 1, "channel_id": channel_id}
    insert = upsert(connection, announcements).values(new)
    await connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=again))


async def requeue(connection: Connection, key: str, due_at: float) -> None:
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


async def release(
    connection: Connection,
    announcement: Announcement,
    sender: int,
    next_at: float | None,
    refusal_code: int | None = None,
) -> None:
    """Ends a lease, and stores the announcement's message and the record of its tries."""
    channel_id, message_id = announcement.posted or (None, None)
    values = {
        "message_channel_id": channel_id,
        "message_id": message_id,
        "tries": announcement.tries,
        "stranded": announcement.stranded,
        "tried_at": announcement.tried_at,
        "refusal_code": refusal_code,
        "next_at": next_at,
    }
    await connection.execute(_RELEASE, _as_leased(announcement, sender) | values)


async def forget(connection: Connection, announcement: Announcement, sender: int) -> bool:
    """Deletes a leased announcement. Returns False, and leaves it, if it has been queued again since."""
    return bool((await connection.execute(_FORGET, _as_leased(announcement, sender))).rowcount)


async def refusals_in(connection: Connection, guild_id: int, now: float) -> list[tuple[AnnouncementTopic, int]]:
    refused = select(_row.key, _row.refusal_code).where(_row.guild_id == guild_id, _row.refusal_code.is_not(None))
    rows = await connection.execute(refused.where(_FRESH).order_by(_row.key), {"now": now})
    return [(AnnouncementTopic(key.partition(":")[0]), code) for key, code in rows]


async def depends_on_permissions(connection: Connection, guild_id: int) -> bool:
    """Says whether a server has announcements to try again when the bot's permissions there change."""
    return bool(await connection.scalar(select(exists().where(_depends_on_permissions(guild_id)))))


async def requeue_for_permissions(connection: Connection, guild_id: int, now: float) -> None:
    waiting = update(announcements).where(_depends_on_permissions(guild_id))
    await connection.execute(waiting.values(due_at=now, tries=0, revision=_row.revision + 1))


async def requeue_crownings(connection: Connection, shards: Shards, now: float) -> None:
    crownings = update(announcements).where(_is_about(AnnouncementTopic.CROWNING), _OURS)
    again = crownings.values(due_at=now, revision=_row.revision + 1)
    await connection.execute(again, {"shards": shards.total, "shard_ids": shards.ids})


async def has_postponed_too_far(connection: Connection, now: float) -> bool:
    return bool(await connection.scalar(select(exists().where(_postponed_too_far(now)))))


async def requeue_postponed_too_far(connection: Connection, now: float) -> None:
    """Makes them due, and marks them as tried: today's message may have been sent before the clock went wrong."""
    postponed = update(announcements).where(_postponed_too_far(now))
    await connection.execute(postponed.values(due_at=now, tried_at=now - _DAY, leased_at=None, leased_until=0))


async def drop_expired(connection: Connection, now: float) -> None:
    await connection.execute(delete(announcements).where(_row.expires_at <= now))


def _is_about(topic: AnnouncementTopic) -> ColumnElement[bool]:
    return _row.key.startswith(f"{topic}:", autoescape=True)


def _depends_on_permissions(guild_id: int) -> ColumnElement[bool]:
    affected = or_(_row.stranded, _is_about(AnnouncementTopic.CROWNING))
    return and_(_row.guild_id == guild_id, _row.due_at.is_not(None), affected)


def _postponed_too_far(now: float) -> ColumnElement[bool]:
    """Matches times that a right clock does not set. A row that is woken by mistake only sets its time again."""
    return or_(
        _row.due_at > now + 7 * _DAY + 2 * _HOUR,
        and_(_row.due_at > now + 2 * _DAY, ~_is_about(AnnouncementTopic.CROWNING)),
        and_(_row.due_at > now + 7 * _HOUR, _row.tries > 0),
        _row.leased_until > now + _HOUR,
    )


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
