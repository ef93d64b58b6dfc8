"""Lets an event from Discord through the application's gate, once only, and sets the language of its answer."""

import discord
from cachetools import LRUCache

from bot.app.languages import Languages, guess_audience
from bot.app.load.gate import Gate
from bot.records import Actor
from translation import speak


class Admission:
    def __init__(self, gate: Gate, languages: Languages) -> None:
        self._gate = gate
        self._languages = languages
        self._seen: LRUCache[int, None] = LRUCache(4000)

    async def admit(self, event_id: int, actor: Actor, server_locale: discord.Locale | None, kind: str) -> bool:
        """Admits the calling task until it ends, or refuses. Returns False for an event that was seen before."""
        if event_id in self._seen:  # Discord may repeat one after a reconnection
            return False
        self._seen[event_id] = None
        locale = server_locale.value if server_locale else None
        speak(*guess_audience(actor, locale))  # a refusal at the gate must cost no query
        await self._gate.enter(actor.user_id, kind)
        speak(*await self._languages.audience(actor, locale))
        return True
