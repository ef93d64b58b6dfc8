"""Requests to erase a player, and the keyed hashes that are all that stays of one."""

import logging
import re
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

from sqlalchemy import delete, exists, func, select, union, update

from bot.contest.days import Day
from bot.files import decode, write_atomically
from bot.storage import dailies, meta
from bot.storage.dailies import Attempt
from bot.storage.database import Connection, upsert
from bot.storage.meta import keyed_hash
from bot.storage.rows import put
from bot.storage.schema import (
    duels,
    erased_attempts,
    erased_exclusions,
    erasures,
    exclusions,
    games,
    metadata,
    web_sessions,
)

log = logging.getLogger(__name__)

_HEADING = "# Keyed hashes of erased players. Keep this file: the bot erases them again after a restore.\n"
_MARK = re.compile(r"[0-9a-f]{64}-[0-9a-f]{16}")
_COMPACTED = "compacted_after_erasures"
_PLAYER_COLUMNS = (
    *(table.c.user_id for table in metadata.sorted_tables if "user_id" in table.c),
    games.c.owner_id,
    duels.c.challenger_id,
    duels.c.opponent_id,
)


async def prepare(connection: Connection) -> str:
    """Makes the key if the database is new. Returns a name that it shares only with its own copies."""
    if not await _key(connection) and not await connection.scalar(select(exists().select_from(games))):
        await note_compacted(connection, 0)
    return keyed_hash(await meta.secret(connection), "name")[:12]


async def request(connection: Connection, user_id: int) -> None:
    """Stores a request to erase a player. It ends their pages' sessions."""
    # The random ending tells a player's second erasure from their first.
    mark = f"{keyed_hash(await _key(connection), f'player:{user_id}')}-{secrets.token_hex(8)}"
    await put(connection, erasures, {"mark": mark, "pending_for": user_id})
    await connection.execute(delete(web_sessions).where(web_sessions.c.user_id == user_id))


async def request_again(connection: Connection, lost_marks: Collection[str]) -> None:
    """Stores the requests that a restore has lost. One whose player is not here is finished at once."""
    key = await _key(connection)
    everyone = await connection.scalars(union(*map(select, _PLAYER_COLUMNS)))
    by_hash = {keyed_hash(key, f"player:{user_id}"): user_id for user_id in everyone}
    rows = [{"mark": mark, "pending_for": by_hash.get(mark.partition("-")[0])} for mark in lost_marks]
    await connection.execute(upsert(connection, erasures).on_conflict_do_nothing(), rows)


async def marks(connection: Connection) -> set[str]:
    return set(await connection.scalars(select(erasures.c.mark)))


async def pending(connection: Connection) -> set[int]:
    """Returns the players whose erasure is unfinished."""
    return set(await connection.scalars(select(erasures.c.pending_for).where(erasures.c.pending_for.is_not(None))))


async def lock_pending(connection: Connection, user_id: int) -> bool:
    """Keeps other processes off a player's erasure until the transaction ends. Returns False if it is finished."""
    theirs = select(erasures.c.mark).where(erasures.c.pending_for == user_id).order_by(erasures.c.mark)
    return bool((await connection.execute(theirs.with_for_update())).all())


async def finish(connection: Connection, user_id: int) -> None:
    await connection.execute(update(erasures).where(erasures.c.pending_for == user_id).values(pending_for=None))


async def due_for_compacting(connection: Connection) -> int | None:
    """Returns how many erasures are finished, or None if the file has been compacted since the last of them."""
    finished = select(func.count()).select_from(erasures).where(erasures.c.pending_for.is_(None))
    count = (await connection.execute(finished)).scalar_one()
    return None if await meta.get(connection, _COMPACTED) == str(count) else count


async def compact(connection: Connection) -> None:
    """Rewrites a SQLite file from its live rows alone. It cannot run in a transaction."""
    await connection.exec_driver_sql("VACUUM")


async def note_compacted(connection: Connection, count: int) -> None:
    await meta.put(connection, _COMPACTED, str(count))


