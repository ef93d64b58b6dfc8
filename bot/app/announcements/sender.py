"""The one loop that delivers announcements. It knows no front end: it is handed a function that delivers one."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, copy_context
from functools import partial
from typing import Any, NamedTuple, Protocol

from cachetools import TTLCache

from bot.app.announcements.outbox import LEASE_SECONDS, Outbox
from bot.app.announcements.outcomes import (
    ChannelClosed,
    DeliverAnnouncement,
    DeliveryOutcome,
    Done,
    Failed,
    Refused,
    RefusedForNow,
)
from bot.contest.announcements import Announcement, Shards
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.storage.database import Conflict

log = logging.getLogger(__name__)

MOST_ACTIVE = 24  # tries that are being composed, or were sent a moment ago
MOST_UNFINISHED = 500  # with those that a slow or blocked channel is holding up
PATIENCE_SECONDS = 1.0  # a try whose request takes longer no longer counts as active
POLL_SECONDS = 2.0  # for what falls due by the clock, or is queued by another process
STOPPING_SECONDS = 3.0
_BATCH = MOST_ACTIVE // 4  # while there is a backlog, this many share a commit
BATCH_SECONDS = 0.25
_MOST_FALLBACKS, _FALLBACK_SECONDS = 500, 60


class Timer(Protocol):
    """The part of an event loop by which the sender tells the time."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object]) -> asyncio.Handle: ...


class _Fallback(NamedTuple):
    deliver: DeliverAnnouncement
    context: Context  # of whoever added it, which holds their language


