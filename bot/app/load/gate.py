"""Admits each action from any front end, or refuses it: in a flood, an overload, an erasure or a stop."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from cachetools import TTLCache

from bot.app.load.backlog import Backlog
from bot.app.locks import Locks
from bot.game.errors import Refusal
from bot.metrics import Metrics
from translation import later, later_plural

log = logging.getLogger(__name__)

ACTIONS_PER_MINUTE = 300
ACTIONS_AT_ONCE = 20  # for one player: any more wait their turn

_PACE_SECONDS = 0.05  # between the actions of a player who has too many at once
_YIELDING_SECONDS = 0.25  # between the tries of unhurried work in an overload
_CALM_SECONDS = 60  # without a refusal, after which an overload is a new one
_DRAIN_SECONDS = 20  # hosts allow about 30 between SIGTERM and SIGKILL
_REFUSING_SECONDS = 2  # for telling those who came meanwhile
_PATIENCE_SECONDS = 20  # for a player's actions to end


class TooFast(Refusal):
    def __init__(self, *, told_already: bool) -> None:
        super().__init__(
            later_plural(
                "That is over {count} action in a minute, so I didn't do it. Wait a moment.",
                "That is over {count} actions in a minute, so I didn't do it. Wait a moment.",
                ACTIONS_PER_MINUTE,
            )
        )
        self.told_already = told_already


class RateLimit:
    """Limits one player's actions: so many a minute, and so many at once."""

    def __init__(self) -> None:
        self._this_minute: TTLCache[int, list[int]] = TTLCache(4000, 60)
        self._at_once: Counter[int] = Counter()
        self._lanes = Locks()

    def count(self, user_id: int) -> None:
        """Counts an action, and refuses it if the player has had their minute's worth."""
        count = self._this_minute.setdefault(user_id, [0])  # changed in place, or its minute would start again
        count[0] += 1
        if count[0] > ACTIONS_PER_MINUTE:
            raise TooFast(told_already=count[0] > ACTIONS_PER_MINUTE + 1)

    async def pace(self, user_id: int, task: asyncio.Task[object]) -> None:
        """Holds back a player's flood, in order, so that it fills no queue which others share."""
        self._at_once[user_id] += 1
        task.add_done_callback(lambda _: self._finished(user_id))
        async with self._lanes[user_id]:
            if self._at_once[user_id] > ACTIONS_AT_ONCE:
                await asyncio.sleep(_PACE_SECONDS)

    def _finished(self, user_id: int) -> None:
        self._at_once[user_id] -= 1
        if not self._at_once[user_id]:
            del self._at_once[user_id]


class Busy(Refusal):
    """The process is overloaded."""

    def __init__(self) -> None:
        super().__init__(later("I'm too busy just now, so nothing was played. Try again in a few seconds."))


class Stopping(Refusal):
    def __init__(self) -> None:
        super().__init__(later("I'm restarting, so I didn't do that. Your game is safe: try again in a moment."))


class Erasing(Refusal):
    def __init__(self) -> None:
        super().__init__(later("I'm still erasing your data."))


class Gate:
    def __init__(self, backlog: Backlog, metrics: Metrics) -> None:
        self._backlog = backlog
        self._metrics = metrics
        self._tasks: set[asyncio.Task[object]] = set()  # admitted or refused
        self._is_closing = False
        self._rate_limit = RateLimit()
        self._admitted = 0  # and still running
        self._players: dict[asyncio.Task[object], int] = {}  # whose action each task is
        self._being_erased: set[int] = set()
        self._calm_at = 0.0

    async def enter(self, user_id: int, kind: str) -> None:
        """Admits the calling task until it ends, and times it as `kind`. Raises a `Refusal` if it may not."""
        task, began = asyncio.current_task(), time.monotonic()
        assert task is not None
        self._tasks.add(task)  # even if it is refused, so that a stop waits until the player has been told
        task.add_done_callback(self._tasks.discard)
        if self._is_closing:
            raise Stopping
        self._rate_limit.count(user_id)
        if self.is_erasing(user_id):
            raise Erasing
        if self._backlog.is_too_long(self._admitted):
            raise self._refuse()
        self._players[task] = user_id
        task.add_done_callback(lambda _: self._players.pop(task, None))
        await self._rate_limit.pace(user_id, task)
        self._admitted += 1
        task.add_done_callback(lambda _: self._leave(kind, began))

    @asynccontextmanager
    async def unhurried(self) -> AsyncIterator[None]:
        """Admits work that nobody is waiting for, such as a watcher's board. In an overload it waits for room."""
        while self._backlog.is_too_long(self._admitted):  # noqa: ASYNC110  # no event marks an overload's end
            await asyncio.sleep(_YIELDING_SECONDS)
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    @contextmanager
    def erasing(self, user_id: int) -> Iterator[None]:
        """Refuses a player's new actions for the length of the block. Raises `Erasing` inside another such block."""
        if self.is_erasing(user_id):
            raise Erasing
        self._being_erased.add(user_id)
        try:
            yield
        finally:
            self._being_erased.remove(user_id)

    def is_erasing(self, user_id: int) -> bool:
        return user_id in self._being_erased

    async def wait_for_player(self, user_id: int) -> None:
        """Waits for the player's other actions to end."""
        theirs = {task for task, player in self._players.items() if player == user_id} - {asyncio.current_task()}
        if theirs:
            await asyncio.wait(theirs, timeout=_PATIENCE_SECONDS)

    def _refuse(self) -> Busy:
        """Counts an action that is turned away in an overload, and returns what to tell its player."""
        self._backlog.note_refusal()
        self._metrics.count_busy()
        now = time.monotonic()
        if now >= self._calm_at:
            log.warning(
                "Overloaded: some players are being told that the bot is busy. Games are safe. "
                "If this keeps happening, the bot needs a faster computer or database, or more processes."
            )
        self._calm_at = now + _CALM_SECONDS
        return Busy()

    async def close(self) -> None:
        """Refuses everything new, and waits for the actions that are running."""
        self._is_closing = True
        for seconds in (_DRAIN_SECONDS, _REFUSING_SECONDS):
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=seconds)

    def _leave(self, kind: str, began: float) -> None:
        self._admitted -= 1
        self._metrics.observe(kind, time.monotonic() - began)
