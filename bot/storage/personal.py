"""All that is held on one player: counted, copied out and erased."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, and_, case, delete, func, or_, select, true, union, update

from bot.contest.duel import State
from bot.game.board import digits_to_text
from bot.game.history import NOBODY
from bot.game.registry import default_game
from bot.game.rules import Status
from bot.game.snapshot import dump_game
from bot.records import Kind
from bot.storage.database import Connection
from bot.storage.games import readable
from bot.storage.rows import Values, delete_some, delete_some_games, rows_after
from bot.storage.schema import actions, duels, games, metadata

# Found by their column, so that a new table cannot be forgotten.
_BY_USER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_EXPORTED = {table.name: table for table in (*_BY_USER, duels, games)}
EXPORTED_TABLES = tuple(_EXPORTED)
# A snapshot knows the digits that are yet to be dealt. The others mean nothing to a person.
UNEXPORTED_COLUMNS = ("snapshot", "successor", "slot", "sort_key", "secret_hash")
_ROWS_AT_ONCE = 500
_GAMES_AT_ONCE = 10  # each has a snapshot to read


class Totals(NamedTuple):
    games: int
    clears: int  # sheets and fields
    best_score: int | None  # in a ranked game of the default variant


class DuelTotals(NamedTuple):
    played: int
    won: int
    drawn: int


async def totals(connection: Connection, user_id: int, guild_id: int | None) -> Totals:
    """Adds up a player's own ordinary games: everywhere, or in one server."""
    clears = games.c.stage - 1 + case((games.c.ending == Status.WON, 1), else_=0)
    score = case((games.c.ranked & (games.c.variant == default_game().default_variant), games.c.score))
    theirs = select(func.count(), func.coalesce(func.sum(clears), 0), func.max(score)).where(
        games.c.owner_id == user_id, games.c.kind == Kind.SOLO, or_(games.c.score > 0, games.c.ended_at.is_(None))
    )
    if guild_id:
        theirs = theirs.where(games.c.guild_id == guild_id)
    return Totals(*(await connection.execute(theirs)).one())


async def duel_totals(connection: Connection, user_id: int, guild_id: int | None) -> DuelTotals:
    """Adds up a player's decided duels: everywhere, or in one server."""
    # Not in the WHERE, or SQLite might go through everyone's duels by the index on one of these.
    counts = and_(duels.c.state == State.DECIDED, duels.c.guild_id == guild_id if guild_id else true())
    won = func.count().filter(counts, duels.c.winner_id == user_id)
    drawn = func.count().filter(counts, duels.c.winner_id.is_(None))
    theirs = select(func.count().filter(counts), won, drawn).where(_is_theirs(duels, user_id))
    return DuelTotals(*(await connection.execute(theirs)).one())


async def export_some(connection: Connection, name: str, user_id: int, last: Values | None) -> list[Values]:
    """Returns the player's next rows in one of the `EXPORTED_TABLES`, after the `last` that it gave."""
    table = _EXPORTED[name]
    count = _GAMES_AT_ONCE if table is games else _ROWS_AT_ONCE
    rows = await rows_after(connection, table, _is_theirs(table, user_id), last, count)
    return [row | _first_sheet(row) for row in rows] if table is games else rows


async def erase_some(connection: Connection, user_id: int, now: float) -> bool:
    """Erases a batch of a player's past games and actions. Returns False once all that is left is for `erase`."""
    is_private = and_(games.c.owner_id == user_id, games.c.kind.in_((Kind.SOLO, Kind.DAILY, Kind.PRACTICE)))
    is_past = and_(games.c.ended_at.is_not(None), func.coalesce(games.c.sealed_until, 0) <= now)
    if await delete_some_games(connection, and_(is_private, is_past), _GAMES_AT_ONCE, _ROWS_AT_ONCE):
        return True

    started = select(games.c.id).where(games.c.owner_id == user_id, games.c.kind == Kind.SHARED)
    if game_ids := list(await connection.scalars(started.limit(_GAMES_AT_ONCE))):
        await _leave_shared_games(connection, user_id, games.c.id.in_(game_ids))
        return True

    game_id = await connection.scalar(select(func.min(actions.c.game_id)).where(actions.c.user_id == user_id))
    if game_id is None:
        return False
    theirs = and_(actions.c.user_id == user_id, actions.c.game_id == game_id)
    if await connection.scalar(select(games.c.kind).where(games.c.id == game_id)) != Kind.SHARED:
        await delete_some(connection, actions, theirs, _ROWS_AT_ONCE)
        return True
    await _leave_shared_games(connection, user_id, games.c.id == game_id)
    some = select(actions.c.version).where(theirs).limit(_ROWS_AT_ONCE).correlate(None)
    await _disown_actions(connection, and_(theirs, actions.c.version.in_(some)))
    return True


async def erase(connection: Connection, user_id: int) -> None:
    """Erases all that is held on a player. Shared games and opponents' duels stay, with nobody in their place."""
    await connection.execute(delete(games).where(games.c.owner_id == user_id, games.c.kind != Kind.SHARED))
    played = union(
        select(actions.c.game_id).where(actions.c.user_id == user_id),
        select(games.c.id).where(games.c.owner_id == user_id),
    )
    await _leave_shared_games(connection, user_id, games.c.id.in_(played))
    await _disown_actions(connection, actions.c.user_id == user_id)
    for side in ("challenger", "opponent"):
        winner = case((duels.c.winner_id == user_id, NOBODY), else_=duels.c.winner_id)
        nobody = {f"{side}_id": NOBODY, f"{side}_game": None, "winner_id": winner, "slot": None}
        await connection.execute(update(duels).where(duels.c[f"{side}_id"] == user_id).values(nobody))
    for table in _BY_USER:
        await connection.execute(delete(table).where(table.c.user_id == user_id))


def _is_theirs(table: Table, user_id: int) -> ColumnElement[bool]:
    if table is duels:
        return or_(duels.c.challenger_id == user_id, duels.c.opponent_id == user_id)
    return (games.c.owner_id if table is games else table.c.user_id) == user_id


def _first_sheet(game: Values) -> Values:
    """Returns the sheet from which a game's actions replay, with its seed where that gives nothing away."""
    played = readable(game["snapshot"])
    if played is None:
        return {"first_sheet": None, "seed": None}
    setup = played.setup
    is_safe = game["ended_at"] is not None and game["kind"] in (Kind.SOLO, Kind.SHARED)
    return {"first_sheet": digits_to_text(setup.digits), "seed": setup.seed if is_safe else None}


async def _disown_actions(connection: Connection, which: ColumnElement[bool]) -> None:
    await connection.execute(update(actions).where(which).values(user_id=NOBODY, event_id=None))


async def _leave_shared_games(connection: Connection, user_id: int, which: ColumnElement[bool]) -> None:
    shared = select(games.c.id, games.c.owner_id, games.c.snapshot).where(which).with_for_update()
    for game_id, owner_id, snapshot in await connection.execute(shared):
        await connection.execute(
            update(games)
            .where(games.c.id == game_id)
            .values(
                owner_id=NOBODY if owner_id == user_id else owner_id,
                snapshot=_without(snapshot, user_id),
                version=games.c.version + 1,
            )
        )


def _without(snapshot: str, user_id: int) -> str:
    game = readable(snapshot)
    if game is None:
        return snapshot.replace(str(user_id), str(NOBODY))
    steps = tuple(step._replace(player=NOBODY) if step.player == user_id else step for step in game.steps)
    credits = {player: credit for player, credit in game.credits.items() if player != user_id}
    return dump_game(replace(game, steps=steps, credits=credits))