class Sender:
    def __init__(self, outbox: Outbox, timer: Timer | None = None) -> None:
        self._outbox = outbox
        self._timer: Timer = timer or asyncio.get_running_loop()
        self._leased: dict[str, Announcement] = {}  # by key, until the outcome is stored
        self._tasks: dict[asyncio.Task[None], int] = {}  # with their lanes
        self._active: set[asyncio.Task[Any] | None] = set()
        self._ended: list[tuple[Announcement, DeliveryOutcome]] = []
        self._fallbacks: TTLCache[str, _Fallback] = TTLCache(_MOST_FALLBACKS, _FALLBACK_SECONDS)
        self._renewed_at = self._timer.time()
        self._waiting = False
        self._running = False

    @property
    def is_waiting(self) -> bool:
        """Whether it has started every try that it has room for."""
        return self._waiting and not self._outbox.woken.is_set()

    @property
    def is_idle(self) -> bool:
        """Whether everything that was due has been tried, and its outcome stored."""
        return self.is_waiting and not self._tasks

    def add_fallback(self, key: str, deliver: DeliverAnnouncement) -> None:
        """Adds another way to deliver an announcement, for a short while. It is used only if the usual way fails."""
        self._fallbacks[key] = _Fallback(deliver, copy_context())
        self._outbox.wake()

    @contextmanager
    def awaiting_answer(self) -> Iterator[None]:
        """Marks the part of a try that waits on its destination. If that takes long, another try begins."""
        timer = self._timer.call_later(PATIENCE_SECONDS, partial(self._deactivate, asyncio.current_task()))
        try:
            yield
        finally:
            timer.cancel()

    async def run(self, shards: Shards, deliver: DeliverAnnouncement) -> None:
        """Delivers what is due in these shards, until `stop` is called."""
        self._running = True
        while self._running:
            self._outbox.woken.clear()
            try:
                await self._start_due(shards, deliver)
            except Conflict as error:
                log.info("Another process wrote first, so announcements wait a moment: %s", error)
            except StorageUnavailable as error:
                log.warning("Announcements wait for the database: %s", error.detail)
            except Exception:
                log.exception("The sender failed, and will try again")
            await self._wait()
        await self._finish()

    def stop(self) -> bool:
        """Makes `run` return, once running tries have had a moment to end. Returns False if it was not running."""
        was_running, self._running = self._running, False
        self._outbox.wake()
        return was_running

    async def _start_due(self, shards: Shards, deliver: DeliverAnnouncement) -> None:
        """Renews leases, stores the outcomes of ended tries, and starts as many new ones as there is room for."""
        if self._leased and self._timer.time() - self._renewed_at > LEASE_SECONDS / 4:
            await self._outbox.renew(list(self._leased))
            self._renewed_at = self._timer.time()
        room = min(MOST_ACTIVE - len(self._active), MOST_UNFINISHED - len(self._tasks))
        busy = {*self._tasks.values(), *(announcement.lane for announcement in self._leased.values())}
        keys = await self._outbox.due(shards, busy, room, list(self._fallbacks)) if room > 0 else []
        if keys or self._ended:
            for announcement in await self._exchange(keys):
                if announcement.stranded and (fallback := self._fallbacks.pop(announcement.key, None)):
                    self._start(announcement, fallback.deliver, fallback.context)
                else:
                    self._start(announcement, deliver)
            self._outbox.wake()  # lanes have come free, or there may be more

    async def _exchange(self, keys: list[str]) -> list[Announcement]:
        ended = self._ended.copy()
        leased = await self._outbox.exchange(ended, keys)
        del self._ended[: len(ended)]
        for announcement, _outcome in ended:
            del self._leased[announcement.key]
        return leased

    async def _wait(self) -> None:
        self._waiting = True
        await self._wait_for(self._outbox.woken, POLL_SECONDS)
        self._waiting = False
        if len(self._active) > MOST_ACTIVE - _BATCH:
            await self._sleep(BATCH_SECONDS)

    async def _sleep(self, seconds: float) -> None:
        await self._wait_for(asyncio.Event(), seconds)

    async def _wait_for(self, event: asyncio.Event, most_seconds: float) -> None:
        timeout = self._timer.call_later(most_seconds, event.set)
        try:
            await event.wait()
        finally:
            timeout.cancel()

    def _start(self, announcement: Announcement, deliver: DeliverAnnouncement, context: Context | None = None) -> None:
        task = asyncio.create_task(self._try(announcement, deliver), context=context)
        self._leased[announcement.key] = announcement
        self._tasks[task] = announcement.lane
        self._active.add(task)

        def on_done(_task: object) -> None:
            del self._tasks[task]
            self._deactivate(task)

        task.add_done_callback(on_done)

    def _deactivate(self, task: asyncio.Task[Any] | None) -> None:
        """Stops counting a try towards `MOST_ACTIVE`, so that another can begin."""
        self._active.discard(task)
        self._outbox.wake()

    async def _try(self, announcement: Announcement, deliver: DeliverAnnouncement) -> None:
        outcome = await _outcome_of(announcement, deliver)
        self._ended.append((announcement, outcome))
        if isinstance(outcome, Done) and outcome.rest_seconds and self._running:
            self._deactivate(asyncio.current_task())
            await self._sleep(outcome.rest_seconds)

    async def _finish(self) -> None:
        if tasks := list(self._tasks):
            await asyncio.wait(tasks, timeout=STOPPING_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        # If this fails the leases run out, and the next sender looks for what arrived.
        with suppress(StorageUnavailable, Conflict):
            if self._ended:
                await self._exchange([])
            if self._leased:
                await self._outbox.give_back(list(self._leased))
        self._leased.clear()
        self._ended.clear()


async def _outcome_of(announcement: Announcement, deliver: DeliverAnnouncement) -> DeliveryOutcome:
    try:
        return await deliver(announcement)
    except ChannelClosed as unreachable:
        log.debug("Announcement %s waits: %s", announcement.key, unreachable)
        return unreachable
    except RefusedForNow as refused:
        log.info("Announcement %s was refused, and will be tried again: %s", announcement.key, refused)
        return refused
    except Refused as refused:
        log.info("Gave up on announcement %s: %s", announcement.key, refused)
        return refused
    except (Failed, Refusal, Conflict) as error:
        cause = error.detail if isinstance(error, StorageUnavailable) else error
        log.warning("Announcement %s will be tried again: %s", announcement.key, cause)
        return Failed()
    except Exception:
        log.exception("Announcement %s failed", announcement.key)
        return Failed()
