"""The server itself, and the bots that connect to it."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from tests.support.loopback.models import TOKEN
from tests.support.loopback.processes import SIGKILL, BotProcess
from tests.support.loopback.protocol import REQUEST_LIMIT
from tests.support.loopback.rest import Rest
from tests.support.loopback.users import Users


class StandIn(Users):
    def __init__(self, **switches: Any) -> None:
        super().__init__(**switches)
        self.output: list[str] = []  # What every bot given to `start` has printed.
        self._main: BotProcess | None = None
        self._bots: list[BotProcess] = []

    async def __aenter__(self) -> Self:
        rest = Rest(self)
        application = web.Application(client_max_size=REQUEST_LIMIT)
        application.router.add_route("*", "/api/v10/{path:.*}", rest.handle)
        application.router.add_get("/gateway", self.gateway.handle)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(bot.kill() for bot in self._bots))
        self.drop_gateway(resumable=False)
        await self._runner.cleanup()

    @property
    def env(self) -> dict[str, str]:
        """The settings that point a bot here."""
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self.host}/api/v10",
            "DISCORD_GATEWAY_URL": self.gateway_url,
        }

    @property
    def process(self) -> asyncio.subprocess.Process | None:
        return self._main and self._main.process

    async def start(
        self,
        argv: Sequence[str],
        env: Mapping[str, str] | None = None,
        *,
        cwd: str | Path | None = None,
        timeout: float = 60.0,
    ) -> BotProcess:
        """Run the one bot that `kill`, `restart` and `output` refer to, and wait until it is ready."""
        await self.kill()
        self._main = await self._launch(argv, env, cwd, self.output)
        await self._main.wait_ready(timeout=timeout)
        return self._main

    async def spawn(
        self, argv: Sequence[str], env: Mapping[str, str] | None = None, *, cwd: str | Path | None = None
    ) -> BotProcess:
        """Run a further bot, without waiting: one with SHARD_IDS of its own, or one that should fail to start."""
        return await self._launch(argv, env, cwd, [])

    async def restart(self) -> None:
        """Kill the bot if it runs, and start it as before."""
        assert self._main, "no bot was started"
        await self._main.restart()

    async def kill(self, signal: int = SIGKILL) -> int | None:
        """Signal the bot and return its exit code. Discord's state stays."""
        return await self._main.kill(signal) if self._main else None

    async def wait_ready(self, shard_ids: Collection[int] | None = None, *, timeout: float = 30.0) -> None:
        """Wait for a bot that the test runs itself, or for one to reconnect after `drop_gateway`."""
        if not await self.until(lambda: self.is_ready(shard_ids), timeout):
            raise RuntimeError(f"bot not ready; requests: {self.requests[-10:]}; violations: {self.violations}")

    async def _launch(
        self, argv: Sequence[str], env: Mapping[str, str] | None, cwd: str | Path | None, output: list[str]
    ) -> BotProcess:
        bot = BotProcess(self, argv, {**self.env, **(env or {})}, cwd, output)
        await bot.launch()
        self._bots.append(bot)
        return bot
