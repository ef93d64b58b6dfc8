"""The real bot in the test's own event loop, with a clock that the test moves."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path

from bot.app.application import Application
from bot.cogs.startup.connection import Connection
from bot.config import load_settings
from bot.records import Actor
from tests.support.loopback import BOT, id_of

_HANDLER_TASKS = ("discord.py: on_", "CommandTree-invoker")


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
        return self.client.get_cog("Chores")

    async def start(self):
        settings = load_settings(self.standin.env, Path("/nowhere"))
        self._stack, self._stop = AsyncExitStack(), asyncio.Event()
        self.app = await self._stack.enter_async_context(Application.open(self.database_url, self.clock))
        self.connection = Connection(self.app, settings, settings.token)
        self._running = asyncio.create_task(self.connection.run(self._stop))
        await self.standin.until(lambda: self._running.done() or (self.standin.is_ready() and self.client.guilds), 30)
        if self._running.done():
            self._running.result()
        await self.chores.cog_unload()  # they run when the test says so, like its clock

    async def stop(self):
        self._stop.set()
        await self._running
        await self._stack.aclose()
        self.standin.drop_gateway(resumable=False)

    async def restart(self):
        await self.stop()
        await self.start()

    def _is_idle(self):
        """It has read every event so far, and finished what they started."""
        sent = sorted(session.sequence for session in self.standin.sessions.values())
        read = sorted(shard._parent.ws.sequence or 0 for shard in self.client.shards.values())
        return sent == read and not any(task.get_name().startswith(_HANDLER_TASKS) for task in asyncio.all_tasks())
