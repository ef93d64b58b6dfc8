"""The channel that a board is in, and what the bot may do there."""

from dataclasses import dataclass
from typing import Self

import discord

from bot.cogs.cards import Card
from bot.cogs.reply import Reply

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
class Venue:
    channel: discord.PartialMessageable
    reachable: bool = True  # by the channel's own routes, and not only through an interaction
    can_attach: bool = True
    cannot_send: str | None = None  # the missing permission

    @classmethod
    def of_reply(cls, reply: Reply) -> Self:
        interaction = reply.interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        if not reply.has_bot or interaction.guild_id is None:
            return cls(channel, reachable=reply.has_bot)
        return cls._with(channel, interaction.app_permissions, isinstance(interaction.channel, discord.Thread))

    @classmethod
    def of_message(cls, client: discord.Client, message: discord.Message) -> Self:
        channel = client.get_partial_messageable(message.channel.id)
        if message.guild is None or isinstance(message.channel, discord.PartialMessageable):
            return cls(channel)
        return cls._with(
            channel, message.channel.permissions_for(message.guild.me), isinstance(message.channel, discord.Thread)
        )

    @classmethod
    def _with(cls, channel: discord.PartialMessageable, held: discord.Permissions, in_thread: bool) -> Self:
        may_send = held.send_messages_in_threads if in_thread else held.send_messages
        missing = None if may_send else "Send Messages in Threads" if in_thread else "Send Messages"
        return cls(channel, held.view_channel, held.attach_files, missing)

    async def post(self, card: Card) -> discord.Message:
        return await self.channel.send(view=card.view(), files=card.files())

    async def edit(self, message_id: int, card: Card) -> discord.Message:
        return await self.channel.get_partial_message(message_id).edit(view=card.view(), attachments=card.files())
