"""Snapshots and the action log."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any
from zlib import crc32

from sqlalchemy import ColumnElement, Row, bindparam, delete, func, insert, or_, select, update

from bot.contest.bests import Category
from bot.game.actions import Action
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Level, Setup
from bot.game.snapshot import NewerFormat, dump_game, load_game
from bot.records import Actor, GameRecord, Style
from bot.storage import scores, web_sessions
from bot.storage.database import Conflict, Connection
from bot.storage.prepared import Prepared
from bot.storage.schema import actions, attempts, focus, games

_PLAIN_FIELDS = [field.name for field in fields(GameRecord) if field.name != "game"]
RECORDS = select(*games.c[tuple(_PLAIN_FIELDS)], games.c.snapshot)

# Built once: every move runs them.
_LOAD = Prepared(RECORDS.where(games.c.id == bindparam("game_id")))
_VERSIONS = select(games.c.id, games.c.version).where(games.c.id.in_(bindparam("game_ids", expanding=True)))
_SET = update(games).where(games.c.id == bindparam("game_id"))
_SET_IF_UNCHANGED = _SET.where(games.c.version == bindparam("expected")).returning(games.c.id)
_SAVE = Prepared(_SET_IF_UNCHANGED)
_SAVE_FOR_PAGE = Prepared(_SET_IF_UNCHANGED.where(web_sessions.SESSION.exists()))
_PLACE = Prepared(_SET)
_FIRST_SHOWING = _SET.where(games.c.sheet == bindparam("shown"), games.c.shown_at.is_(None))
_LOG = Prepared(insert(actions))
_LOG_BATCH = 500  # other work runs between batches


class Damaged(Exception):
    """A game's snapshot cannot be read."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"the snapshot of game {game_id} cannot be read")
        self.game_id = game_id


async def load(connection: Connection, game_id: int) -> GameRecord | None:
    row = await _LOAD.run(connection, {"game_id": game_id})
    return record_of(row) if row else None


async def versions(connection: Connection, game_ids: Sequence[int]) -> dict[int, int]:
    return dict((await connection.execute(_VERSIONS, {"game_ids": game_ids})).all())


async def load_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[GameRecord]:
    """Reads the games that meet the conditions, and leaves out any that is damaged."""
    records = []
    for row in await connection.execute(RECORDS.where(*conditions).order_by(games.c.id)):
        with suppress(Damaged):
            records.append(record_of(row))
    return records


async def in_slot(connection: Connection, slot: str | None) -> GameRecord | None:
    """Returns the open game that holds a slot."""
    if slot is None:
        return None
    row = (await connection.execute(RECORDS.where(games.c.slot == slot))).first()
    return record_of(row) if row else None


async def holders(connection: Connection, slots: Sequence[str]) -> dict[str, int]:
    """Returns the ids of the games that hold any of these slots."""
    return dict((await connection.execute(select(games.c.slot, games.c.id).where(games.c.slot.in_(slots)))).all())


async def open_practice(connection: Connection, owner_id: int, variant: str, day: int) -> GameRecord | None:
    """Returns a player's unfinished, unranked game on the sheet of a past daily."""
    open_games = games.c.owner_id == owner_id, games.c.ended_at.is_(None), ~games.c.ranked
    found = await load_where(connection, *open_games, games.c.variant == variant, games.c.day == day)
    return found[0] if found else None


async def open_to(connection: Connection, actor: Actor, private_kinds: Sequence[str], most: int) -> list[GameRecord]:
    """Returns a player's open games in this channel and their private ones from anywhere, the latest played first."""
    reachable = or_(games.c.channel_id == actor.channel_id, games.c.kind.in_(private_kinds))
    theirs = select(games.c.id).where(games.c.owner_id == actor.user_id, games.c.ended_at.is_(None), reachable)
    found = await load_where(connection, games.c.id.in_(theirs.order_by(games.c.updated_at.desc()).limit(most)))
    return sorted(found, key=lambda record: -record.updated_at)


async def latest_with_boards(connection: Connection, most: int) -> list[GameRecord]:
    """Returns the latest played of the games that hold a slot and have a live board."""
    # For "IS NOT NULL", SQLite would read every game that was ever played, and not the index.
    shown = select(games.c.id).where(games.c.slot > "", games.c.message_id.is_not(None))
    return await load_where(connection, games.c.id.in_(shown.order_by(games.c.updated_at.desc()).limit(most)))


async def count_open(connection: Connection, owner_id: int, since: float) -> int:
    open_games = (games.c.owner_id == owner_id, games.c.ended_at.is_(None), games.c.updated_at >= since)
    return await connection.scalar(select(func.count()).where(*open_games)) or 0


async def add(connection: Connection, record: GameRecord, slot: str | None) -> None:
    setup = record.game.setup
    values = {name: getattr(record, name) for name in _PLAIN_FIELDS} | _played(record.game)
    await connection.execute(insert(games), values | {"slot": slot, "variant": setup.variant, "level": setup.level})


