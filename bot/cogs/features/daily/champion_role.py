"""Gives the champion's role to a member, or takes it away."""

from contextlib import suppress
from functools import partial

from bot.app.announcements.outcomes import ChannelClosed, Done, Refused
from bot.app.competition.champions import Champions
from bot.app.servers import Servers
from bot.cogs.messaging.courier import Courier
from bot.cogs.messaging.roles import why_not_mine, why_unsafe
from bot.contest.announcements import Announcement
from bot.contest.server import Server
from translation import _


class ChampionRole:
    def __init__(self, courier: Courier, champions: Champions, servers: Servers) -> None:
        self._courier = courier
        self._champions = champions
        self._servers = servers

    async def crown(self, announcement: Announcement) -> Done:
        """Decides who holds the role. It runs again whenever the server's roles or channels change."""
        guild = self._courier.guild(announcement.guild_id)

        def is_safe(server: Server) -> bool:
            role = guild.get_role(server.champion_role_id or 0)
            return role is not None and not why_unsafe(role, server)

        return await self._champions.crown(announcement, is_safe)

    async def deliver(self, announcement: Announcement) -> Done:
        guild = self._courier.guild(announcement.guild_id)
        change, server = await self._champions.change_for(announcement), await self._servers.settings(guild.id)
        role = guild.get_role(change.role_id)
        if role is None:
            return Done()
        # The role may have been given powers since this change was queued.
        if obstacle := why_not_mine(role, guild.me) or (why_unsafe(role, server) if change.gains else None):
            raise ChannelClosed(str(obstacle))  # which `/server` says
        with suppress(Refused):  # the member has left the server, or the role has been deleted
            member = await self._courier.request(partial(guild.fetch_member, change.user_id))
            move = member.add_roles if change.gains else member.remove_roles
            await self._courier.request(partial(move, role, reason=_("Champion of last week's dailies")))
        return Done()
