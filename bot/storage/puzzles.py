"""Players' puzzle ratings, and the missed finishes that wait to come back to them."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from bot.contest.puzzle_rating import PuzzleRating
from bot.game.history import Game
from bot.game.snapshot import dump_game
from bot.records import GameRecord, Kind
from bot.storage.database import Connection
from bot.storage.games import load_where, readable
from bot.storage.rows import put
from bot.storage.schema import actions, games, missed_finishes, puzzle_ratings

KEPT_ENDED = 3  # a page or a message may still be showing one
MOST_QUEUED = 20


class Puzzler(NamedTuple):
    """What is stored about one player's puzzles."""

    rating: PuzzleRating = PuzzleRating()
    game_id: int | None = None  # their latest puzzle, unless that was a finish of their own
    level: int = 1  # of that puzzle
    change: int = 0  # that its first try made to the rating
    searched_until: float = 0  # for missed finishes


async def puzzler(connection: Connection, user_id: int) -> Puzzler:
    row = (await connection.execute(select(puzzle_ratings).where(puzzle_ratings.c.user_id == user_id))).first()
    if row is None:
        return Puzzler()
    rating = PuzzleRating(row.points, row.tried, row.run, row.best_run)
    return Puzzler(rating, row.game_id, row.level, row.change, row.searched_until)


async def save(connection: Connection, user_id: int, player: Puzzler) -> None:
    """Stores all but `searched_until`, which only a search moves."""
    latest = {"game_id": player.game_id, "level": player.level, "change": player.change}
    await put(connection, puzzle_ratings, {"user_id": user_id, **asdict(player.rating), **latest})


async def forget_ended(connection: Connection, user_id: int, kinds: Sequence[str]) -> None:
    """Deletes a player's ended puzzles, but for the last few."""
    ended = select(games.c.id).where(
        games.c.owner_id == user_id, games.c.ended_at.is_not(None), games.c.kind.in_(kinds)
    )
    older = ended.order_by(games.c.ended_at.desc(), games.c.id.desc()).offset(KEPT_ENDED)
    await connection.execute(delete(games).where(games.c.id.in_(older.correlate(None))))


async def games_played(connection: Connection, user_id: int, since: float, until: float, most: int) -> list[GameRecord]:
    """Returns the latest of the games that a player played alone, and that were going at some time in that span."""
    last_used = func.coalesce(games.c.ended_at, games.c.updated_at)
    theirs = select(games.c.id).where(games.c.owner_id == user_id, games.c.kind.in_((Kind.SOLO, Kind.DAILY, Kind.DUEL)))
    in_span = theirs.where(games.c.created_at <= until, last_used > since)
    return await load_where(connection, games.c.id.in_(in_span.order_by(last_used.desc()).limit(most)))


async def log_in_two(connection: Connection, game_id: int, since: float, until: float) -> tuple[list[str], list[str]]:
    """Returns a game's log up to `since`, and from there up to `until`."""
    log = select(actions.c.line, actions.c.at).where(actions.c.game_id == game_id, actions.c.at <= until)
    rows = (await connection.execute(log.order_by(actions.c.version))).all()
    earlier = sum(row.at <= since for row in rows)
    return [row.line for row in rows[:earlier]], [row.line for row in rows[earlier:]]


async def queue_finishes(
    connection: Connection, user_id: int, found: Sequence[Game], searched_from: float, until: float
) -> None:
    """Stores what a search found, unless another search came first or the player has been erased."""
    unchanged = puzzle_ratings.c.user_id == user_id, puzzle_ratings.c.searched_until == searched_from
    if not (await connection.execute(update(puzzle_ratings).where(*unchanged).values(searched_until=until))).rowcount:
        return
    theirs = missed_finishes.c.user_id == user_id
    last = await connection.scalar(select(func.max(missed_finishes.c.place)).where(theirs)) or 0
    for place, game in enumerate(found, last + 1):
        row = {"user_id": user_id, "place": place, "board": str(game.position.board), "snapshot": dump_game(game)}
        await connection.execute(insert(missed_finishes), row)
    oldest = missed_finishes.c.place <= last + len(found) - MOST_QUEUED
    await connection.execute(delete(missed_finishes).where(theirs, oldest))


async def take_finish(connection: Connection, user_id: int) -> Game | None:
    """Removes the finish that has waited longest, and returns it."""
    theirs = missed_finishes.c.user_id == user_id
    first = select(func.min(missed_finishes.c.place)).where(theirs).correlate(None).scalar_subquery()
    taking = delete(missed_finishes).where(theirs, missed_finishes.c.place == first)
    snapshot = await connection.scalar(taking.returning(missed_finishes.c.snapshot))
    return readable(snapshot) if snapshot else None