async def keep_attempts(connection: Connection, user_id: int, first_day: Day) -> None:
    """Stores a keyed hash of each of a player's attempts from a date on, so that an erasure gives no second try."""
    for attempt in await dailies.attempts_from(connection, user_id, first_day):
        await put(connection, erased_attempts, {"token": await _attempt_token(connection, attempt), "day": attempt.day})


async def has_kept_attempt(connection: Connection, attempt: Attempt) -> bool:
    """Says whether the player had an attempt at the same daily before they erased their data."""
    token = await _attempt_token(connection, attempt)
    return bool(await connection.scalar(select(erased_attempts.c.token).filter_by(token=token)))


async def drop_kept_attempts(connection: Connection, before: Day) -> None:
    await connection.execute(delete(erased_attempts).where(erased_attempts.c.day < before))


async def keep_exclusions(connection: Connection, user_id: int) -> None:
    """Copies a player's exclusions under a keyed hash, before their data is erased."""
    token = await _exclusion_token(connection, user_id)
    guild_ids = await connection.scalars(select(exclusions.c.guild_id).where(exclusions.c.user_id == user_id))
    await put(connection, erased_exclusions, *({"token": token, "guild_id": guild_id} for guild_id in guild_ids))


async def bring_back_exclusions(connection: Connection, user_id: int) -> None:
    """Excludes a returning player wherever they were excluded when they erased their data."""
    theirs = delete(erased_exclusions).where(erased_exclusions.c.token == await _exclusion_token(connection, user_id))
    guild_ids = await connection.scalars(theirs.returning(erased_exclusions.c.guild_id))
    await put(connection, exclusions, *({"guild_id": guild_id, "user_id": user_id} for guild_id in guild_ids))


async def has_kept_exclusion(connection: Connection, guild_id: int, user_id: int) -> bool:
    token = await _exclusion_token(connection, user_id)
    return bool(await connection.scalar(select(erased_exclusions.c.token).filter_by(token=token, guild_id=guild_id)))


async def drop_kept_exclusion(connection: Connection, guild_id: int, user_id: int) -> None:
    token = await _exclusion_token(connection, user_id)
    await connection.execute(delete(erased_exclusions).filter_by(token=token, guild_id=guild_id))


async def _attempt_token(connection: Connection, attempt: Attempt) -> str:
    return keyed_hash(await _key(connection), f"erased:{attempt.user_id}:{attempt.game_type.key}:{attempt.day}")


async def _exclusion_token(connection: Connection, user_id: int) -> str:
    return keyed_hash(await _key(connection), f"excluded:{user_id}")


async def _key(connection: Connection) -> str:
    return await meta.get(connection, meta.SECRET) or ""  # a database without one has erased nobody


class ErasureList:
    """The marks of erasures, kept outside the database so that restoring it cannot undo one.

    Each folder gets a file of the same marks. A failure is logged once, and holds up no erasure.
    """

    def __init__(self, folders: Iterable[Path], name: str) -> None:
        self._paths = {folder / f"erased-{name}.txt" for folder in folders}
        self._failed: set[Path] = set()

    def read(self) -> set[str]:
        return {mark for path in self._paths for mark in self._marks_in(path)}

    def add(self, marks: Collection[str]) -> None:
        for path in self._paths:
            try:
                listed = _read(path)
                if not listed.issuperset(marks):
                    path.parent.mkdir(0o700, parents=True, exist_ok=True)
                    lines = "".join(f"{mark}\n" for mark in sorted(listed.union(marks)))
                    write_atomically(path, (_HEADING + lines).encode(), private=True)
            except OSError as error:
                self._warn(path, error)

    def _marks_in(self, path: Path) -> set[str]:
        try:
            return _read(path)
        except OSError as error:
            self._warn(path, error)
            return set()

    def _warn(self, path: Path, error: OSError) -> None:
        if path not in self._failed:
            self._failed.add(path)
            log.warning(
                "Cannot use %s (%s), which keeps players erased after a restore. Give the bot room and access there.",
                path,
                error.strerror,
            )


def _read(path: Path) -> set[str]:
    return set(_MARK.findall(decode(path.read_bytes()))) if path.exists() else set()
