"""A message typed in chat: who sent it, and where."""

from dataclasses import dataclass
from typing import Self

import discord

from bot.cogs.messaging.cards import safe_name
from bot.cogs.messaging.channel import Channel
from bot.records import Actor


@dataclass(frozen=True, slots=True)
class ChatMessage:
    actor: Actor
    channel: Channel

    @classmethod
    def of(cls, client: discord.Client, message: discord.Message) -> Self:
        """Reads who typed a message, and where. Nobody is a moderator, since chat cannot restart or end a game."""
        author = message.author
        actor = Actor(
            user_id=author.id,
            name=author.display_name,
            username=author.name,
            channel_id=message.channel.id,
            guild_id=message.guild.id if message.guild else None,
            in_dm=isinstance(message.channel, discord.DMChannel),  # an uncached server has no `guild` either
        )
        return cls(actor, Channel.of_known(client, message.channel))

    def addressed(self, text: object) -> str:
        """Returns `text` after the name of whoever typed the message."""
        return f"**{safe_name(self.actor.name)}**: {text}"
