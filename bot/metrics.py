"""What the bot measures about itself."""

import asyncio
import time
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bot.game.advice import Verdict

# Three seconds is Discord's limit for acknowledging an interaction.
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
_ACTION_KINDS = ("command", "control", "typed", "web")
_ERROR_KINDS = ("database", "discord", "bug")
_LAG_SAMPLE_SECONDS = 0.25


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

    def watch_backups(self, newest_age: Callable[[], float]) -> None:
        """Has the newest backup's age reported whenever the metrics are read."""
        gauge = Gauge("numbermatch_backup_age_seconds", "Age of the newest daily backup.", registry=self.registry)
        gauge.set_function(newest_age)

    async def watch_event_loop(self) -> None:
        """Measures the event loop's lag until cancelled, and has its tasks counted whenever the metrics are read."""
        loop = asyncio.get_running_loop()
        self._tasks.set_function(lambda: len(asyncio.all_tasks(loop)))
        while True:
            due = time.monotonic() + _LAG_SAMPLE_SECONDS
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0.0, time.monotonic() - due))
