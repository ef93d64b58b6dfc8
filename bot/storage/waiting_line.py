"""Who is waiting for a database connection, which shows when the database is asked for more than it can do."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.records import Clock


class WaitingLine:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._joined_at: dict[object, float] = {}  # the oldest first

    def __len__(self) -> int:
        return len(self._joined_at)

    @property
    def longest_wait(self) -> float:
        """The seconds for which the first in line has waited, or 0."""
        now = self._clock()
        return now - next(iter(self._joined_at.values()), now)

    @contextmanager
    def joined(self) -> Iterator[None]:
        ticket = object()
        self._joined_at[ticket] = self._clock()
        try:
            yield
        finally:
            del self._joined_at[ticket]
