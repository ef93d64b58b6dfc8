"""Runs the sender while the bot is connected, and hands each announcement to the feature that delivers it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.announcements.outbox import Outbox
from bot.app.announcements.outcomes import DeliverAnnouncement, Done
from bot.app.announcements.sender import Sender
from bot.app.languages import Languages
from bot.app.schedule import run_logged
from bot.cogs.messaging.courier import Courier, shards_of
from bot.cogs.messaging.reply import Reply
from bot.contest.announcements import Announcement, AnnouncementTopic
from translation import language_for, speaking


class Announcing(Cog):
    def __init__(
        self,
        courier: Courier,
        outbox: Outbox,
        sender: Sender,
        languages: Languages,
        deliverers: Mapping[AnnouncementTopic, DeliverAnnouncement],
        by_interaction: Mapping[str, Callable[[Announcement, Reply], Awaitable[Done]]],
    ) -> None:
        self._by_interaction = by_interaction
        self._languages = languages
        self._courier = courier
        self._outbox = outbox
        self._sender = sender
        self._deliverers = deliverers
        self._changed_guilds: set[int] = set()
        self._retrying = asyncio.Lock()

    def post_through(self, reply: Reply, key: str) -> None:
        """Has an answered interaction post an announcement, which it can do where the bot itself may not."""
        if deliver := self._by_interaction.get(key.partition(":")[0]):
            self._sender.add_fallback(key, lambda announcement: deliver(announcement, reply))

    async def cog_load(self) -> None:
        self._sending = asyncio.create_task(self._send())

    async def cog_unload(self) -> None:
        """Gives unfinished tries a moment to end. discord.py calls this before it closes its connections."""
        if not self._sender.stop():
            self._sending.cancel()
        await asyncio.gather(self._sending, return_exceptions=True)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Runs after each new session too, which loses the events in between."""
        await run_logged(partial(self._outbox.check_roles, shards_of(self._courier.client)))

    @Cog.listener("on_guild_channel_create")
    @Cog.listener("on_guild_channel_delete")
    @Cog.listener("on_guild_role_create")
    async def on_added_or_deleted(self, part: discord.abc.GuildChannel | discord.Role) -> None:
        await self._retry_in(part.guild)

    @Cog.listener()
    async def on_guild_channel_update(self, _before: object, channel: discord.abc.GuildChannel) -> None:
        await self._retry_in(channel.guild)

    @Cog.listener()
    async def on_guild_role_update(self, _before: object, role: discord.Role) -> None:
        await self._retry_in(role.guild)

    @Cog.listener()
    async def on_member_update(self, _before: object, member: discord.Member) -> None:
        """Hears only of the bot's own roles, since it does not ask for the members intent."""
        await self._retry_in(member.guild)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retry_in(guild)

    async def _retry_in(self, guild: discord.Guild) -> None:
        """Retries for one server at a time, and once for a burst: moving one channel updates all those below it."""
        if guild.id in self._changed_guilds:
            return
        self._changed_guilds.add(guild.id)
        async with self._retrying:
            self._changed_guilds.remove(guild.id)
            await run_logged(partial(self._outbox.retry_in, guild.id))

    async def _send(self) -> None:
        await self._courier.client.wait_until_ready()
        await self._sender.run(shards_of(self._courier.client), self._deliver)

    async def _deliver(self, announcement: Announcement) -> Done:
        with speaking(await self._language_for(announcement)):
            return await self._deliverers[announcement.topic](announcement)

    async def _language_for(self, announcement: Announcement) -> str:
        if guild := self._courier.client.get_guild(announcement.guild_id or 0):
            return await self._languages.of_server(guild.id, guild.preferred_locale.value)
        return language_for(await self._languages.of_player(announcement.user_id) if announcement.user_id else None)
