"""The time that a search may take."""

import time
from collections.abc import Callable

Clock = Callable[[], float]


class OutOfTimeError(Exception):
    """Unwinds a search whose budget is spent."""


class Budget:
    """A deadline. The clock is the wall's, because someone is waiting; benchmarks pass CPU time."""

    def __init__(self, seconds: float, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - self._clock())

    @property
    def spent(self) -> bool:
        return self._clock() >= self._deadline

    def check(self) -> None:
        """Raises `OutOfTimeError` once the deadline has passed."""
        if self._clock() >= self._deadline:
            raise OutOfTimeError

    def share(self, fraction: float) -> "Budget":
        """Returns a budget for one step of a search: this fraction of the time that is left."""
        return Budget(self.left * fraction, self._clock)
