"""Where an action came from: an interaction, or a message typed in chat."""

from dataclasses import dataclass
from typing import Self

import discord

from bot.cogs.messaging.cards import Card, plain
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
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
        return f"**{plain(self.actor.name)}**: {text}"


Asker = Reply | ChatMessage


async def tell_privately(asker: Asker, card: Card) -> None:
    """Sends what only the player should see. A message in chat reaches private things only in a DM."""
    if isinstance(asker, Reply):
        await asker.send(card, private=not asker.actor.in_dm)
    else:
        await asker.channel.post(card)
