"""Gives the champion's role to a member, or takes it away."""

from functools import partial

from bot.app.announcements.outcomes import ChannelClosed, Done, Refused
from bot.app.competition.champions import Champions
from bot.cogs.messaging.courier import Courier
from bot.cogs.messaging.roles import why_not_mine, why_unsafe
from bot.contest.announcements import Announcement
from translation import _


class ChampionRole:
    def __init__(self, courier: Courier, champions: Champions) -> None:
        self._courier = courier
        self._champions = champions

    async def deliver(self, announcement: Announcement) -> Done:
        guild = self._courier.guild(announcement.guild_id)
        change = await self._champions.change_for(announcement)
        role = guild.get_role(change.role_id)
        if role is None:
            return Done()
        # A role may have been given powers since an admin chose it.
        if obstacle := why_not_mine(role) or (why_unsafe(role) if change.gains else None):
            raise ChannelClosed(str(obstacle))  # which `/server` says
        try:
            member = await self._courier.request(partial(guild.fetch_member, change.user_id))
        except Refused:
            return Done()  # they have left the server, and its roles with it
        move = member.add_roles if change.gains else member.remove_roles
        await self._courier.request(partial(move, role, reason=_("Champion of last week's dailies")))
        return Done()
