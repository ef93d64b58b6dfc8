"""What every event passes through: once only, not too fast, timed, and explained to the player if it fails."""

import asyncio
import logging
import time
from collections.abc import Awaitable

import discord
from cachetools import LRUCache, TTLCache

from bot.app.play import AlreadyPlayed
from bot.app.reviews import Sealed
from bot.cogs.live import DELIVERY_ERRORS
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.logs import new_incident_id
from bot.metrics import Metrics

log = logging.getLogger(__name__)

ACTIONS_PER_MINUTE = 300
_DRAIN_SECONDS = 20  # hosts allow about 30 between SIGTERM and SIGKILL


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

    async def drain(self) -> None:
        """Refuses new work, and waits for what is in hand."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_DRAIN_SECONDS)

    def explain(self, error: BaseException) -> str | None:
        """What to tell the player. Anything that is not their doing is logged, under an id that they see too."""
        if isinstance(error, AlreadyPlayed):
            return None
        if isinstance(error, Sealed):
            return f"{error} Come back <t:{int(error.until)}:R>."
        if isinstance(error, Refusal) and not isinstance(error, StorageUnavailable):
            return str(error)
        incident = new_incident_id()
        if isinstance(error, StorageUnavailable):
            kind, said = "database", str(error)
            log.error("[%s] The database is unavailable: %s", incident, error.cause)
        elif isinstance(error, DELIVERY_ERRORS):
            kind, said = "discord", "Discord didn't take my answer. Your game is safe: `/board` shows it as it is."
            if isinstance(error, discord.Forbidden):
                said = "I'm not allowed to post that here. I need View Channel, Send Messages and Attach Files."
            log.warning("[%s] Could not reach Discord: %s", incident, error)
        else:
            kind, said = "bug", "Something went wrong on my side. Your game is safe: `/board` shows it as it is."
            log.error("[%s] Unexpected error", incident, exc_info=error)
        self._metrics.count_error(kind)
        return f"{said}\n-# Error id for the bot's host: {incident}"

    @staticmethod
    async def try_telling(sending: Awaitable[object]) -> None:
        """One try, since Discord bans addresses that keep being refused."""
        try:
            await sending
        except DELIVERY_ERRORS as error:
            log.warning("Could not tell a player what went wrong: %s", error)
