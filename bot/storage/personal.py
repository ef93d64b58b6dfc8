"""All that is held on one player: counted, copied out and erased."""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import case, delete, func, or_, select, union, update

from bot.game.board import digits_to_text
from bot.game.history import NOBODY, Game
from bot.game.rules import Status, Variant
from bot.game.snapshot import dump_game, load_game
from bot.records import Kind
from bot.storage.database import Connection
from bot.storage.schema import actions, duels, games, metadata

# Found by their column, so that a new table cannot be forgotten.
_BY_USER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_PRIVATE_TO_THE_BOT = (
    "snapshot",
    "successor",
    "slot",
    "secret_hash",
)  # a snapshot knows the digits that are yet to be dealt


class Totals(NamedTuple):
    games: int
    clears: int  # sheets and fields
    best_score: int | None  # in a ranked game of Number Match


async def totals(connection: Connection, user_id: int, guild_id: int | None) -> Totals:
    """Of their own ordinary games: everywhere, or in one server."""
    clears = games.c.stage - 1 + case((games.c.ending == Status.WON, 1), else_=0)
    score = case((games.c.ranked & (games.c.variant == Variant.MATCH), games.c.score))
    theirs = select(func.count(), func.coalesce(func.sum(clears), 0), func.max(score)).where(
        games.c.owner_id == user_id, games.c.kind == Kind.SOLO, or_(games.c.score > 0, games.c.ended_at.is_(None))
    )
    return Totals(*(await connection.execute(theirs.where(games.c.guild_id == guild_id) if guild_id else theirs)).one())


async def export(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Rows by table. Each game has its first sheet, from which its actions replay."""
    held = {}
    for table in _BY_USER:
        rows = await connection.execute(select(table).where(table.c.user_id == user_id).order_by(*table.primary_key))
        held[table.name] = [row._asdict() for row in rows]
    held["duels"] = [
        _shown(row._asdict())
        for row in await connection.execute(
            select(duels).where(or_(duels.c.challenger_id == user_id, duels.c.opponent_id == user_id))
        )
    ]
    held["games"] = []
    for row in await connection.execute(select(games).where(games.c.owner_id == user_id).order_by(games.c.id)):
        setup = load_game(row.snapshot).setup
        dealt = {"first_sheet": digits_to_text(setup.digits)}
        is_safe = row.ended_at is not None and row.kind in (Kind.SOLO, Kind.SHARED)
        held["games"].append(_shown(row._asdict()) | dealt | {"seed": setup.seed if is_safe else None})
    return held


async def erase(connection: Connection, user_id: int) -> None:
    """Shared games and opponents' duels stay, with nobody in this player's place."""
    await connection.execute(delete(games).where(games.c.owner_id == user_id, games.c.kind != Kind.SHARED))
    played = union(
        select(actions.c.game_id).where(actions.c.user_id == user_id),
        select(games.c.id).where(games.c.owner_id == user_id),
    )
    shared = select(games.c.id, games.c.owner_id, games.c.snapshot).where(games.c.id.in_(played)).with_for_update()
    for game_id, owner_id, snapshot in await connection.execute(shared):
        await connection.execute(
            update(games)
            .where(games.c.id == game_id)
            .values(
                owner_id=NOBODY if owner_id == user_id else owner_id,
                snapshot=dump_game(_without(load_game(snapshot), user_id)),
                version=games.c.version + 1,
            )
        )
    await connection.execute(update(actions).where(actions.c.user_id == user_id).values(user_id=NOBODY, event_id=None))
    for side in ("challenger", "opponent"):
        winner = case((duels.c.winner_id == user_id, NOBODY), else_=duels.c.winner_id)
        nobody = {f"{side}_id": NOBODY, f"{side}_game": None, "winner_id": winner}
        await connection.execute(update(duels).where(duels.c[f"{side}_id"] == user_id).values(nobody))
    for table in _BY_USER:
        await connection.execute(delete(table).where(table.c.user_id == user_id))


def _shown(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in _PRIVATE_TO_THE_BOT}


def _without(game: Game, user_id: int) -> Game:
    return replace(
        game,
        steps=tuple(step._replace(player=NOBODY) if step.player == user_id else step for step in game.steps),
        credits={player: credit for player, credit in game.credits.items() if player != user_id},
    )
