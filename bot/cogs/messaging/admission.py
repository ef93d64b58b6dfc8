"""The one way in for an event from Discord: once only, not too fast, and not while the bot is stopping."""

import asyncio
import time

from cachetools import LRUCache

from bot.cogs.messaging.rate_limit import RateLimit
from bot.cogs.messaging.work_in_hand import WorkInHand
from bot.game.errors import Refusal
from bot.metrics import Metrics
from translation import later


class Admission:
    def __init__(self, metrics: Metrics, work: WorkInHand) -> None:
        self._metrics = metrics
        self._work = work
        self._rate_limit = RateLimit()
        self._seen: LRUCache[int, None] = LRUCache(4000)

    async def admit(self, event_id: int, user_id: int, kind: str) -> bool:
        """Admits the calling task until it ends, or refuses. Returns False for an event that was seen before."""
        if event_id in self._seen:
            return False
        self._seen[event_id] = None
        task, began = asyncio.current_task(), time.monotonic()
        assert task is not None
        self._work.add(task)
        if self._work.is_closing:
            raise Refusal(later("I'm restarting, so I didn't do that. Your game is safe: try again in a moment."))
        self._rate_limit.count(user_id)
        task.add_done_callback(lambda _: self._metrics.observe(kind, time.monotonic() - began))
        await self._rate_limit.pace(user_id, task)
        return True
