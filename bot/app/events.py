"""What the application tells its front ends once a change is committed."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.game.turns import Turn
from bot.records import Actor, GameRecord

log = logging.getLogger(__name__)

E = TypeVar("E")


@dataclass(frozen=True, slots=True)
class GameChanged:
    record: GameRecord  # as committed
    by: Actor | None = None  # None for timed work, such as a duel that runs out
    turn: Turn | None = None  # None unless the change was a turn


@dataclass(frozen=True, slots=True)
class RaceChanged:
    """A race's field or phase has changed. Every process publishes it, whichever made the change."""

    race_id: int


class Events:
    """Hands each event to its subscribers in this process."""

    def __init__(self) -> None:
        self._subscribers: defaultdict[type, list[Callable[[Any], None]]] = defaultdict(list)

    @contextmanager
    def subscribed(self, kind: type[E], subscriber: Callable[[E], None]) -> Iterator[None]:
        """Subscribes for the length of the block. A subscriber with slow work to do starts a task for it."""
        self._subscribers[kind].append(subscriber)
        try:
            yield
        finally:
            self._subscribers[kind].remove(subscriber)

    def publish(self, event: object) -> None:
        for subscriber in tuple(self._subscribers[type(event)]):
            try:
                subscriber(event)
            except Exception:  # the change is committed, so its player must not be told that it failed
                log.exception("A subscriber to %s failed", type(event).__name__)
