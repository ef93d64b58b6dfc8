"""A channel, and what the bot may do there."""

from dataclasses import dataclass, replace
from typing import Self

import discord

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import Deliver
from bot.cogs.messaging.reply import Reply, has_bot
from bot.cogs.messaging.uploads import Uploads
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

_NO_VIEW = later("I lack the View Channel permission here, so I can't read typed moves or tidy old boards.")
_NOT_IN_THREAD = later("I'm not in this private thread, so I can't read typed moves. Mention me once to let me in.")


@dataclass(frozen=True, slots=True)
class Channel:
    client: discord.Client
    id: int
    guild_id: int | None = None
    reachable: bool = True  # by the channel's own routes, and not only through an interaction
    can_attach: bool = True
    cannot_send: Sentence | None = None  # the name of the missing permission
    shut_out: Sentence | None = None  # why the bot may not see this channel, though it is in the server
    can_read_history: bool = True

    @property
    def messageable(self) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(self.id)

    @property
    def can_post(self) -> bool:
        return self.reachable and not self.cannot_send

    @classmethod
    def of_reply(cls, reply: Reply) -> Self:
        interaction, place = reply.interaction, reply.interaction.channel
        channel = cls(interaction.client, interaction.channel_id or 0, interaction.guild_id)
        if not has_bot(interaction):
            return replace(channel, reachable=False)
        if interaction.guild_id is None:
            return channel
        channel = channel._with_permissions(interaction.app_permissions, in_thread=isinstance(place, discord.Thread))
        # Whatever the permissions say, a private thread is closed to a bot that Discord has not told about it.
        if isinstance(place, discord.Thread) and place.is_private() and place.guild.get_thread(place.id) is None:
            return replace(channel, reachable=False, shut_out=_NOT_IN_THREAD)
        return channel

    @classmethod
    def of_id(cls, client: discord.Client, guild_id: int | None, channel_id: int) -> Self:
        """Looks a channel up. A DM or an unknown channel is taken to allow everything."""
        guild = client.get_guild(guild_id or 0)  # `client.get_channel` would go through every server
        place = guild.get_channel_or_thread(channel_id) if guild else None
        return cls.of_known(client, place or discord.Object(channel_id))

    @classmethod
    def of_known(cls, client: discord.Client, place: discord.abc.Snowflake) -> Self:
        """Works out the bot's permissions in a channel object."""
        if isinstance(place, discord.abc.GuildChannel) or (isinstance(place, discord.Thread) and place.parent):
            held, in_thread = place.permissions_for(place.guild.me), isinstance(place, discord.Thread)
            return cls(client, place.id, place.guild.id)._with_permissions(held, in_thread=in_thread)
        return cls(client, place.id)

    async def post(self, card: Card) -> discord.Message:
        async def send(card: Card) -> discord.Message:
            return await self.messageable.send(view=card.view(), files=card.files())

        return await Uploads.of(self.client).send(self.guild_id or self.id, card, send)

    async def edit(self, message_id: int, card: Card) -> discord.Message:
        async def edit(card: Card) -> discord.Message:
            # discord.py adds the client's own setting only to an edit that has `content`, and a card has none.
            return await self.messageable.get_partial_message(message_id).edit(
                view=card.view(), attachments=card.files(), allowed_mentions=discord.AllowedMentions.none()
            )

        return await self.edit_by(edit, card)

    async def edit_by(self, edit: Deliver, card: Card) -> discord.Message:
        """Edits a message here by any route. Raises `PictureEditRefused` if Discord objects to a new picture."""
        uploads = Uploads.of(self.client)
        return await uploads.send(self.guild_id or self.id, card, lambda sent: uploads.edit_in(sent, edit))

    async def delete(self, message_id: int) -> None:
        await self.messageable.get_partial_message(message_id).delete()

    def _with_permissions(self, held: discord.Permissions, *, in_thread: bool) -> Self:
        if in_thread:
            missing = None if held.send_messages_in_threads else later("Send Messages in Threads")
        else:
            missing = None if held.send_messages else later("Send Messages")
        return replace(
            self,
            reachable=held.view_channel,
            can_attach=held.attach_files,
            cannot_send=missing,
            shut_out=None if held.view_channel else _NO_VIEW,
            can_read_history=held.read_message_history,
        )
