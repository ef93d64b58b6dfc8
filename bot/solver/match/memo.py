"""A cache whose hits cost one dictionary look-up."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class Memo(dict[int, Value]):
    """Computes a missing value, and starts afresh when it holds `limit`. Lighter than `lru_cache`."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[int], Value], limit: int) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: int) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
