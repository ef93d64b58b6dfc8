"""What every event passes through: once only, not too fast, timed, and explained to the player if it fails."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from cachetools import LRUCache, TTLCache

from bot.app.locks import Locks
from bot.app.play.turns import AlreadyPlayed
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, Code, attempt
from bot.cogs.messaging.remedies import with_remedy
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.logs import new_incident_id
from bot.metrics import Metrics

log = logging.getLogger(__name__)

ACTIONS_PER_MINUTE = 300
ACTIONS_AT_ONCE = 20  # for one player: any more wait their turn
_PACE_SECONDS = 0.05
_DRAIN_SECONDS = 20  # hosts allow about 30 between SIGTERM and SIGKILL
_REFUSING_SECONDS = 2

_NOT_ALLOWED = "I'm not allowed to post that here. I need View Channel, Send Messages and Attach Files."
_OBSTACLES: dict[int, str] = {
    Code.MISSING_ACCESS: _NOT_ALLOWED,
    Code.MISSING_PERMISSIONS: _NOT_ALLOWED,
    Code.THREAD_LOCKED: "This thread is locked, so I can't post in it.",
    Code.BLOCKED_BY_AUTOMOD: "This server's AutoMod blocked my answer.",
}


class TooFast(Refusal):
    def __init__(self, told_already: bool) -> None:
        super().__init__(f"That is over {ACTIONS_PER_MINUTE} actions in a minute, so I didn't do it. Wait a moment.")
        self.told_already = told_already


class Gate:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._seen: LRUCache[int, None] = LRUCache(4000)
        self._this_minute: TTLCache[int, list[int]] = TTLCache(4000, 60)
        self._in_hand: set[asyncio.Task[object]] = set()
        self._at_once: Counter[int] = Counter()
        self._lanes = Locks()
        self._being_told: set[int] = set()
        self._closing = False

    def admit(self, event_id: int, user_id: int, kind: str) -> bool:
        """False for an event seen before. The calling task then counts as work in hand until it ends."""
        if event_id in self._seen:
            return False
        self._seen[event_id] = None
        task, began = asyncio.current_task(), time.monotonic()
        assert task is not None
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        if self._closing:
            raise Refusal("I'm restarting, so I didn't do that. Your game is safe: try again in a moment.")
        count = self._this_minute.setdefault(user_id, [0])  # changed in place, or its minute would start again
        count[0] += 1
        if count[0] > ACTIONS_PER_MINUTE:
            raise TooFast(told_already=count[0] > ACTIONS_PER_MINUTE + 1)
        task.add_done_callback(lambda _: self._metrics.observe(kind, time.monotonic() - began))
        return True

    async def pace(self, user_id: int) -> None:
        """Holds back a player's flood, in order, so that it fills no queue which others share."""
        task = asyncio.current_task()
        assert task is not None
        self._at_once[user_id] += 1
        task.add_done_callback(lambda _: self._finished(user_id))
        async with self._lanes[user_id]:
            if self._at_once[user_id] > ACTIONS_AT_ONCE and not self._closing:
                await asyncio.sleep(_PACE_SECONDS)

    def _finished(self, user_id: int) -> None:
        self._at_once[user_id] -= 1
        if not self._at_once[user_id]:
            del self._at_once[user_id]

    async def drain(self) -> None:
        """Refuses new work, and waits for what is in hand."""
        self._closing = True
        for seconds in (_DRAIN_SECONDS, _REFUSING_SECONDS):  # the second wait is for those who came during the first
            if self._in_hand:
                await asyncio.wait(self._in_hand, timeout=seconds)

    def explain(self, error: BaseException) -> str | None:
        """What to tell the player. Anything that is not their doing is logged, under an id that they see too."""
        if isinstance(error, AlreadyPlayed):
            return None
        if isinstance(error, Refusal) and not isinstance(error, StorageUnavailable):
            return with_remedy(error)
        incident = new_incident_id()
        if isinstance(error, StorageUnavailable):
            kind, said = "database", with_remedy(error)
            log.error("[%s] The database is unavailable: %s", incident, error.detail)
        elif isinstance(error, DELIVERY_ERRORS):
            obstacle = _OBSTACLES.get(getattr(error, "code", 0), "Discord didn't take my answer.")
            kind, said = "discord", f"{obstacle} Your game is safe: `/board` shows it as it is."
            log.warning("[%s] Could not reach Discord: %s", incident, error)
        else:
            kind, said = "bug", "Something went wrong on my side. Your game is safe: `/board` shows it as it is."
            log.error("[%s] Unexpected error", incident, exc_info=error)
        self._metrics.count_error(kind)
        return f"{said}\n-# Error id for the bot's host: {incident}"

    async def tell_in_channel(self, user_id: int, post: Callable[[], Awaitable[object]]) -> None:
        """One message at a time for a player, or their flood would use up the channel's rate limit."""
        if user_id not in self._being_told:
            self._being_told.add(user_id)
            try:
                await self.try_telling(post())
            finally:
                self._being_told.remove(user_id)

    @staticmethod
    async def try_telling(sending: Awaitable[object]) -> None:
        await attempt(sending, "tell a player what went wrong")
