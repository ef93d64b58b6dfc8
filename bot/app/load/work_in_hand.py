"""The actions being handled, which a clean stop waits for."""

import asyncio

_DRAIN_SECONDS = 20  # hosts allow about 30 between SIGTERM and SIGKILL
_REFUSING_SECONDS = 2


class WorkInHand:
    def __init__(self) -> None:
        self.is_closing = False
        self._tasks: set[asyncio.Task[object]] = set()

    def add(self, task: asyncio.Task[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def drain(self) -> None:
        """Marks the bot as closing, and waits for what is in hand."""
        self.is_closing = True
        for seconds in (_DRAIN_SECONDS, _REFUSING_SECONDS):  # the second wait is for those who came during the first
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=seconds)
