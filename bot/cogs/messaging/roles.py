"""Which roles the bot may hand out as a title."""

import discord

from translation import Sentence, later


def why_unsafe(role: discord.Role) -> Sentence | None:
    """Says why a role must not go to whoever wins a game, if it must not."""
    if role.is_default() or role.managed:
        return later("Discord or another app manages that role. Make a new one for the champion.")
    extra = role.permissions.value & ~role.guild.default_role.permissions.value
    if extra or role.permissions.value & discord.Permissions.elevated().value:
        return later("That role carries permissions, and a title must carry none. Make a new one for the champion.")
    if any(channel.overwrites_for(role).pair()[0].value for channel in role.guild.channels):
        return later("That role has extra rights in a channel, and a title must carry none. Make a new one.")
    return None


def why_not_theirs(role: discord.Role, admin: discord.Member, held: discord.Permissions) -> Sentence | None:
    """Says why an admin could not give a role by hand, if they could not."""
    if admin.id == role.guild.owner_id:
        return None
    if not (held.manage_roles or held.administrator):
        return later("You need the Manage Roles permission to choose the champion's role.")
    if role >= admin.top_role:
        return later("That role is not below your highest one, so you could not give it yourself.")
    return None


def why_not_mine(role: discord.Role) -> Sentence | None:
    """Says why the bot cannot give a role, if it cannot."""
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return later("To move the champion's role I need Manage Roles. Add it to my role in Server Settings > Roles.")
    if role >= me.top_role:
        return later("To move the champion's role I need my own role above it, in Server Settings > Roles.")
    return None
