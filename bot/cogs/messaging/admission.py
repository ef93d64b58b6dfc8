"""Lets an event from Discord through the application's gate, once only."""

from cachetools import LRUCache

from bot.app.load.gate import Gate


class Admission:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._seen: LRUCache[int, None] = LRUCache(4000)

    async def admit(self, event_id: int, user_id: int, kind: str) -> bool:
        """Admits the calling task until it ends, or refuses. Returns False for an event that was seen before."""
        if event_id in self._seen:
            return False
        self._seen[event_id] = None
        await self._gate.enter(user_id, kind)
        return True
