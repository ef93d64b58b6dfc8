"""Dailies for tests: tiny sheets planted in the database, and players who clear them as well or badly as asked."""

import re
from contextlib import contextmanager
from datetime import date, datetime
from unittest.mock import patch
from zoneinfo import ZoneInfo

import aiosqlite
from sqlalchemy import Engine, event

from bot.app.intents import Request
from bot.game.notation import parse_line
from bot.game.registry import game_type, new_setup
from bot.game.rules import Level
from bot.game.stars import Best, Goals, Marks
from bot.game.typed_board import parse_board
from bot.storage import dailies, goals, pars, streaks
from tests.support.pars import par_of

MATCH, DOODLE = game_type("match"), game_type("doodle")
MONDAY = date(2027, 3, 8)  # clocks in the United States change on the Sunday of that week
CLEAR = "a1 b1; c1 d1"  # the best possible, on a planted sheet


def moment(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


async def plant(app, first=MONDAY, count=1, board="1928", game=MATCH):
    """Stores a tiny daily for each day. It gives three stars within one match of the best, and two within three."""
    variant = "match" if game is MATCH else "modern"
    setup = new_setup(variant, Level.ADVANCED, seed=1, digits=parse_board(board), one_sheet=True)
    par = par_of(setup)
    async with app.database.write() as connection:
        await pars.put(connection, setup, 1, par)
        best, match = Best.of(setup, par.line, proved=par.proved), game.costs.match
        await goals.keep(connection, setup, Goals(Marks(best.number + 3 * match, best.number + match), best))
        for day in range(first.toordinal(), first.toordinal() + count):
            await dailies.add_sheet(connection, game, day, setup)
    return setup


def clearing_in(moves):
    """Returns a line that clears a planted sheet in so many moves, by playing and undoing the extra ones."""
    return "a1 b1; undo; " * (moves - 2) + CLEAR


async def play(app, who, line):
    played = await app.panels.answer(Request(who, parse_line(line), confirmed=True))
    assert played.problem is None and played.question is None
    return played.board.record


async def open_daily(app, who):
    await app.players.visit(who)
    await app.dailies.open(who, MATCH)


async def clear_daily(app, who, moves=2):
    await open_daily(app, who)
    return await play(app, who, clearing_in(moves))


def table_in(shown):
    """The rows of a leaderboard message, as (rank, name, the rest)."""
    rows = re.findall(r"(?m)^(\d+)\. (.+?)(?: \(you\))?: (.*)$", shown.text)
    return [(int(rank), name, rest) for rank, name, rest in dict.fromkeys(rows)]


def names_in(shown):
    return [name for _, name, _ in table_in(shown)]


async def type_daily(discord, user="alice", line=CLEAR, **where):
    await discord.slash("daily", user, **where)
    return await discord.slash("move", user, cells=line, **where)


async def set_up_posts(discord, channel="daily", role=None, guild="home", **options):
    panel = (await discord.slash("server", "admin", guild=guild, **options)).messages[0]
    if role:
        discord.role(role, guild, mentionable=True)
        await discord.select(panel, role, target="server:role")
    return await discord.select(panel, channel, target="server:channel")


def seen_by_all(discord, channel="general", guild="home"):
    return discord.history(discord.channel(channel, guild), "an onlooker")


def posts_in(discord, channel="daily", guild="home"):
    return [message for message in seen_by_all(discord, channel, guild) if " is open: " in message.text]


def cards_in(discord, channel="general", guild="home"):
    return [message for message in seen_by_all(discord, channel, guild) if " played · " in message.text]


@contextmanager
def noting_statements():
    """Yields a list, which gains the first word of each SQL statement that is run."""
    verbs = []

    def note(_connection, _cursor, statement, *_):
        verbs.append(statement.split()[0])

    def noting(driver, statement, *values):
        if values:  # as a prepared statement has, and BEGIN has not
            verbs.append(statement.split()[0])
        return fetch(driver, statement, *values)

    fetch = aiosqlite.Connection.execute_fetchall
    event.listen(Engine, "before_cursor_execute", note)
    try:
        with patch.object(aiosqlite.Connection, "execute_fetchall", noting):
            yield verbs
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def streak_on(app, who, day):
    async with app.database.read() as connection:
        return (await streaks.count(connection, who.user_id, None)).on(day)
