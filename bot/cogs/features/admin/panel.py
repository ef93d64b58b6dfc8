"""The two screens of `/server`: its settings, and one player's results."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.app.competition.moderation import Listed
from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.routing import control_id
from bot.contest.server import Server

_MOST_CHOSEN = 25
_NEEDS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def settings_card(
    guild: discord.Guild, server: Server, excluded: Collection[int], now: float, *, reads_chat: bool, said: str = ""
) -> Card:
    typed_in = "everywhere" if server.typed_in is None else _listed("#", server.typed_in) or "nowhere"
    lines = [
        said,
        "**Server settings**",
        f"Daily post: {f'<#{server.channel_id}>' if server.channel_id else 'none'}",
        f"It pings: {f'<@&{server.role_id}>' if server.role_id else 'nobody'}",
        f"Time zone: `{server.zone_name}`, where it is {datetime.fromtimestamp(now, server.zone):%H:%M}."
        " Change it with `/server timezone:`",
        f"Typed moves are read: {typed_in}",
        f"Excluded from the tables: {_listed('@', sorted(excluded)) or 'nobody'}",
        *(f"⚠️ {problem}" for problem in _problems(guild, server, reads_chat)),
    ]
    posts_in = [ChannelType.text, ChannelType.news]
    channel: ui.Item[Any] = ui.ChannelSelect(
        custom_id=control_id("server", "channel"),
        placeholder="Channel for the daily post",
        channel_types=posts_in,
        min_values=0,
        default_values=[each for each in [guild.get_channel(server.channel_id or 0)] if each],
    )
    role: ui.Item[Any] = ui.RoleSelect(
        custom_id=control_id("server", "role"),
        placeholder="Role that it pings",
        min_values=0,
        default_values=[each for each in [guild.get_role(server.role_id or 0)] if each],
    )
    typed: ui.Item[Any] = ui.ChannelSelect(
        custom_id=control_id("server", "typed"),
        placeholder="Read typed moves only in…",
        channel_types=[*posts_in, ChannelType.forum, ChannelType.voice],
        min_values=0,
        max_values=_MOST_CHOSEN,
        default_values=[each for each in map(guild.get_channel, server.typed_in or ()) if each],
    )
    player: ui.Item[Any] = ui.UserSelect(
        custom_id=control_id("server", "player"), placeholder="Remove a result, or exclude a player…"
    )
    scope = "nowhere" if server.typed_in is None else "everywhere"
    buttons = [
        button(f"Read typed moves {scope}", control_id("server", scope)),
        button("Export results (CSV)", control_id("server", "export")),
    ]
    return Card("\n".join(filter(None, lines)), [[channel], [role], [typed], [player], buttons])


def player_card(user_id: int, results: Sequence[Listed], *, excluded: bool, said: str = "") -> Card:
    state = "is excluded from this server's tables" if excluded else "counts in this server's tables"
    text = f"<@{user_id}> {state}." + ("" if results else " They have no results here.")
    options = [discord.SelectOption(label=each.title, description=each.detail, value=each.key) for each in results]
    menu: list[ui.Item[Any]] = [
        ui.Select(custom_id=control_id("moderate", user_id, "ask", ""), placeholder="Remove a result…", options=options)
    ] * bool(options)
    toggle = (
        button("Count them again", control_id("moderate", user_id, "include", ""), ButtonStyle.success)
        if excluded
        else button("Exclude from all tables", control_id("moderate", user_id, "exclude", ""), ButtonStyle.danger)
    )
    return Card("\n".join(filter(None, (said, text))), [menu, [toggle, button("Back", control_id("server", "show"))]])


def _listed(sign: str, ids: Sequence[int]) -> str:
    more = len(ids) - _MOST_CHOSEN
    return " ".join(f"<{sign}{each}>" for each in ids[:_MOST_CHOSEN]) + f" and {more} more" * (more > 0)


def _problems(guild: discord.Guild, server: Server, reads_chat: bool) -> list[str]:
    problems = []
    for channel_id in dict.fromkeys(filter(None, (server.channel_id, *(server.typed_in or ())))):
        if (channel := guild.get_channel(channel_id)) is None:
            problems.append("A chosen channel has been deleted. Pick another.")
        elif missing := _missing(channel.permissions_for(guild.me)):
            problems.append(f"In <#{channel_id}> I lack: {missing}.")
    if server.role_id:
        role, channel = guild.get_role(server.role_id), guild.get_channel(server.channel_id or 0)
        if role is None:
            problems.append("The chosen role has been deleted. Pick another.")
        elif not role.mentionable and not (channel and channel.permissions_for(guild.me).mention_everyone):
            problems.append("I can't ping that role. In its settings, allow anyone to @mention it.")
    if not reads_chat and server.typed_in != ():
        problems.append("The host has the Message Content intent off, so a typed move must mention me.")
    return list(dict.fromkeys(problems))


def _missing(held: discord.Permissions) -> str:
    """Without View Channel, Discord reports the others as missing whether they are or not."""
    names = [name for flag, name in _NEEDS.items() if not getattr(held, flag)]
    return ", ".join(names if held.view_channel else names[:1])
