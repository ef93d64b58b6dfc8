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
        if event_id in self._seen:
            return False
        self._seen[event_id] = None
        # A refusal at the gate must cost no query.
        speak(*guess_audience(actor, server_locale.value if server_locale else None))
        await self._gate.enter(actor.user_id, kind)
        await self.choose_language(actor, server_locale)
        return True

    async def choose_language(self, actor: Actor, server_locale: discord.Locale | None) -> None:
        """Speaks the player's language, and their channel's, for the rest of the calling task."""
        speak(*await self._languages.audience(actor, server_locale.value if server_locale else None))
