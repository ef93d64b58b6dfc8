"""Thousands of servers' morning posts fall due together, with Discord far away and one channel blocked."""

import asyncio
import bisect
import time

import psutil
from sqlalchemy import insert, select, update

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import cpu_seconds, running_bot
from bot.app.application import Application
from bot.cogs.messaging.courier import REQUESTS_A_SECOND
from bot.contest import days
from bot.contest.announcements import Announcement, AnnouncementTopic, key_of
from bot.storage import announcements, schema
from bot.storage.database import Database
from tests.support.contests import clear_daily
from tests.support.hosting import actor
from tests.support.loopback import BOT, id_of

SERVERS = 2000
_PLAYERS = 8  # who cleared yesterday's daily in each, so that every post has a picture
_LATENCY_SECONDS = 0.1
_GLOBAL_LIMIT = 50
_LEAST_SHARE = 0.6  # of that limit
_WAIT_SECONDS = 180
_HELD_SECONDS = 3600  # until the run strikes midnight; the bot takes a post that is due much later for a wrong clock


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    names, urls = [f"server{number}" for number in range(SERVERS)], []

    async def prepare(app: Application) -> None:
        urls.append(f"sqlite:///{app.database.path}")
        await _fill(urls[0], names)

    async with running_bot(prepare) as discord:
        blocked, *others = [discord.channel("general", name) for name in names]
        discord.ack_seconds = discord.patience  # the bot has all those servers to read first
        bystander = Bystander(discord)
        await bystander.play_in_quiet()
        discord.latency = _LATENCY_SECONDS
        discord.fail(429, route=f"POST /channels/{blocked.id}/*", times=-1, retry_after=600)
        await _strike_midnight(urls[0], first=id_of("guild", names[0]))
        bot = psutil.Process(discord.process.pid)
        cpu = cpu_seconds(bot)
        async with bystander.playing():
            await discord.until(lambda: len(discord.nonces) >= len(others), _WAIT_SECONDS)
        cpu = cpu_seconds(bot) - cpu
        posts = [m for m in discord.messages.values() if m.author == BOT and " is open: " in m.text and m.attachments]

    times = sorted((post.id >> 22) / 1000 for post in posts)
    rate = (len(times) - 1) / (times[-1] - times[0])
    peak = max(bisect.bisect_left(times, moment + 1) - index for index, moment in enumerate(times))
    reached = len({post.channel.id for post in posts})
    work = f"{SERVERS:,} servers reach midnight, with Discord 100 ms away"
    return [
        Figure(
            f"{work}: rate",
            f"{rate:.0f} posts a second (paced at {REQUESTS_A_SECOND}), and at most {peak} in any second. "
            f"CPU, with the bystander's: {cpu / len(posts) * 1000:.0f} ms a post",
            f"At least {_LEAST_SHARE:.0%} of Discord's {_GLOBAL_LIMIT} a second, and never all of it",
            rate >= _LEAST_SHARE * _GLOBAL_LIMIT and peak < _GLOBAL_LIMIT,
        ),
        Figure(
            f"{work}: the first channel is blocked throughout",
            f"{len(posts):,} posts in {reached:,} of the other {len(others):,}",
            "Each of the others gets one",
            len(posts) == reached == len(others),
        ),
        bystander.figure(work),
    ]


async def _fill(url: str, names: list[str]) -> None:
    """Plays yesterday's daily in one server, and copies its rows to the others."""
    model, yesterday = id_of("guild", "home"), time.time() - 86400
    async with Application.open(url, lambda: yesterday) as app:
        for number in range(_PLAYERS):
            await clear_daily(app, actor(f"player{number}"), moves=2 + number)
        guilds = {id_of("guild", name): id_of("channel", f"{name}#general") for name in names}
        async with app.database.write() as connection:
            await connection.execute(schema.announcements.delete())
            for table in schema.metadata.sorted_tables:
                if "guild_id" in table.c:
                    rows = (await connection.execute(select(table).where(table.c.guild_id == model))).all()
                    if copies := [row._asdict() | {"guild_id": guild} for guild in guilds for row in rows]:
                        await connection.execute(insert(table), copies)
            posted = {"posted_day": days.day_at(yesterday)}
            settings = [{"guild_id": guild, "channel_id": channel} | posted for guild, channel in guilds.items()]
            await connection.execute(insert(schema.servers), settings)
            for guild in guilds:
                post = Announcement(key_of(AnnouncementTopic.MORNING_POST, guild), guild, guild)
                await announcements.queue(connection, post, time.time() + _HELD_SECONDS)


async def _strike_midnight(url: str, first: int) -> None:
    async with Database.open(url) as database, database.write() as connection:
        await connection.execute(update(schema.announcements).values(due_at=1))
        await connection.execute(update(schema.announcements).filter_by(guild_id=first).values(due_at=0))
