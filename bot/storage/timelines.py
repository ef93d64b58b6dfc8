"""When a game's actions came, and how many at a time. It never gives the cells that were played."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, select

from bot.storage.database import Connection
from bot.storage.schema import actions, games

MOST_LINES = 60  # of a game that are listed one by one

_ACTIONS_IN_LINE = func.length(actions.c.line) - func.length(func.replace(actions.c.line, ";", "")) + 1


class TimedLine(NamedTuple):
    """One press, command or message."""

    at: float
    actions: int


class Timeline(NamedTuple):
    opened_at: float
    finished_at: float | None
    actions: int = 0
    lines: int = 0
    most_in_one_line: int = 0
    first_lines: tuple[TimedLine, ...] = ()


async def of_games(connection: Connection, game_ids: Collection[int]) -> dict[int, Timeline]:
    """Returns the timeline of each of these games that is still stored."""
    in_game = actions.c.game_id.in_(game_ids)
    number = func.row_number().over(partition_by=actions.c.game_id, order_by=actions.c.version)
    lines = select(actions.c.game_id, actions.c.at, _ACTIONS_IN_LINE.label("size"), number.label("number"))
    numbered = lines.where(in_game).subquery()
    first = select(numbered.c.game_id, numbered.c.at, numbered.c.size).where(numbered.c.number <= MOST_LINES)
    first_lines = defaultdict(list)
    for game_id, at, size in await connection.execute(first.order_by(numbered.c.game_id, numbered.c.number)):
        first_lines[game_id].append(TimedLine(at, size))

    spans = select(games.c.id, games.c.created_at, games.c.ended_at).where(games.c.id.in_(game_ids))
    timelines = {game_id: Timeline(opened, ended) for game_id, opened, ended in await connection.execute(spans)}
    totals = select(actions.c.game_id, func.sum(_ACTIONS_IN_LINE), func.count(), func.max(_ACTIONS_IN_LINE))
    for game_id, played, count, most in await connection.execute(totals.where(in_game).group_by(actions.c.game_id)):
        if span := timelines.get(game_id):
            timelines[game_id] = Timeline(
                span.opened_at, span.finished_at, played, count, most, tuple(first_lines[game_id])
            )
    return timelines
