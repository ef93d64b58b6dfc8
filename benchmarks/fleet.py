"""The unit costs from which a fleet is sized, besides a move's: a server, a line of chat, and a stored daily."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.figures import Figure
from benchmarks.harness import cpu_seconds, running_bot
from bot.app.application import Application
from bot.app.intents import Request
from bot.records import Actor
from tests.support.contests import MATCH

_SERVERS, _CHANNELS, _ROLES = 500, 30, 20
_CHAT_LINES, _DAILIES = 10_000, 200


def measure() -> list[Figure]:
    return [*asyncio.run(_idle_servers()), asyncio.run(_stored_daily())]


async def _idle_servers() -> list[Figure]:
    async with running_bot() as discord:
        bot = psutil.Process(discord.process.pid)

        async def catch_up() -> None:
            discord.ack_seconds = discord.patience
            await discord.slash("mydata")

        await catch_up()
        memory = bot.memory_info().rss
        for server in map("server{}".format, range(_SERVERS)):
            for number in range(_CHANNELS):
                discord.channel(f"channel{number}", server)
            for number in range(_ROLES):
                discord.role(f"role{number}", server)
            await asyncio.sleep(0.005)
        await catch_up()
        memory, cpu = bot.memory_info().rss - memory, cpu_seconds(bot)
        for number in range(_CHAT_LINES):
            await discord.say(
                "Has anyone done today's yet?", f"user{number % 97}", "channel0", f"server{number % _SERVERS}"
            )
            await asyncio.sleep(0)
        await catch_up()
        cpu = cpu_seconds(bot) - cpu
    return [
        Figure(
            f"A server with {_CHANNELS} channels and {_ROLES} roles", f"{memory / _SERVERS / 1000:.0f} kB of memory"
        ),
        Figure("A line of chat that is not a move", f"{cpu / _CHAT_LINES * 1000:.2f} ms of CPU"),
    ]


async def _stored_daily() -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        async with Application.open(f"sqlite:///{path}", time.time) as app:
            empty = _bytes_in(path)
            for number in range(_DAILIES):
                actor = Actor(10**18 + number, "Player", "player", 10**18, 10**18)
                for count, play in enumerate((await app.dailies.open(actor, MATCH)).sheet.par.line):
                    await app.panels.answer(Request(actor, [play], event_id=10**18 + count))
            size = _bytes_in(path) - empty
    return Figure("A daily, cleared one move at a time", f"{size / _DAILIES / 1000:.1f} kB in SQLite")


def _bytes_in(path: Path) -> int:
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
