"""Fills a database with the past: servers whose members play the daily every day, and an ordinary game in five."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Table,
    Text,
    case,
    cast,
    func,
    insert,
    literal,
    select,
    text,
    true,
)

from bot.app.application import Application
from bot.contest import days
from bot.contest.bests import categories
from bot.contest.results import Result
from bot.contest.standings import BEST_DAYS, Standing
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.snapshot import dump_game
from bot.solver.interface import solve
from bot.storage import schema

SERVERS, MEMBERS = 20, 100
_ORDINARY_EVERY = 5
_ROWS_AT_ONCE = 10_000  # the bot's connections give up on a slow statement
_MOST_MEMBERS = 100_000


class Crowd(NamedTuple):
    servers: int
    members: int  # of each
    first_server: int = 1  # its id; the others follow
    first_member: int | None = None  # an id for one member of the first server, such as one that Discord knows
    with_games: bool = True  # without, each member's results share one game, which fills much faster


def user_id(server: int, member: int) -> int:
    """Server ids start at 1."""
    return server * _MOST_MEMBERS + member


async def fill(app: Application, results: int) -> None:
    """Stores about so many dailies, ending yesterday."""
    today = days.day_at(app.clock())
    await fill_days(app, Crowd(SERVERS, MEMBERS), range(today - results // (SERVERS * MEMBERS), today))


async def fill_days(app: Application, crowd: Crowd, played: range) -> None:
    """Has everyone clear these days, with the games, totals and names that playing them leaves."""
    today = days.day_at(app.clock())
    game = Game.start(new_setup("match", seed=1, one_sheet=True))
    for play in solve(game.setup, game.position, 10).line:
        game = game.played(play)
    at_once = max(1, _ROWS_AT_ONCE // (crowd.servers * crowd.members))
    for start in range(0, len(played), at_once):
        await _run(app, _days(crowd, played[start : start + at_once], played.start, today, dump_game(game)))
    for server in range(crowd.first_server, crowd.first_server + crowd.servers):
        await _run(app, [*_totals(server, today), *_periods(server, played)])
    if not app.database.path:  # PostgreSQL would soon do this by itself
        async with app.database.read() as connection:
            for table in schema.metadata.sorted_tables:
                await connection.execute(text(f"VACUUM ANALYZE {table.name}"))


async def fill_actions(app: Application, game_id: int, player: int, count: int) -> None:
    """Adds so many lines of play to a game's log."""
    numbers = _numbers("a", 1, count)
    line = {"game_id": game_id, "version": numbers.c.n + 1000, "user_id": player, "line": "a1 b1;undo"}
    moment = {"event_id": numbers.c.n * 4_194_304_077 + 2**60, "at": numbers.c.n * 2.718281 + app.clock()}
    await _run(app, [_into(schema.actions, select(numbers.c.n), **line, **moment)])


async def _run(app: Application, statements: list) -> None:
    for statement in statements:
        async with app.database.write() as connection:
            await connection.execute(statement)


def _numbers(name: str, first: int, count: int):
    start = select(cast(first, BigInteger).label("n")).cte(name, recursive=True)
    return start.union_all(select(start.c.n + 1).where(start.c.n < first + count - 1))


def _into(table: Table, source: Select, **values: object):
    columns = [value if isinstance(value, ColumnElement) else literal(value) for value in values.values()]
    return insert(table).from_select(list(values), source.with_only_columns(*columns, maintain_column_froms=True))


