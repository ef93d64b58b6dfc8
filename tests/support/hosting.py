"""The real bot in the test's own event loop, with a clock that the test moves."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

from discord import AutoShardedClient

from bot.app.application import Application
from bot.app.schedule import HOUR, MINUTE, run_logged
from bot.cogs.startup.connection import DiscordConnection
from bot.config import load_settings
from bot.records import Actor
from tests.support.loopback import BOT, id_of
from tests.support.loopback.state import wait_for

_HANDLER_TASKS = ("discord.py: on_", "CommandTree-invoker")


def _is_handling():
    return any(task.get_name().startswith(_HANDLER_TASKS) for task in asyncio.all_tasks())


async def _until(condition, timeout):
    return await wait_for(condition, asyncio.Event(), timeout, poll=0.002)


async def _wait_for_handlers(_courier):
    await _until(lambda: not _is_handling(), timeout=5)


async def _do_nothing(*_, **__):
    pass


_NO_REAL_WAITS = {
    # discord.py waits two seconds for further servers, and five before a new session. The stand-in needs neither.
    "discord.AutoShardedClient.__init__": partialmethod(AutoShardedClient.__init__, guild_ready_timeout=0.005),
    "discord.AutoShardedClient.before_identify_hook": _do_nothing,
    # `Chores` runs its hourly job.
    "bot.cogs.features.presence.Presence.cog_load": _do_nothing,
    # The sender acts only when it is woken, without pauses, and after an action's own answers.
    "bot.app.announcements.sender.POLL_SECONDS": 3600,
    "bot.cogs.features.daily.day_card.MERGE_SECONDS": 0,
    "bot.cogs.messaging.courier.Courier._wait_for_turn": _wait_for_handlers,
}


class Clock:
    """Stands still until it is moved."""

    def __init__(self):
        self.now = time.time()

    def __call__(self):
        return self.now

    def advance(self, *, minutes=0, hours=0, days=0):
        self.now += 60 * (minutes + 60 * (hours + 24 * days))


def actor(user="alice", channel="general", guild="home", **more):
    """The Actor that the bot makes of a stand-in's user."""
    place = id_of("channel", f"{guild}#{channel if guild else user}")
    return Actor(id_of("user", user), user, user, place, guild and id_of("guild", guild), in_dm=not guild, **more)


def score_of(shown):
    return int(re.search(r"Score (\d+)", shown.text)[1])


def board_in(discord, channel="general", guild="home"):
    """The bot's newest public message there."""
    return [m for m in discord.history(discord.channel(channel, guild)) if m.author == BOT and not m.ephemeral][-1]


def labels_of(message):
    return [control.get("label") for control in message.controls]


async def _run_jobs(schedule, every_seconds):
    for job in schedule.jobs:
        if job.every_seconds == every_seconds:
            await run_logged(job.run)


class Chores:
    """Timed work, which runs when the test says so, like its clock."""

    def __init__(self, hosted):
        self._hosted = hosted

    async def every_minute(self):
        """Also waits until the sender has tried everything that is due."""
        hosted = self._hosted
        await _run_jobs(hosted.app.schedule, MINUTE)
        hosted.app.outbox.wake()
        assert await _until(hosted.standin.bot_is_idle, hosted.standin.patience)

    async def every_hour(self):
        await _run_jobs(self._hosted.app.schedule, HOUR)
        await _run_jobs(self._hosted.client.parts.presence.schedule, HOUR)
        await self.every_minute()


class HostedBot:
    def __init__(self, standin, database_url, clock):
        self.standin, self.database_url, self.clock = standin, database_url, clock
        standin.bot_is_idle, standin.silence = self._is_idle, 0.004

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def client(self):
        return self.connection.bot

    @property
    def chores(self):
        return Chores(self)

    async def start(self):
        settings = load_settings(self.standin.env, Path("/nowhere"))
        self._stop = asyncio.Event()
        async with AsyncExitStack() as stack:
            for name, value in _NO_REAL_WAITS.items():
                stack.enter_context(patch(name, value))
            self.app = await stack.enter_async_context(Application.open(self.database_url, self.clock))
            self.connection = DiscordConnection(self.app, settings, settings.token)
            self._running = asyncio.create_task(self.connection.run(self._stop))
            assert await _until(lambda: self._running.done() or self._is_ready(), timeout=30)
            if self._running.done():
                self._running.result()
            self._stack = stack.pop_all()

    async def stop(self):
        self._stop.set()
        async with self._stack:
            await self._running
        self.standin.drop_gateway(resumable=False)

    async def restart(self):
        await self.stop()
        await self.start()

    def _is_ready(self):
        return self.standin.is_ready() and self.client and self.client.is_ready() and self.app.sender.is_idle

    def _is_idle(self):
        """It has read every event so far, and finished what they started."""
        sent = sorted(session.sequence for session in self.standin.sessions.values())
        read = sorted(shard._parent.ws.sequence or 0 for shard in self.client.shards.values())
        return sent == read and not _is_handling() and self.app.sender.is_idle
