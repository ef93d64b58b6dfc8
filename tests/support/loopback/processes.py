"""A bot running as a process of its own."""

import asyncio
import contextlib
import os
import re
import signal as signals
from collections.abc import Mapping, Sequence
from pathlib import Path

from tests.support.loopback.world import World

SIGKILL = getattr(signals, "SIGKILL", signals.SIGTERM)
# The developer's own settings must not reach a bot under test.
HOST_SETTINGS = ("DISCORD_", "DATABASE_URL", "SHARD_", "METRICS_", "WEB_", "PORT", "DYNO", "NUMBERMATCH_")
_LAST_OUTPUT_SECONDS = 2.0


class BotProcess:
    process: asyncio.subprocess.Process

    def __init__(
        self, world: World, argv: Sequence[str], env: Mapping[str, str], cwd: str | Path | None, output: list[str]
    ) -> None:
        self.output = output  # Standard output and error, line by line, across restarts.
        self._world = world
        self._argv = argv
        self._cwd = cwd
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(HOST_SETTINGS)}
        self._env = {**inherited, "PYTHONUNBUFFERED": "1", **env}
        self._shard_ids = [int(shard) for shard in re.findall(r"\d+", env.get("SHARD_IDS", ""))] or None

    async def launch(self) -> None:
        self._earlier_sessions = set(self._world.sessions)
        self.process = await asyncio.create_subprocess_exec(
            *self._argv,
            cwd=self._cwd,
            env=self._env,
            limit=1 << 24,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._ended = False
        self._reader = asyncio.create_task(self._read_output())

    async def wait_ready(self, *, timeout: float = 60.0) -> None:
        """Wait for this process's shards and for commands. Raises RuntimeError, with its output, if they fail."""

        def is_ready() -> bool:
            return self._world.is_ready(self._shard_ids)

        await self._world.until(lambda: is_ready() or self._reader.done(), timeout)
        if not is_ready():
            raise RuntimeError(f"bot not ready (exit code {self.process.returncode}):\n" + "\n".join(self.output[-30:]))

    async def wait(self, timeout: float = 30.0) -> int | None:
        """The exit code, once the process has ended; None if it is still running when time runs out."""
        if not await self._world.until(lambda: self.process.returncode is not None, timeout):
            return None
        # A worker that outlives the bot keeps the pipe open, so the end of the output may never come.
        await asyncio.wait([self._reader], timeout=_LAST_OUTPUT_SECONDS)
        if not self._ended:
            self._ended = True
            self._world.gateway.end_sessions(self._shard_ids, sparing=self._earlier_sessions)
        return self.process.returncode

    async def kill(self, signal: int = SIGKILL) -> int | None:
        """Send the signal and `wait`. Discord's state stays."""
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.process.pid, signal)
        return await self.wait()

    async def restart(self) -> None:
        """Kill the process if it runs, and start it as before."""
        await self.kill()
        await self.launch()
        await self.wait_ready()

    async def _read_output(self) -> None:
        process = self.process
        async for line in process.stdout:
            self.output.append(line.decode(errors="replace").rstrip())
        await process.wait()
        self._world.wake_waiters()
