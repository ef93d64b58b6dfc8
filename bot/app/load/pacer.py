"""Keeps heavy work to a share of the process, however many ask for it."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from bot.app.locks import Locks


class Pacer:
    """Runs one piece of work at a time, in order, and rests after each in proportion to its length."""

    def __init__(self, rest_per_second_worked: float, longest_rest_seconds: float) -> None:
        self._rest_per_second_worked = rest_per_second_worked
        self._longest_rest_seconds = longest_rest_seconds
        self._lock = asyncio.Lock()
        self._lanes = Locks()
        self._rested_at = 0.0

    @asynccontextmanager
    async def paced(self, lane: Hashable = None) -> AsyncIterator[None]:
        """Runs the block when its time comes. A lane, such as a player, has one place in the queue at a time."""
        async with self._lanes[lane], self._lock:
            await asyncio.sleep(max(0, self._rested_at - time.monotonic()))
            began = time.monotonic()
            try:
                yield
            finally:
                ended = time.monotonic()
                rest = min((ended - began) * self._rest_per_second_worked, self._longest_rest_seconds)
                self._rested_at = ended + rest