async def save(connection: Connection, before: GameRecord, after: GameRecord, by: Actor | None) -> None:
    """Writes the fields that differ, and checks a page's session in the same statement.

    Raises `SessionEnded`, or `Conflict` if the game has changed since `before` was read.
    """
    values = {name: value for name in _PLAIN_FIELDS if (value := getattr(after, name)) != getattr(before, name)}
    values |= _played(after.game) | {"game_id": before.id, "expected": before.version}
    if after.game.sheet != before.game.sheet:
        values["shown_at"] = None
    if after.ended:
        values |= {"slot": None, "successor": None}
        await connection.execute(delete(focus).where(focus.c.game_id == after.id))
    if by and by.session:
        is_saved = await _SAVE_FOR_PAGE.run(connection, values | {"session": by.session})
        if not is_saved:
            await web_sessions.require_session(connection, by)
    else:
        is_saved = await _SAVE.run(connection, values)
    if not is_saved:
        raise Conflict(f"game {before.id} is past version {before.version}")


async def set_aside(connection: Connection, game_id: int, now: float) -> None:
    """Ends a damaged game and frees its slot. Its snapshot and log are kept, and its score counts as it stood."""
    still_open = update(games).where(games.c.id == game_id, games.c.ended_at.is_(None))
    ending = still_open.values(ended_at=now, slot=None, successor=None, version=games.c.version + 1)
    ended = await connection.execute(ending.returning(*games.c["guild_id", "owner_id", "variant", "level"]))
    if game := ended.first():
        await connection.execute(delete(focus).where(focus.c.game_id == game_id))
        await connection.execute(update(attempts).where(attempts.c.game_id == game_id).values(ended=True))
        if game.guild_id is not None:
            category = Category(game.variant, game.level and Level(game.level))
            await scores.offer(connection, game.guild_id, category, game.owner_id, game_id)


async def log(
    connection: Connection, record: GameRecord, user_id: int, event_id: int | None, applied: Sequence[Action]
) -> None:
    line = ";".join(map(str, applied))
    row = {"game_id": record.id, "version": record.version, "user_id": user_id, "event_id": event_id}
    await _LOG.run(connection, row | {"line": line, "at": record.updated_at})


async def logged_events(connection: Connection, user_id: int, event_ids: Sequence[int]) -> set[int]:
    """Returns those of a player's events that are in some game's log."""
    logged = select(actions.c.event_id).where(actions.c.user_id == user_id, actions.c.event_id.in_(event_ids))
    return set(await connection.scalars(logged))


async def logged_lines(connection: Connection, game_id: int, last_version: int | None = None) -> list[str]:
    """Reads a game's log, up to that version if one is given."""
    log = select(actions.c.version, actions.c.line).where(actions.c.game_id == game_id).order_by(actions.c.version)
    if last_version is not None:
        log = log.where(actions.c.version <= last_version)
    lines: list[str] = []
    read_to = -1
    while rows := (await connection.execute(log.where(actions.c.version > read_to).limit(_LOG_BATCH))).all():
        lines += (row.line for row in rows)
        read_to = rows[-1].version
    return lines


async def place_boards(connection: Connection, boards: Mapping[int, tuple[int, int]]) -> None:
    """Stores the channel and message of each game's live board."""
    rows = [{"game_id": game, "channel_id": boards[game][0], "message_id": boards[game][1]} for game in sorted(boards)]
    await (_PLACE.run(connection, rows[0]) if len(rows) == 1 else connection.execute(_SET, rows))


async def mark_shown(connection: Connection, game_id: int, sheet: int, at: float) -> None:
    await connection.execute(_FIRST_SHOWING, {"game_id": game_id, "shown": sheet, "shown_at": at})


async def propose_successor(connection: Connection, game_id: int, token: int, new: Game, *, ranked: bool) -> None:
    await connection.execute(_SET, {"game_id": game_id, "successor": f"{token} {ranked}\n{dump_game(new)}"})


async def successor(connection: Connection, game_id: int, token: int, *, ranked: bool) -> Setup | None:
    """Returns the start of the game that is waiting to replace this one, if it was proposed with that token."""
    stored = await connection.scalar(select(games.c.successor).where(games.c.id == game_id)) or ""
    stored_token, _, snapshot = stored.rpartition("\n")
    # Earlier releases stored no token, and put the snapshot's checksum in their buttons.
    fits = stored_token == f"{token} {ranked}" if stored_token else token == crc32(snapshot.encode())
    game = readable(snapshot) if fits else None
    return game.setup if game else None


def readable(snapshot: str) -> Game | None:
    """Reads a snapshot, or returns None if it is damaged."""
    try:
        return load_game(snapshot)
    except NewerFormat:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, Refusal):
        return None


def _played(game: Game) -> dict[str, Any]:
    return {
        "snapshot": dump_game(game),
        "ending": game.position.ending,
        "score": game.position.score,
        "stage": game.position.stage,
        "hinted": game.hints > 0,
        "sheet": game.sheet,
    }


def record_of(row: Row[*tuple[Any, ...]]) -> GameRecord:
    """Makes a record from a row that starts as those of `RECORDS` do. Raises `Damaged` if it cannot."""
    game = readable(row.snapshot)
    if game is None:
        raise Damaged(row.id)
    values = dict(zip(_PLAIN_FIELDS, row, strict=False))
    values.update(game=game, style=row.style and Style(row.style))
    return GameRecord(**values)
