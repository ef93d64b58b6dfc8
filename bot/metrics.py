"""What the bot measures about itself, and the `/healthz` and `/metrics` pages that show it."""

import asyncio
import errno
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.config import SetupError
from bot.game.advice import Verdict

HealthCheck = Callable[[], Awaitable[str | None]]

log = logging.getLogger(__name__)

# Three seconds is Discord's limit for acknowledging an interaction.
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
_ACTION_KINDS = ("command", "control", "typed", "web")
_ERROR_KINDS = ("database", "discord", "bug")
_LAG_SAMPLE_SECONDS = 0.25
_HEALTH_CHECK_SECONDS = 5.0


class PortInUse(SetupError):
    """Another program, or a running bot, listens on the metrics port."""


class Metrics:
    """The bot's counters and timings. Labels must come from a small fixed set, never from what a player typed."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._latency = Histogram(
            "numbermatch_action_seconds", "Time to handle an action.", ["kind"], buckets=_BUCKETS, registry=registry
        )
        self._errors = Counter("numbermatch_errors", "Failures.", ["kind"], registry=registry)
        self._busy = Counter("numbermatch_busy_refusals", "Actions refused in an overload.", registry=registry)
        self._verdicts = Counter("numbermatch_solver_verdicts", "The solver's answers.", ["verdict"], registry=registry)
        self._lag = Histogram(
            "numbermatch_event_loop_lag_seconds", "How late a timer fires.", buckets=_BUCKETS, registry=registry
        )
        self._tasks = Gauge("numbermatch_tasks", "Pieces of work under way.", registry=registry)
        # Prometheus sees an increase only in a series that it has already seen at 0.
        for kind in _ACTION_KINDS:
            self._latency.labels(kind)
        for kind in _ERROR_KINDS:
            self._errors.labels(kind)
        for verdict in Verdict:
            self._verdicts.labels(verdict)

    def observe(self, kind: str, seconds: float) -> None:
        self._latency.labels(kind).observe(seconds)

    def count_error(self, kind: str) -> None:
        self._errors.labels(kind).inc()

    def count_busy(self) -> None:
        self._busy.inc()

    def count_verdict(self, verdict: str) -> None:
        self._verdicts.labels(verdict).inc()

    async def watch_event_loop(self) -> None:
        """Measures the event loop's lag until cancelled, and has its tasks counted whenever the metrics are read."""
        loop = asyncio.get_running_loop()
        self._tasks.set_function(lambda: len(asyncio.all_tasks(loop)))
        while True:
            due = time.monotonic() + _LAG_SAMPLE_SECONDS
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0.0, time.monotonic() - due))


@asynccontextmanager
async def serve_metrics(metrics: Metrics, host: str, port: int, healthy: HealthCheck) -> AsyncIterator[int]:
    """Serve both pages, and yield the port. `healthy` returns what is wrong, or None."""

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
