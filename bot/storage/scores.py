"""Each player's best ordinary game in a server, for the tables of best scores."""

from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, and_, case, delete, exists, func, or_, select, update

from bot.contest.bests import BestGame, Category
from bot.game.rules import Status
from bot.records import Kind
from bot.storage.database import Connection, upsert
from bot.storage.ranking import Ranking, is_not_excluded
from bot.storage.rows import put
from bot.storage.schema import bests, games, spoilers

_KNEW_THE_LINE = exists().where(
    spoilers.c.user_id == games.c.owner_id,
    spoilers.c.variant == games.c.variant,
    spoilers.c.seen_at <= games.c.updated_at,
)
_GAMES = select(
    games.c.owner_id,
    games.c.id,
    or_(games.c.hinted, _KNEW_THE_LINE),
    games.c.score,
    games.c.stage,
    games.c.ended_at,
    games.c.updated_at,
)
_BESTS = select(bests.c.user_id, *bests.c[BestGame._fields])


def ranking(guild_id: int, category: Category, *, with_excluded: bool = False) -> Ranking[BestGame]:
    """Describes the table, in which a game in progress counts as it stands."""
    kept = _BESTS.where(bests.c.guild_id == guild_id, bests.c.category == str(category))
    going = _GAMES.where(games.c.guild_id == guild_id, games.c.ended_at.is_(None), _counts(category))
    both = kept.union_all(going).subquery()
    nth_best = func.row_number().over(partition_by=both.c.user_id, order_by=_order(both.c, category))
    numbered = select(both, nth_best.label("nth_best")).subquery()
    where = numbered.c.nth_best == 1
    if not with_excluded:
        where &= is_not_excluded(numbered.c.user_id, guild_id)
    return Ranking(
        numbered.c.user_id, tuple(numbered.c[BestGame._fields]), BestGame, where, _order(numbered.c, category)
    )


async def best_of(connection: Connection, guild_id: int, category: Category, user_id: int) -> BestGame | None:
    """Returns one player's best game, which may be in progress."""
    return await _best(connection, category, _candidates(guild_id, category, user_id, games.c.ended_at.is_(None)))


async def offer(connection: Connection, guild_id: int, category: Category, user_id: int, game_id: int | None) -> None:
    """Keeps an ended game if it is the player's best. With no `game_id`, keeps the best of all their ended games."""
    offered = games.c.id == game_id if game_id else games.c.ended_at.is_not(None)
    if best := await _best(connection, category, _candidates(guild_id, category, user_id, offered)):
        who = {"guild_id": guild_id, "category": str(category), "user_id": user_id}
        await put(connection, bests, who | best._asdict())


async def remove(connection: Connection, guild_id: int, category: Category, user_id: int, game_id: int) -> None:
    """Makes a game unranked, and lets the player's next best take its place."""
    game = update(games).filter_by(id=game_id, guild_id=guild_id, owner_id=user_id)
    await connection.execute(game.values(ranked=False))
    await connection.execute(delete(bests).where(_kept(guild_id, category, user_id)))
    await offer(connection, guild_id, category, user_id, None)


async def note_line_seen(connection: Connection, user_id: int, variant: str, now: float) -> None:
    """Records that a player has seen the best line of a start that never changes. Their later games of it are aided."""
    seen = upsert(connection, spoilers).values(user_id=user_id, variant=variant, seen_at=now)
    await connection.execute(seen.on_conflict_do_nothing())


async def has_seen_line(connection: Connection, user_id: int, variant: str) -> bool:
    return bool(await connection.scalar(select(spoilers.c.seen_at).filter_by(user_id=user_id, variant=variant)))


def _counts(category: Category) -> ColumnElement[bool]:
    scored = games.c.score > 0 if category.game.scores_without_win else games.c.ending == Status.WON
    played = games.c.variant == category.variant, games.c.level == category.level
    return and_(games.c.kind == Kind.SOLO, games.c.ranked, *played, scored)


def _kept(guild_id: int, category: Category, user_id: int) -> ColumnElement[bool]:
    return and_(bests.c.guild_id == guild_id, bests.c.category == str(category), bests.c.user_id == user_id)


def _candidates(
    guild_id: int, category: Category, user_id: int, which_games: ColumnElement[bool]
) -> CompoundSelect[*tuple[Any, ...]]:
    theirs = _GAMES.where(games.c.owner_id == user_id, games.c.guild_id == guild_id, which_games, _counts(category))
    return _BESTS.where(_kept(guild_id, category, user_id)).union_all(theirs)


async def _best(
    connection: Connection, category: Category, candidates: CompoundSelect[*tuple[Any, ...]]
) -> BestGame | None:
    found = candidates.subquery()
    best_first = select(*found.c[BestGame._fields]).order_by(*_order(found.c, category))
    row = (await connection.execute(best_first.limit(1))).first()
    return BestGame(*row) if row else None


def _order(columns: Any, category: Category) -> list[ColumnElement[Any]]:
    """Returns the sort keys: unaided games first, then the better score, then the first to get there."""
    score = -columns.score if category.game.higher_wins else columns.score
    return [case((columns.hinted, 1), else_=0), score, columns.reached_at]
