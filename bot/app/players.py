"""Who players are, and how they like their boards."""

import logging
from collections.abc import Awaitable, Collection, Sequence
from contextlib import suppress

from cachetools import TTLCache

from bot.errors import StorageUnavailable
from bot.records import Actor
from bot.storage import players
from bot.storage.database import Database
from bot.storage.players import Profile
from bot.storage.web_sessions import SessionEnded
from translation import Name, _

log = logging.getLogger(__name__)

_CACHED, _CACHE_SECONDS = 2000, 30  # short, since another process may change a profile


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        # By player and then by server, so that one player can be forgotten without a search.
        self._cache: TTLCache[int, dict[int | None, Profile]] = TTLCache(_CACHED, _CACHE_SECONDS)

    async def visit(self, actor: Actor) -> Profile:
        """Updates the player's names and locale, and returns their profile. Never fails: a saved move must be shown."""
        return await _or_default(actor, self._updated(actor))

    async def note_playing(self, actor: Actor) -> None:
        """Updates the player's names, and closes their tutorial so that commands go to the game. Never fails."""
        if (await self.visit(actor)).course:
            with suppress(StorageUnavailable):
                await self.change(actor, course=None)

    async def names(self, guild_id: int | None, user_ids: Sequence[int]) -> list[Name]:
        """Returns players' names in a server, in the same order. Never fails."""
        profiles = {}
        with suppress(StorageUnavailable):
            profiles = await self.profiles(guild_id, user_ids)
        return [Name(profiles[each].name if each in profiles else _("Someone")) for each in user_ids]

    async def profile(self, actor: Actor) -> Profile:
        """Reads the player's profile, or gives a newcomer's. Never fails: a saved move must be shown."""
        return await _or_default(actor, self.known(actor.guild_id, actor.user_id))

    async def known(self, guild_id: int | None, user_id: int) -> Profile | None:
        """Returns a player's profile, or None if nothing is held on them."""
        return self._cache.get(user_id, {}).get(guild_id) or (await self.profiles(guild_id, [user_id])).get(user_id)

    async def profiles(self, guild_id: int | None, user_ids: Collection[int]) -> dict[int, Profile]:
        """Returns players' profiles, with their names in a server. Leaves out anyone on whom nothing is held."""
        found = {user_id: known for user_id in user_ids if (known := self._cache.get(user_id, {}).get(guild_id))}
        if missing := set(user_ids) - set(found):
            # Taken before the read: `forget` drops an entry, so a profile that changes meanwhile is not kept.
            entries = {user_id: self._cache.setdefault(user_id, {}) for user_id in missing}
            async with self._database.read() as connection:
                loaded = await players.profiles(connection, guild_id, missing)
            for user_id, profile in loaded.items():
                entries[user_id][guild_id] = profile
            found |= loaded
        return found

    async def change(self, actor: Actor, **values: object) -> None:
        """Stores settings, which `values` names by their columns in the players table."""
        async with self._database.write() as connection:
            await players.remember(connection, actor)
            await players.change(connection, actor.user_id, **values)
        self.forget(actor.user_id)

    async def note_firsts(self, user_id: int, **firsts: bool) -> None:
        """Stores that a known player is `welcomed`, or `has_cleared`. Never fails: at worst, they are told twice."""
        with suppress(StorageUnavailable):
            async with self._database.write() as connection:
                await players.change(connection, user_id, **firsts)
            self.forget(user_id)

    def forget(self, user_id: int) -> None:
        """Drops what is cached, after their rows have changed."""
        self._cache.pop(user_id, None)

    async def _updated(self, actor: Actor) -> Profile:
        stored = await self.known(actor.guild_id, actor.user_id)
        profile = players.with_news_from(actor, stored)
        if profile != stored:
            async with self._database.write() as connection:
                await players.remember(connection, actor)
            self.forget(actor.user_id)
        return profile


async def _or_default(actor: Actor, finding: Awaitable[Profile | None]) -> Profile:
    """Returns the profile that is found, or a newcomer's. Without the database, it is one that brings no greeting."""
    newcomer = Profile(actor.username, actor.name)
    try:
        return await finding or newcomer
    except StorageUnavailable as error:
        log.warning("Could not use a player's profile: %s", error.detail)
        return newcomer._replace(welcomed=True, has_cleared=True)
    except SessionEnded:
        return newcomer
