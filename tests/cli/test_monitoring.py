import asyncio
import time
from unittest.mock import AsyncMock

import aiohttp
import pytest

from bot.cli.monitoring import serve_metrics
from bot.config import SetupError
from bot.metrics import Metrics


def serving(metrics=None, healthy=None, port=0):
    return serve_metrics(metrics or Metrics(), "127.0.0.1", port, healthy or AsyncMock(return_value=None))


async def fetch(port, page):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{page}") as response:
        return response.status, await response.text()


async def test_what_was_counted_is_served():
    metrics = Metrics()
    metrics.observe("move", 0.02)
    metrics.count_error("database")
    metrics.count_verdict("clear")
    Metrics().count_verdict("clear")
    async with serving(metrics) as port:
        _, page = await fetch(port, "/metrics")
    assert {
        'numbermatch_action_seconds_bucket{kind="move",le="0.01"} 0.0',
        'numbermatch_action_seconds_bucket{kind="move",le="0.025"} 1.0',
        'numbermatch_errors_total{kind="database"} 1.0',
        'numbermatch_solver_verdicts_total{verdict="clear"} 1.0',
    } <= set(page.splitlines())


async def test_every_counter_is_there_at_zero_before_anything_happens():
    async with serving() as port:
        _, page = await fetch(port, "/metrics")
    assert {
        *(f'numbermatch_errors_total{{kind="{kind}"}} 0.0' for kind in ("database", "discord", "bug")),
        *(f'numbermatch_action_seconds_count{{kind="{kind}"}} 0.0' for kind in ("command", "control", "typed", "web")),
        'numbermatch_solver_verdicts_total{verdict="unknown"} 0.0',
    } <= set(page.splitlines())


async def test_health_follows_the_check():
    async with serving(healthy=AsyncMock(side_effect=[None, "the database is away", OSError("s3cret")])) as port:
        assert await fetch(port, "/healthz") == (200, "ok")
        assert await fetch(port, "/healthz") == (503, "the database is away")
        assert await fetch(port, "/healthz") == (503, "the health check failed; see the log")


async def test_a_check_that_hangs_is_unhealthy(monkeypatch):
    monkeypatch.setattr("bot.cli.monitoring._HEALTH_CHECK_SECONDS", 0.01)
    async with serving(healthy=asyncio.Event().wait) as port:
        assert await fetch(port, "/healthz") == (503, "the health check timed out")


async def test_a_blocked_loop_shows_as_lag(monkeypatch):
    monkeypatch.setattr("bot.metrics._LAG_SAMPLE_SECONDS", 0.001)
    metrics = Metrics()
    async with serving(metrics), asyncio.timeout(30):
        await asyncio.sleep(0)
        time.sleep(0.2)  # noqa: ASYNC251 (blocking the loop is the point)
        while metrics.registry.get_sample_value("numbermatch_event_loop_lag_seconds_sum") < 0.19:
            await asyncio.sleep(0)
    assert metrics.registry.get_sample_value("numbermatch_event_loop_lag_seconds_count") < 10


async def test_a_port_in_use_is_a_set_up_mistake():
    async with serving() as port:
        with pytest.raises(SetupError, match=f"METRICS_PORT {port} is already in use"):
            async with serving(port=port):
                pass
