"""Who players are, and how they like their boards."""

import logging
from collections.abc import Collection
from contextlib import suppress

from cachetools import TTLCache

from bot.errors import StorageUnavailable
from bot.records import Actor, FrontEnd
from bot.storage import players
from bot.storage.database import Database
from bot.storage.players import Profile

log = logging.getLogger(__name__)

_CACHED, _CACHE_SECONDS = 2000, 30  # short, since another process may change a profile


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        # By player and then by server, so that one player can be forgotten without a search.
        self._cache: TTLCache[int, dict[int | None, Profile]] = TTLCache(_CACHED, _CACHE_SECONDS)

    async def visit(self, actor: Actor) -> Profile:
        """Updates the player's names and locale, and returns their profile. Never fails: a saved move must be shown."""
        newcomer = Profile(actor.username, actor.name)
        try:
            profile = (await self.profiles(actor.guild_id, [actor.user_id])).get(actor.user_id)
            if profile and actor.front_end is FrontEnd.WEB:  # a page's names came from here, perhaps hours ago
                return profile
            name = actor.name if actor.guild_id else actor.username
            locale = actor.locale or (profile or newcomer).locale
            if profile is None or (profile.username, profile.name, profile.locale) != (actor.username, name, locale):
                async with self._database.write() as connection:
                    await players.remember(connection, actor)
                profile = (profile or newcomer)._replace(username=actor.username, name=name, locale=locale)
                self._cache.get(actor.user_id, {}).pop(None, None)  # their DMs follow the new locale at once
                self._cache.setdefault(actor.user_id, {})[actor.guild_id] = profile
        except StorageUnavailable as error:
            log.warning("Could not use a player's profile: %s", error.detail)
            return newcomer._replace(welcomed=True, has_cleared=True)
        return profile

    async def profile(self, actor: Actor) -> Profile:
        """Reads the player's profile, or gives a newcomer's. Never fails: a saved move must be shown."""
        newcomer = Profile(actor.username, actor.name)
        try:
            return (await self.profiles(actor.guild_id, [actor.user_id])).get(actor.user_id, newcomer)
        except StorageUnavailable as error:
            log.warning("Could not read a player's profile: %s", error.detail)
            return newcomer._replace(welcomed=True, has_cleared=True)

    async def profiles(self, guild_id: int | None, user_ids: Collection[int]) -> dict[int, Profile]:
        """Leaves out anyone of whom nothing is held."""
        found = {user_id: known for user_id in user_ids if (known := self._cache.get(user_id, {}).get(guild_id))}
        if missing := set(user_ids) - set(found):
            async with self._database.read() as connection:
                loaded = await players.profiles(connection, guild_id, missing)
            for user_id, profile in loaded.items():
                self._cache.setdefault(user_id, {})[guild_id] = profile
            found |= loaded
        return found

    async def change(self, actor: Actor, **values: object) -> None:
        """`values` are columns of the players table."""
        async with self._database.write() as connection:
            await players.remember(connection, actor)
            await players.change(connection, actor.user_id, **values)
        self.forget(actor.user_id)

    async def close_quick_tap_offer(self, actor: Actor) -> None:
        """Notes that the player has passed over the offer of Quick tap. Never fails: at worst it is made again."""
        if (await self.profile(actor)).preferences.quick_tap is None:
            with suppress(StorageUnavailable):
                await self.change(actor, quick_tap=False)

    def forget(self, user_id: int) -> None:
        """Drops what is cached, after their rows have changed."""
        self._cache.pop(user_id, None)
