"""How fast one player may act."""

import asyncio
from collections import Counter

from cachetools import TTLCache

from bot.app.locks import Locks
from bot.game.errors import Refusal
from translation import later_plural

ACTIONS_PER_MINUTE = 300
ACTIONS_AT_ONCE = 20  # for one player: any more wait their turn

_PACE_SECONDS = 0.05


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
