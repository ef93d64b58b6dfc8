"""Fills a database with the past: servers whose members play the daily every day, and an ordinary game in five."""

from sqlalchemy import BigInteger, ColumnElement, Select, Table, case, cast, func, insert, literal, select, text, true

from bot.app.application import Application
from bot.contest import days
from bot.contest.bests import Category
from bot.contest.standings import AWARDS
from bot.game.history import Game
from bot.game.rules import Variant
from bot.game.snapshot import dump_game
from bot.game.variants import VARIANTS, new_setup
from bot.solver.solve import solve
from bot.storage import schema

SERVERS, MEMBERS = 20, 100
_ORDINARY_EVERY = 5
_BATCH_DAYS = 5  # the bot's connections give up on a slow statement


def user_id(server: int, member: int) -> int:
    """Server ids start at 1."""
    return server * 1000 + member


async def fill(app: Application, results: int) -> None:
    """`results` dailies, ending yesterday, with the games, totals and names that playing them leaves."""
    today, count = days.day_at(app.clock()), results // (SERVERS * MEMBERS)
    game = Game.start(new_setup(Variant.MATCH, seed=1, one_sheet=True))
    for play in solve(game.setup, game.position, 10).line:
        game = game.played(play)
    for first in range(today - count, today, _BATCH_DAYS):
        await _run(app, _days(first, dump_game(game)))
    await _run(app, _totals(today))
    async with app.database.write() as connection:
        if not app.database.path:  # PostgreSQL would soon do this by itself
            for table in schema.metadata.sorted_tables:
                await connection.execute(text(f"ANALYZE {table.name}"))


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


def _days(first: int, snapshot: str) -> list:
    dates, servers, members = _numbers("d", first, _BATCH_DAYS), _numbers("s", 1, SERVERS), _numbers("m", 0, MEMBERS)
    everyone = select(dates.c.n).select_from(dates.join(servers, true()).join(members, true()))
    day, guild, user = dates.c.n, servers.c.n, user_id(servers.c.n, members.c.n)
    game_id, place = (day * 100_000 + user) * 2, (members.c.n * 37 + day * 11) % MEMBERS + 1
    at = (day - days.day_at(0)) * 86400.0
    played = {"version": 15, "owner_id": user, "channel_id": guild, "ranked": True, "title": "", "note": ""}
    played |= {"score": 200 + place, "stage": 1, "hinted": False, "sheet": 0, "snapshot": snapshot, "variant": "match"}
    played |= {"created_at": at, "updated_at": at, "ended_at": at}
    who = {"user_id": user, "series": "match", "day": day, "game_id": game_id, "cleared": True, "moves": 13 + place}
    result = {"hinted": False, "adds": 0, "score": 200, "digits_left": 0, "finished_at": at, "closes_at": at + 86400}
    flags = {"announced": True, "removed": False, "settled": True}
    ordinary = everyone.where((day + user) % _ORDINARY_EVERY == 0)
    return [
        _into(schema.games, everyone, id=game_id, kind="daily", **played),
        _into(schema.games, ordinary, id=game_id + 1, kind="solo", guild_id=guild, **played),
        _into(schema.actions, everyone, game_id=game_id, version=1, user_id=user, event_id=game_id, line="add", at=at),
        _into(schema.attempts, everyone, **who, ended=True, at_par=False),
        _into(schema.entries, everyone, **who, **result, **flags, guild_id=guild, channel_id=guild, place=place),
    ]


def _totals(today: int) -> list:
    entry = schema.entries.c
    award = case(dict(enumerate(AWARDS, 1)), value=entry.place, else_=1)
    statements = []
    for server in range(1, SERVERS + 1):
        each = select(entry.user_id).where(entry.guild_id == server).group_by(entry.user_id)
        who, count = {"guild_id": server, "user_id": entry.user_id}, func.count()
        wins, best = func.sum(case((entry.place == 1, 1), else_=0)), func.max(entry.moves) + entry.user_id % 50
        profile = {"style": "image", "one_column": False, "theme": "dark", "pad": "private", "welcomed": True}
        profile |= {"user_id": entry.user_id, "username": "player"}
        kept = {"game_id": 0, "hinted": False, "score": best, "stage": 1, "ended_at": 1.0}
        statements += [
            _into(schema.players, each, **profile),
            _into(schema.members, each, **who, name="Player"),
            _into(schema.standings, each, **who, series="match", points=func.sum(award), wins=wins, clears=count),
            _into(schema.streaks, each, **who, length=count, best=count, last_chance=today + 1),
            _into(schema.contributions, each, **who, moves=count, points=best),
            *(_into(schema.bests, each, **who, **kept, category=str(Category(*variant))) for variant in VARIANTS),
        ]
    return statements