def _days(crowd: Crowd, played: range, first_day: int, today: int, snapshot: str) -> list:
    dates = _numbers("d", played.start, len(played))
    servers, members = _numbers("s", 1, crowd.servers), _numbers("m", 0, crowd.members)
    everyone = select(dates.c.n).select_from(dates.join(servers, true()).join(members, true()))
    day, guild, number = dates.c.n, servers.c.n + (crowd.first_server - 1), user_id(servers.c.n, members.c.n)
    user = case((number == user_id(1, 0), crowd.first_member), else_=number) if crowd.first_member else number
    game_id = ((day if crowd.with_games else first_day) * 100 * _MOST_MEMBERS + number) * 2
    place = (members.c.n * 37 + day * 11) % crowd.members + 1
    at = (day - days.day_at(0)) * 86400.0
    game = {"version": 15, "owner_id": user, "channel_id": guild, "ranked": True}
    game |= {"score": 200 + place, "stage": 1, "hinted": False, "sheet": 0, "snapshot": snapshot, "variant": "match"}
    game |= {"created_at": at, "updated_at": at, "ended_at": at}
    who = {"user_id": user, "series": "match", "day": day, "game_id": game_id, "cleared": True, "moves": 13 + place}
    result = {"hinted": False, "adds": 0, "score": 200, "digits_left": 0, "finished_at": at, "closes_at": at + 86400}
    key = Result(True, False, 0, 0, 200, 0, None).sort_key()  # its second figure is the number
    who |= {"number": 13 + place}
    result |= {"opened_at": at, "sort_key": literal(key[:6]) + cast(500_013 + place, Text), "above_best": place - 1}
    result |= {"stars": case((place <= 7, 3), (place <= 11, 2), else_=1), "place": case((day < today, place))}
    flags = {"removed": False, "settled": day < today}
    ordinary = everyone.where((day + user) % _ORDINARY_EVERY == 0)
    entries = _into(schema.entries, everyone, **who, **result, **flags, guild_id=guild, channel_id=guild)
    if not crowd.with_games:
        return [_into(schema.games, everyone.where(day == first_day), id=game_id, kind="daily", **game), entries]
    return [
        _into(schema.games, everyone, id=game_id, kind="daily", **game),
        _into(schema.games, ordinary, id=game_id + 1, kind="solo", guild_id=guild, **game),
        _into(schema.actions, everyone, game_id=game_id, version=1, user_id=user, event_id=game_id, line="add", at=at),
        _into(schema.attempts, everyone, **who, ended=True),
        entries,
    ]


def _totals(server: int, today: int) -> list:
    entry = schema.entries.c
    each = select(entry.user_id).where(entry.guild_id == server).group_by(entry.user_id)
    who, count = {"guild_id": server, "user_id": entry.user_id}, func.count()
    best = func.max(entry.moves) + entry.user_id % 50
    profile = {"style": "image", "one_column": False, "theme": "dark", "pad": "private", "welcomed": True}
    profile |= {"user_id": entry.user_id, "username": "player"}
    kept = {"game_id": 0, "hinted": False, "score": best, "stage": 1, "ended_at": 1.0, "reached_at": 1.0}
    return [
        _into(schema.players, each, **profile),
        _into(schema.members, each, **who, name="Player"),
        _into(
            schema.standings,
            each,
            **who,
            series="match",
            **_standing(func.sum(entry.stars), func.sum(entry.above_best)),
        ),
        _into(schema.streaks, each, **who, length=count, best=count, last_chance=today + 1),
        _into(schema.forms, each, **who, form=entry.user_id % 30),
        _into(schema.contributions, each, **who, moves=count, points=best),
        *(_into(schema.bests, each, **who, **kept, category=str(category)) for category in categories()),
    ]


def _standing(stars: ColumnElement, above_best: ColumnElement) -> dict:
    return {"stars": stars, "above_best": above_best, "merit": Standing(cast(stars, BigInteger), above_best).merit}


def _periods(server: int, played: range) -> list:
    entry, statements = schema.entries.c, []
    weeks = {("week", days.week_of(day).start): days.week_of(day) for day in played}
    months = {("month", days.month_until(day).start): days.month_until(day) for day in played}
    for (span, first_day), period in (weeks | months).items():
        nth_best = func.row_number().over(partition_by=entry.user_id, order_by=entry.above_best)
        within = entry.guild_id == server, entry.series == "match", entry.day.between(period[0], period[-1])
        clear = (
            select(entry.user_id, entry.stars, entry.above_best, nth_best.label("nth_best")).where(*within).subquery().c
        )
        counted = clear.nth_best <= (BEST_DAYS if span == "week" else len(period))
        which = {"guild_id": server, "series": "match", "span": span, "first_day": first_day, "user_id": clear.user_id}
        standing = _standing(func.sum(clear.stars).filter(counted), func.sum(clear.above_best).filter(counted))
        each = select(clear.user_id).group_by(clear.user_id)
        statements.append(_into(schema.period_standings, each, **which, **standing))
    return statements
