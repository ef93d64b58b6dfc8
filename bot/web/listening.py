"""Opens a port to the internet, and keeps its connections from taking the files that the rest of the bot needs."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import SetupError

# aiohttp logs each malformed request with its bytes, and the internet sends them all day.
_quiet_log = logging.getLogger(f"{__name__}.requests")
_quiet_log.disabled = True

_IDLE_SECONDS = 75
_OTHER_FILES = 1024


class CannotListen(SetupError):
    def __init__(self, port: int, error: OSError) -> None:
        self.is_in_use = error.errno == errno.EADDRINUSE
        reason = "it is already in use" if self.is_in_use else "this user cannot open it at that address"
        super().__init__(f"Cannot serve the browser board on port {port}: {reason}.")


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


@asynccontextmanager
async def listening(
    application: web.Application, host: str | None, port: int, most_connections: int, *, share_port: bool = False
) -> AsyncIterator[int]:
    """Runs an aiohttp application for the length of the block, and yields its port."""
    allow_open_files(most_connections + _OTHER_FILES)
    runner = web.AppRunner(
        application, access_log=None, logger=_quiet_log, keepalive_timeout=_IDLE_SECONDS, shutdown_timeout=2
    )
    await runner.setup()

    def accept() -> asyncio.Protocol:
        assert runner.server is not None
        return runner.server() if len(runner.server.connections) < most_connections else _HangUp()

    reuse_port = share_port and hasattr(socket, "SO_REUSEPORT")  # Windows lacks it
    try:
        listener = await asyncio.get_running_loop().create_server(accept, host, port, reuse_port=reuse_port)
    except OSError as error:
        await runner.cleanup()
        raise CannotListen(port, error) from None
    try:
        yield listener.sockets[0].getsockname()[1]
    finally:
        listener.close()
        await runner.cleanup()


def allow_open_files(count: int) -> None:
    """Raises this process's limit, as far as it may. The usual 1,024 would run out before our own limits do."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
