"""A channel, and what the bot may do there."""

from dataclasses import dataclass
from typing import Any, Self

import discord

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from translation import Sentence, later

# What the invite link asks for, and all that the bot uses.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    send_messages_in_threads=True,
)


@dataclass(frozen=True, slots=True)
class Channel:
    partial: discord.PartialMessageable
    reachable: bool = True  # by the channel's own routes, and not only through an interaction
    can_attach: bool = True
    cannot_send: Sentence | None = None  # the name of the missing permission
    shut_out: bool = False  # the bot is in the server, but may not see this channel
    can_read_history: bool = True

    @property
    def id(self) -> int:
        return self.partial.id

    @property
    def can_post(self) -> bool:
        return self.reachable and not self.cannot_send

    @classmethod
    def of_reply(cls, reply: Reply) -> Self:
        interaction = reply.interaction
        partial = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        if not reply.has_bot or interaction.guild_id is None:
            return cls(partial, reachable=reply.has_bot)
        in_thread = isinstance(interaction.channel, discord.Thread)
        return cls._holding(partial, interaction.app_permissions, in_thread=in_thread)

    @classmethod
    def of_message(cls, client: discord.Client, message: discord.Message) -> Self:
        return cls._of_cached(client.get_partial_messageable(message.channel.id), message.channel)

    @classmethod
    def of_id(cls, client: discord.Client, channel_id: int) -> Self:
        """A channel in another process's shard is unknown here, and is taken to allow everything."""
        return cls._of_cached(client.get_partial_messageable(channel_id), client.get_channel(channel_id))

    @classmethod
    def _of_cached(cls, partial: discord.PartialMessageable, cached: object) -> Self:
        if isinstance(cached, discord.abc.GuildChannel):
            return cls._holding(partial, cached.permissions_for(cached.guild.me), in_thread=False)
        if isinstance(cached, discord.Thread) and cached.parent:
            return cls._holding(partial, cached.permissions_for(cached.guild.me), in_thread=True)
        return cls(partial)

    @classmethod
    def _holding(cls, partial: discord.PartialMessageable, held: discord.Permissions, *, in_thread: bool) -> Self:
        if in_thread:
            missing = None if held.send_messages_in_threads else later("Send Messages in Threads")
        else:
            missing = None if held.send_messages else later("Send Messages")
        return cls(
            partial,
            reachable=held.view_channel,
            can_attach=held.attach_files,
            cannot_send=missing,
            shut_out=not held.view_channel,
            can_read_history=held.read_message_history,
        )

    async def post(
        self, card: Card, pings: discord.AllowedMentions | None = None, nonce: str | None = None
    ) -> discord.Message:
        options: dict[str, Any] = {"allowed_mentions": pings, "nonce": nonce}
        return await self.partial.send(view=card.view(), files=card.files(), **options)

    async def edit(self, message_id: int, card: Card) -> discord.Message:
        # discord.py adds the client's own setting only to an edit that has `content`, and a card has none.
        return await self.partial.get_partial_message(message_id).edit(
            view=card.view(), attachments=card.files(), allowed_mentions=discord.AllowedMentions.none()
        )

    async def delete(self, message_id: int) -> None:
        await self.partial.get_partial_message(message_id).delete()
