"""The moves and points that each member holds in a server's shared games."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import and_, delete, func, select

from bot.game.history import Credit
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, is_not_excluded
from bot.storage.rows import add_to, put
from bot.storage.schema import clear_shares, contributions


def ranking(guild_id: int, *, with_excluded: bool = False) -> Ranking[Credit]:
    user_id, moves, points = contributions.c.user_id, contributions.c.moves, contributions.c.points
    where = and_(contributions.c.guild_id == guild_id, moves > 0)
    if not with_excluded:
        where &= is_not_excluded(user_id, guild_id)
    return Ranking(user_id, [moves, points], Credit, where, [points, moves], higher_wins=True)


async def add(connection: Connection, guild_id: int, gains: Mapping[int, Credit]) -> None:
    rows = [{"guild_id": guild_id, "user_id": user_id, **gains[user_id]._asdict()} for user_id in sorted(gains)]
    await add_to(connection, contributions, rows)


async def replace_shares(
    connection: Connection, game_id: int, first_stage: int, transfers: Mapping[int, Mapping[int, int]]
) -> Counter[int]:
    """Stores how a game's clears are shared, from one stage on. Returns the points that each player gains by it."""
    gains: Counter[int] = Counter()
    outdated = delete(clear_shares).where(clear_shares.c.game_id == game_id, clear_shares.c.stage >= first_stage)
    for user_id, points in await connection.execute(outdated.returning(clear_shares.c.user_id, clear_shares.c.points)):
        gains[user_id] -= points
    rows = []
    for stage, by_player in transfers.items():
        if stage >= first_stage:
            gains.update(by_player)
            rows += [
                {"game_id": game_id, "stage": stage, "user_id": user_id, "points": points}
                for user_id, points in by_player.items()
            ]
    await put(connection, clear_shares, *rows)
    return gains


async def shares_in(connection: Connection, game_id: int) -> Counter[int]:
    """Returns the points that each player has gained or given up through the sharing of a game's clears."""
    totals = select(clear_shares.c.user_id, func.sum(clear_shares.c.points)).group_by(clear_shares.c.user_id)
    return Counter(dict((await connection.execute(totals.where(clear_shares.c.game_id == game_id))).all()))
