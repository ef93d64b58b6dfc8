"""Timed work. Every job reads what is due from the database, so downtime skips none."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.app.tasks import BackgroundTasks
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.records import Clock

log = logging.getLogger(__name__)

MINUTE = 60
HOUR = 60 * MINUTE

_SETTLING_SECONDS = 5  # players come first after a start


class Job(NamedTuple):
    run: Callable[[], Awaitable[object]]
    every_seconds: int
    in_every_process: bool = True  # False for costly work that one process can do for all


class Schedule:
    def __init__(self, clock: Clock, jobs: Sequence[Job]) -> None:
        self._clock = clock
        self.jobs = jobs

    @asynccontextmanager
    async def running(self, *, is_first_process: bool = True) -> AsyncIterator[None]:
        """Repeats each job for the length of the block."""
        loops = BackgroundTasks()
        for job in self.jobs:
            if job.in_every_process or is_first_process:
                loops.start(self._repeat(job))
        try:
            yield
        finally:
            await loops.cancel()

    async def _repeat(self, job: Job) -> None:
        await asyncio.sleep(_SETTLING_SECONDS)
        while True:
            await run_logged(job.run)
            until_next = job.every_seconds - self._clock() % job.every_seconds
            await asyncio.sleep(until_next + 1)  # just after the minute, for midnight's sake


async def run_logged(work: Callable[[], Awaitable[object]]) -> None:
    """Runs work that nobody waits for, and logs a failure so that it stops nothing else."""
    try:
        await work()
    except StorageUnavailable as error:
        log.warning("Background work waits for the database: %s", error.detail)
    except Refusal as error:
        log.warning("Background work will be tried again: %s", error)
    except Exception:
        log.exception("Background work failed")
