"""The one way in for an action, from any front end: not too fast, not too many, and not while the bot is stopping."""

import asyncio
import logging
import time

from bot.app.load.backlog import Backlog
from bot.app.load.rate_limit import RateLimit
from bot.app.load.work_in_hand import WorkInHand
from bot.game.errors import Refusal
from bot.metrics import Metrics
from translation import later

log = logging.getLogger(__name__)

_CALM_SECONDS = 60  # without a refusal, after which an overload is a new one


class Busy(Refusal):
    """The process is overloaded. There may be thousands of these, so telling one must cost next to nothing."""

    def __init__(self) -> None:
        super().__init__(later("I'm too busy just now, so nothing was played. Try again in a few seconds."))


class Stopping(Refusal):
    def __init__(self) -> None:
        super().__init__(later("I'm restarting, so I didn't do that. Your game is safe: try again in a moment."))


class Gate:
    def __init__(self, backlog: Backlog, metrics: Metrics) -> None:
        self._backlog = backlog
        self._metrics = metrics
        self._work = WorkInHand()
        self._rate_limit = RateLimit()
        self._admitted = 0
        self._calm_at = 0.0

    async def enter(self, user_id: int, kind: str) -> None:
        """Admits the calling task until it ends, and times it as `kind`. Raises `Stopping`, `TooFast` or `Busy`."""
        task, began = asyncio.current_task(), time.monotonic()
        assert task is not None
        self._work.add(task)  # even if it is refused, so that a stop waits until the player has been told
        if self._work.is_closing:
            raise Stopping
        self._rate_limit.count(user_id)
        if self.is_overloaded():
            raise self.refuse()
        await self._rate_limit.pace(user_id, task)
        self._admitted += 1
        task.add_done_callback(lambda _: self._leave(kind, began))

    def is_overloaded(self) -> bool:
        return self._backlog.is_too_long(self._admitted)

    def refuse(self) -> Busy:
        """Counts an action that is turned away in an overload, and returns what to tell its player."""
        self._backlog.note_refusal()
        self._metrics.count_busy()
        now = time.monotonic()
        if now >= self._calm_at:
            log.warning(
                "Overloaded: some players are being told that the bot is busy. Games are safe. "
                "If this keeps happening, the bot needs a faster computer or database, or more processes."
            )
        self._calm_at = now + _CALM_SECONDS
        return Busy()

    async def close(self) -> None:
        """Refuses everything new, and waits for the work in hand."""
        await self._work.drain()

    def _leave(self, kind: str, began: float) -> None:
        self._admitted -= 1
        self._metrics.observe(kind, time.monotonic() - began)
