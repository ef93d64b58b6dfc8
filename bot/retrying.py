"""Waits at the start for a network, or a database server, that is still coming up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.config.errors import Unreachable

T = TypeVar("T")

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 90
PAUSE_SECONDS = 3


async def keep_trying(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats `attempt` while it raises `Unreachable`, which is logged at once and raised when patience runs out."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    warned = False
    while True:
        try:
            return await attempt()
        except Unreachable as error:
            if time.monotonic() >= deadline:
                raise
            if not warned:
                log.warning("%s The bot keeps trying for %d seconds.", error, PATIENCE_SECONDS)
                warned = True
        await asyncio.sleep(PAUSE_SECONDS)
