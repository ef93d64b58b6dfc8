"""Timed work, and the clock that it goes by. Every job reads what is due from the database, so downtime skips none."""

import asyncio
import logging
import time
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
JUMP_SECONDS = 30  # a smaller change to the clock is followed at once
JUMP_BELIEVED_SECONDS = 2 * MINUTE


class SteadyClock:
    """The system's clock, without its brief jumps. Those would close days and duels, and delete data, for good.

    A jump is believed once it has lasted, as after a sleep. So is any just after the start, when clocks get set.
    """

    def __init__(self, system: Clock = time.time, monotonic: Clock = time.monotonic) -> None:
        self._system, self._monotonic = system, monotonic
        self._started_at = monotonic()
        self._offset = system() - self._started_at
        self._jump: tuple[float, float] | None = None  # the offset that is not yet believed, and since when

    def __call__(self) -> float:
        ticks = self._monotonic()
        offset = self._system() - ticks
        if abs(offset - self._offset) > JUMP_SECONDS and ticks - self._started_at > JUMP_BELIEVED_SECONDS:
            if self._jump is None or abs(offset - self._jump[0]) > JUMP_SECONDS:
                self._jump = offset, ticks
                log.warning(
                    "The computer's clock jumped by %+.0f seconds, which counts if it lasts", offset - self._offset
                )
            if ticks - self._jump[1] < JUMP_BELIEVED_SECONDS:
                return ticks + self._offset
        self._offset, self._jump = offset, None
        return ticks + offset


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
