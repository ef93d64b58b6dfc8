"""News for a channel, whether or not anyone there has just used the bot."""

from collections.abc import Awaitable, Callable

import discord

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply


async def announce(
    client: discord.Client,
    channel_id: int,
    reply: Reply | None,
    card_for: Callable[[Channel], Awaitable[Card]],
    pings: discord.AllowedMentions | None = None,
) -> None:
    """One try. An interaction in that channel is the better way in: it needs no permission, nor even the bot."""
    if reply and reply.interaction.channel_id == channel_id:
        await attempt(reply.send(await card_for(Channel.of_reply(reply)), private=False, pings=pings), "post a result")
    elif (channel := Channel.of_id(client, channel_id)).can_post:
        await attempt(channel.post(await card_for(channel), pings), "post a result")


def pinging(*user_ids: int, role_id: int | None = None) -> discord.AllowedMentions:
    users, roles = [discord.Object(each) for each in user_ids], [discord.Object(role_id)] if role_id else []
    return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
