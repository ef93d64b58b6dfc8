"""Which language a player is answered in, and which one their whole channel sees."""

import asyncio
from typing import NamedTuple

from bot.app.locks import Locks
from bot.app.players import Players
from bot.app.servers import Servers
from bot.app.tasks import BackgroundTasks
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.records import Actor
from translation import language_for, languages, later

_PATIENCE_SECONDS = 1.0  # a dialog must open within 3, and a refusal must not wait twice for a database that is away


class LanguagePair(NamedTuple):
    own: str  # for what only the player sees
    public: str  # for what their channel sees


def guess_audience(actor: Actor, server_locale: str | None) -> LanguagePair:
    """Chooses by Discord's locales alone. `server_locale` is None outside a server."""
    return LanguagePair(language_for(actor.locale or server_locale), language_for(server_locale or actor.locale))


def require_available(language: str | None) -> None:
    """Refuses a choice from a menu whose language has since been removed. None leaves the choice automatic."""
    if language is not None and language not in languages():
        raise Refusal(later("That language is no longer available."))


class Languages:
    def __init__(self, players: Players, servers: Servers) -> None:
        self._players = players
        self._servers = servers
        self._locks = Locks()
        self._lookups = BackgroundTasks()

    async def audience(self, actor: Actor, server_locale: str | None) -> LanguagePair:
        """Chooses by the stored settings and locale too, unless the database is slow. Never fails.

        Callers in one channel return in the order in which they came, so their moves are played in that order.
        """
        lookup = self._lookups.start(self._look_up(actor, server_locale))
        await asyncio.wait([lookup], timeout=_PATIENCE_SECONDS)
        return lookup.result() if lookup.done() else guess_audience(actor, server_locale)

    async def of_player(self, user_id: int) -> str | None:
        """Returns the tag of a player's language, if it is known, for a message that they did not ask for."""
        profile = await self._players.known(None, user_id)
        return profile.language if profile else None

    async def of_server(self, guild_id: int | None, server_locale: str | None) -> str:
        return language_for((await self._servers.settings(guild_id)).language, server_locale)

    async def _look_up(self, actor: Actor, server_locale: str | None) -> LanguagePair:
        try:
            async with self._locks[actor.channel_id]:
                profile = await self._players.known(actor.guild_id, actor.user_id)
                public = await self.of_server(actor.guild_id, server_locale) if server_locale else None
        except StorageUnavailable:
            return guess_audience(actor, server_locale)
        if profile and actor.locale and language_for(actor.locale) != language_for(profile.locale):
            profile = await self._players.visit(actor)  # so that their next typed move knows of the change
        chosen, remembered = (profile.preferences.language, profile.locale) if profile else (None, None)
        own = language_for(chosen, actor.locale or remembered or public)
        return LanguagePair(own, public or own)
