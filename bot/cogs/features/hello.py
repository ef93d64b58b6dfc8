"""The one message that the bot posts when it is invited."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.app.announcements.outcomes import Done
from bot.app.intents import OpenDaily, OpenTutorial, PlayGame
from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.courier import Courier, Outgoing
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.routing import control_id
from bot.contest.announcements import Announcement
from bot.game.registry import default_game, main_daily
from translation import _


class HelloNews:
    def __init__(self, courier: Courier) -> None:
        self._courier = courier

    async def deliver(self, announcement: Announcement) -> Done:
        guild = self._courier.guild(announcement.guild_id)
        if joined_at := guild.me.joined_at:  # looks for one first: the database may be newer than the invitation
            announcement = replace(announcement, tried_at=joined_at.timestamp())
        await self._courier.post(Outgoing(announcement, _hello), [channel.id for channel in _channels(guild)])
        return Done()


def _channels(guild: discord.Guild) -> list[discord.TextChannel]:
    """Returns the system channel, and then the others as the sidebar lists them."""
    listed = (channel for _category, channels in guild.by_category() for channel in channels)
    return [channel for channel in (guild.system_channel, *listed) if isinstance(channel, discord.TextChannel)]


async def _hello(_restrictions: Restrictions) -> Card:
    game = default_game()
    # Translators: exactly TWO equal digits, or any number whose sum is 10.
    text = _("Hello! Play **{game}** here: cross out two equal digits, or digits that add up to 10.", game=game.name)
    ways_in = [
        button(_("Play"), str(PlayGame()), ButtonStyle.primary),
        button(_("Today's daily"), str(OpenDaily(main_daily().key))),
        button(_("Tutorial"), str(OpenTutorial(game.default_variant))),
    ]
    return Card(f"👋 {text}", [ways_in, [button(_("Admins: set channel and time zone"), control_id("setup"))]])
