"""Which roles the bot may hand out as a title."""

import discord

from bot.contest.server import Server
from translation import Sentence, later


def has_hidden_channels(guild: discord.Guild) -> bool:
    """Says whether the bot cannot see some channel. Discord does not tell it which roles open such a channel."""
    return not all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def why_unsafe(role: discord.Role, server: Server) -> Sentence | None:
    """Says why a role must not go to whoever wins a game, if it must not."""
    if role.is_default() or role.managed:
        return later("Discord or another app manages that role. Make a new one for the champion.")
    extra = role.permissions.value & ~role.guild.default_role.permissions.value
    if extra or role.permissions.value & discord.Permissions.elevated().value:
        return later("That role has permissions, and the champion's role must have none. Make a new one.")
    if any(channel.overwrites_for(role).pair()[0].value for channel in role.guild.channels):
        return later("That role has extra rights in a channel, and the champion's role must have none. Make a new one.")
    if role.id != server.made_role_id and has_hidden_channels(role.guild):
        return later("That role might open a channel that is hidden from me. Let me make the champion's role.")
    return None


def why_not_theirs(role: discord.Role | None, admin: discord.Member, held: discord.Permissions) -> Sentence | None:
    """Says why an admin could not give a role by hand, if they could not. `None` is a role yet to be made."""
    if admin.id == admin.guild.owner_id:
        return None
    if not (held.manage_roles or held.administrator):
        return later("You need the Manage Roles permission to choose the champion's role.")
    if role and role >= admin.top_role:
        return later("That role is not below your highest one, so you could not give it yourself.")
    return None


def why_not_mine(role: discord.Role | None, me: discord.Member) -> Sentence | None:
    """Says why the bot cannot give a role, if it cannot. `None` is a role yet to be made."""
    if not me.guild_permissions.manage_roles:
        return later("To move the champion's role I need Manage Roles. Add it to my role in Server Settings > Roles.")
    if role and role >= me.top_role:
        return later("To move the champion's role I need my own role above it, in Server Settings > Roles.")
    return None
