"""Runs searches outside the event loop: a few worker processes behind a bounded queue that is fair between players."""

import asyncio
import logging
import pickle
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from enum import StrEnum, auto
from typing import Self, TypeVar, cast

from bot.game.errors import Refusal
from bot.solver.pool.worker import Worker, WorkerDied, WorkerReply
from translation import Text, later

JOBS_PER_PLAYER = 2
PLAYERS_JOBS = 64
BACKGROUND_JOBS = 16
GRACE_SECONDS = 10.0  # covers starting a worker on a busy host

_FAILED = later("The solver couldn't finish that. Your game is safe: try again.")

T = TypeVar("T")
log = logging.getLogger(__name__)


class SolverTrouble(StrEnum):
    STILL_THINKING = auto()
    BUSY = auto()
    FAILED = auto()
    STOPPING = auto()


class SolverBusy(Refusal):
    """The job was not taken."""


class QueueFull(SolverBusy):
    def __init__(self) -> None:
        super().__init__(later("The solver is busy just now. Try again in a few seconds."), cause=SolverTrouble.BUSY)


class StillThinking(SolverBusy):
    """The player already has as many requests in flight as they may."""

    def __init__(self) -> None:
        message = later("I'm still thinking about your last request. Try again in a moment.")
        super().__init__(message, cause=SolverTrouble.STILL_THINKING)


class SolverFailed(Refusal):
    def __init__(self, message: Text = _FAILED, *, cause: SolverTrouble = SolverTrouble.FAILED) -> None:
        super().__init__(message, cause=cause)


class _JobQueue:
    """Decides whose job runs next: players in rotation, then background work (player None)."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._jobs: Counter[int | None] = Counter()  # waiting or running
        self._waiting: dict[int | None, list[asyncio.Event]] = {}  # in order of rotation
        self._running: list[int | None] = []

    @asynccontextmanager
    async def slot(self, player: int | None) -> AsyncIterator[None]:
        """Waits until the job may run, and counts it as running inside the block. Raises `SolverBusy` if full."""
        self._require_room(player)
        started = asyncio.Event()
        self._jobs[player] += 1
        self._waiting.setdefault(player, []).append(started)
        try:
            self._start_next()
            await started.wait()
            yield
        finally:
            self._jobs -= Counter([player])
            if started.is_set():
                self._running.remove(player)
                if player in self._waiting:  # behind those who came while this job ran
                    self._waiting[player] = self._waiting.pop(player)
            else:
                self._waiting[player].remove(started)
                if not self._waiting[player]:
                    del self._waiting[player]
            self._start_next()

    def _require_room(self, player: int | None) -> None:
        background = self._jobs[None]
        if player is None:
            if background >= BACKGROUND_JOBS:
                raise QueueFull
        elif self._jobs[player] >= JOBS_PER_PLAYER:
            raise StillThinking
        elif self._jobs.total() - background >= PLAYERS_JOBS:
            raise QueueFull

    def _start_next(self) -> None:
        while self._waiting:
            player = next((player for player in self._waiting if player is not None), None)
            # In a pool of one, a player's job runs beside background work rather than wait for it.
            has_room = len(self._running) < self._capacity or self._running == [None]
            if not has_room or (player is None and None in self._running):
                return
            first, *rest = self._waiting.pop(player)
            if rest:
                self._waiting[player] = rest
            self._running.append(player)
            first.set()


class SolverPool:
    """The worker processes. One that dies, overruns or is cancelled is replaced."""

    def __init__(self, workers: int = 2, *, grace: float = GRACE_SECONDS) -> None:
        if workers < 1:
            raise ValueError(f"A pool needs at least one worker, not {workers}.")
        self._size = workers
        self._grace = grace
        self._queue = _JobQueue(workers)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._threads = ThreadPoolExecutor(workers + 2, thread_name_prefix="solver")
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        """Ends every worker. Unfinished jobs raise `SolverFailed`."""
        self._closed = True
        self._idle.clear()
        for worker in list(self._workers):
            self._retire(worker)
        await asyncio.to_thread(self._threads.shutdown)

    async def warm_up(self) -> None:
        """Starts the workers now, so that the first hint need not."""
        while len(self._workers) < self._size:
            self._idle.append(self._start_worker())

    async def run(
        self, player: int | None, function: Callable[..., T], *args: object, seconds: float, ends_worker: bool = False
    ) -> T:
        """Calls `function(*args, seconds)` in a worker. With no player it is background work, which goes last.

        `ends_worker` is for a job that loads much that no other needs: only a fresh process gives that memory back.
        """
        async with self._queue.slot(player):
            request = pickle.dumps((function, (*args, seconds)))
            for _attempt in range(2):
                try:
                    reply = await self._ask(request, seconds, ends_worker=ends_worker)
                except WorkerDied as death:
                    if not self._closed:
                        log.warning("A solver process died (%s) and is replaced.", death)
                    continue
                if reply.error:
                    raise reply.error
                return cast(T, reply.value)
        raise SolverFailed

    async def _ask(self, request: bytes, seconds: float, *, ends_worker: bool) -> WorkerReply:
        worker = self._take_worker()
        try:
            async with asyncio.timeout(seconds + self._grace):
                reply = await asyncio.get_running_loop().run_in_executor(self._threads, worker.ask, request)
        except BaseException as error:  # cancellation too: nobody is left to want that search
            self._retire(worker)
            if isinstance(error, TimeoutError):
                log.warning("A solver process overran its %g seconds and is replaced.", seconds)
                raise SolverFailed from None
            raise
        if ends_worker:
            self._retire(worker)
        elif not self._closed:
            self._idle.append(worker)
        return reply

    def _take_worker(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.alive:
                return worker
            self._retire(worker)
        return self._start_worker()

    def _start_worker(self) -> Worker:
        if self._closed:
            message = later("The bot is stopping. Your game is safe: try again when it is back.")
            raise SolverFailed(message, cause=SolverTrouble.STOPPING)
        try:
            worker = Worker()
        except OSError as error:
            log.error("Could not start a solver process: %s", error)
            raise SolverFailed from error
        self._workers.add(worker)
        return worker

    def _retire(self, worker: Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.kill()
            self._threads.submit(worker.close)
