"""Serves `/healthz` and `/metrics`."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.config import SetupError
from bot.metrics import Metrics

HealthCheck = Callable[[], Awaitable[str | None]]

log = logging.getLogger(__name__)

_HEALTH_CHECK_SECONDS = 5.0


class PortInUse(SetupError):
    """Another program, or a running bot, listens on the metrics port."""


@asynccontextmanager
async def serve_metrics(metrics: Metrics, host: str, port: int, healthy: HealthCheck) -> AsyncIterator[int]:
    """Serves both pages, and yields the port. `healthy` returns what is wrong, or None."""

    async def health_page(_: web.Request) -> web.Response:
        problem = await _find_problem(healthy)
        return web.Response(status=503 if problem else 200, text=problem or "ok")

    application = web.Application()
    application.add_routes(
        [web.get("/healthz", health_page), web.get("/metrics", make_aiohttp_handler(metrics.registry))]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    sampler = asyncio.create_task(metrics.watch_event_loop())
    try:
        with _explained(port):
            await web.TCPSite(runner, host, port).start()
        yield runner.addresses[0][1]
    finally:
        sampler.cancel()
        await runner.cleanup()


async def try_port(host: str, port: int) -> None:
    """Opens the port and closes it again. Raises the `SetupError` that `serve_metrics` would."""
    with _explained(port):
        (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)).close()


@contextmanager
def _explained(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(f"METRICS_PORT {port} is already in use. Give each process a port of its own.") from None
        raise SetupError(
            f"Cannot serve metrics on port {port}. METRICS_HOST must be an address of this machine, "
            "and METRICS_PORT one that this user may open."
        ) from None


async def _find_problem(healthy: HealthCheck) -> str | None:
    try:
        async with asyncio.timeout(_HEALTH_CHECK_SECONDS):
            return await healthy()
    except TimeoutError:
        return "the health check timed out"
    except Exception:
        log.exception("The health check failed")
        return "the health check failed; see the log"
