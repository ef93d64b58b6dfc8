"""Ordinary games in a server's tables: best scores, and contributions to shared games."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, and_, delete, select, update

from bot.contest.bests import Best, Category
from bot.game.history import Credit
from bot.game.rules import Status, Variant
from bot.records import Kind
from bot.storage.database import Connection
from bot.storage.rows import add_to, put
from bot.storage.schema import bests, contributions, games

_GAMES = select(games.c.owner_id, games.c.id, games.c.hinted, games.c.score, games.c.stage, games.c.ended_at)
_BESTS = select(bests.c.user_id, *bests.c[Best._fields])


def _counted(category: Category) -> ColumnElement[bool]:
    """Any score counts in Number Match. In Doodle Digits a low one means nothing without the win."""
    scored = games.c.score > 0 if category.variant is Variant.MATCH else games.c.ending == Status.WON
    played = games.c.variant == category.variant, games.c.level == category.level
    return and_(games.c.kind == Kind.SOLO, games.c.ranked, *played, scored)


async def best_games(
    connection: Connection, guild_id: int, category: Category, user_id: int | None = None
) -> dict[int, Best]:
    """Each player's, or one player's, with games in progress."""
    ended = _BESTS.where(bests.c.guild_id == guild_id, bests.c.category == str(category))
    going = _GAMES.where(games.c.guild_id == guild_id, games.c.ended_at.is_(None), _counted(category))
    if user_id:
        ended, going = ended.where(bests.c.user_id == user_id), going.where(games.c.owner_id == user_id)
    found: dict[int, Best] = {}
    for owner_id, *values in await connection.execute(ended.union_all(going)):
        found[owner_id] = _better(category, found.get(owner_id), Best(*values))
    return found


async def offer(connection: Connection, guild_id: int, category: Category, user_id: int, game_id: int | None) -> None:
    """Keeps the best of what is kept and an ended game, or with no `game_id`, all their ended games."""
    offered = games.c.id == game_id if game_id else games.c.ended_at.is_not(None)
    theirs = _GAMES.where(games.c.owner_id == user_id, games.c.guild_id == guild_id, offered, _counted(category))
    best = None
    for _, *values in await connection.execute(_BESTS.where(_kept(guild_id, category, user_id)).union_all(theirs)):
        best = _better(category, best, Best(*values))
    if best:
        who = {"guild_id": guild_id, "category": str(category), "user_id": user_id}
        await put(connection, bests, who | best._asdict())


async def strike(connection: Connection, guild_id: int, category: Category, user_id: int, game_id: int) -> None:
    """Makes a game unranked, and lets the player's next best take its place."""
    game = update(games).where(games.c.id == game_id, games.c.guild_id == guild_id, games.c.owner_id == user_id)
    await connection.execute(game.values(ranked=False))
    await connection.execute(delete(bests).where(_kept(guild_id, category, user_id)))
    await offer(connection, guild_id, category, user_id, None)


async def contribute(connection: Connection, guild_id: int, gains: Mapping[int, Credit]) -> None:
    rows = [{"guild_id": guild_id, "user_id": user_id, **gains[user_id]._asdict()} for user_id in sorted(gains)]
    await add_to(connection, contributions, rows)


async def contributed(connection: Connection, guild_id: int) -> dict[int, Credit]:
    everyone = select(contributions.c.user_id, *contributions.c[Credit._fields])
    rows = await connection.execute(everyone.where(contributions.c.guild_id == guild_id, contributions.c.moves > 0))
    return {user_id: Credit(*credit) for user_id, *credit in rows}


def _kept(guild_id: int, category: Category, user_id: int) -> ColumnElement[bool]:
    return and_(bests.c.guild_id == guild_id, bests.c.category == str(category), bests.c.user_id == user_id)


def _better(category: Category, held: Best | None, offered: Best) -> Best:
    return held if held and held.order(category.variant) <= offered.order(category.variant) else offered
