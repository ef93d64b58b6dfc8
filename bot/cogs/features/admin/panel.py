"""The settings screen of `/server`, and the short one that the bot's hello leads to."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import discord
from discord import ChannelType, SelectOption, ui

from bot.app.present.reminder_words import clock_time
from bot.cogs.messaging.cards import Button, Card, Rows, button
from bot.cogs.messaging.delivery import Code
from bot.cogs.messaging.menus import language_menu
from bot.cogs.messaging.roles import has_hidden_channels, why_not_mine, why_unsafe
from bot.cogs.messaging.routing import control_id
from bot.contest.announcements import AnnouncementTopic
from bot.contest.server import Server
from translation import Sentence, _, language_for, later, ngettext, own_name

_MOST_CHOSEN = 25
_POSTS_IN = [ChannelType.text, ChannelType.news]
_NEEDS = {
    "view_channel": later("View Channel"),
    "send_messages": later("Send Messages"),
    "attach_files": later("Attach Files"),
    "read_message_history": later("Read Message History"),
}
_NOT_ALLOWED = later("I lack a permission there. Check my role, and add me to any private thread.")
_REMEDIES: dict[int, Sentence] = {
    Code.MISSING_ACCESS: _NOT_ALLOWED,
    Code.MISSING_PERMISSIONS: _NOT_ALLOWED,
    Code.TWO_FACTOR_REQUIRED: later(
        "This server requires 2FA for moderation. The bot's host must turn it on for their Discord account."
    ),
    Code.BLOCKED_BY_AUTOMOD: later("AutoMod blocks it. Exempt my role in Server Settings > AutoMod."),
    Code.TOO_MANY_ROLES: later("This server has no room for another role. Delete one."),
}


def remedy_for(code: int) -> str:
    """Says what an admin can do about one of Discord's errors, or else gives its code."""
    return str(_REMEDIES[code]) if code in _REMEDIES else _("Its error code is {code}.", code=code)


def settings_card(
    guild: discord.Guild,
    server: Server,
    excluded: Collection[int],
    refusals: Collection[tuple[AnnouncementTopic, int]],
    now: float,
    *,
    reads_chat: bool,
    notice: str = "",
) -> Card:
    heading = _("Server settings")
    language = language_for(server.language, guild.preferred_locale.value)
    lines = [
        notice,
        f"**{heading}**",
        *_choices(server, excluded, now),
        _("Language of public messages: {language}", language=own_name(language)),
        *(f"⚠️ {problem}" for problem in _problems(guild, server, reads_chat=reads_chat)),
        *dict.fromkeys(f"⚠️ {_refusal_line(topic, code)}" for topic, code in refusals),
    ]
    return Card("\n".join(filter(None, lines)), _controls(guild, server))


def setup_card(guild: discord.Guild, server: Server, now: float, *, notice: str = "") -> Card:
    problems = (f"⚠️ {problem}" for problem in _channel_problems(guild, [server.channel_id]))
    lines = [notice, _post_line(server), _zone_line(server, now), *problems, "-# " + _("`/server` has more settings.")]
    return Card("\n".join(filter(None, lines)), [[_channel_menu(guild, server, "setup")], [_zone_button("setup")]])


def zone_dialog(screen: str) -> ui.Modal:
    dialog = ui.Modal(title=_("Time zone"), custom_id=control_id(screen, "zone"))
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="city", max_length=100)
    return dialog.add_item(ui.Label(text=_("A large city near you"), component=field))


def _post_line(server: Server) -> str:
    if not server.channel_id:
        return _("Daily post: none")
    return _("Daily post: {channel}, at {time}", channel=f"<#{server.channel_id}>", time=clock_time(server.post_hour))


def _zone_line(server: Server, now: float) -> str:
    time = f"{datetime.fromtimestamp(now, server.zone):%H:%M}"
    return _("Time zone: `{zone}`, where it is {time}.", zone=server.zone_name, time=time)


def _choices(server: Server, excluded: Collection[int], now: float) -> list[str]:
    """Returns a line for each setting."""
    ping = _("It pings: nobody")
    if server.role_id:
        # Translators: "It" is the daily post, and to ping is to notify by a mention.
        ping = _("It pings: {role}", role=f"<@&{server.role_id}>")
    champion = _("Role for the week's champion: none")
    if server.champion_role_id:
        champion = _("Role for the week's champion: {role}", role=f"<@&{server.champion_role_id}>")
    if server.typed_in is None:
        typed = _("Typed moves are read: everywhere")
    elif server.typed_in:
        typed = _("Typed moves are read: {channels}", channels=_mentions("#", server.typed_in))
    else:
        typed = _("Typed moves are read: nowhere")
    left_out = _("Excluded from the tables: nobody")
    if excluded:
        left_out = _("Excluded from the tables: {players}", players=_mentions("@", sorted(excluded)))
    return [_post_line(server), ping, champion, _zone_line(server, now), typed, left_out]


def _channel_menu(guild: discord.Guild, server: Server, screen: str) -> ui.Item[Any]:
    posts_in = guild.get_channel(server.channel_id or 0)
    return ui.ChannelSelect(
        custom_id=control_id(screen, "channel"),
        placeholder=_("Channel for the daily post"),
        channel_types=_POSTS_IN,
        min_values=0,
        default_values=[posts_in] if posts_in else [],
    )


def _zone_button(screen: str) -> Button:
    return button(_("Time zone"), control_id("askzone", screen))


def _controls(guild: discord.Guild, server: Server) -> Rows:
    channel = _channel_menu(guild, server, "server")
    role = _role_menu("role", _("Role that it pings"), guild.get_role(server.role_id or 0))
    champion = _role_menu("champion", _("Role for the week's champion"), guild.get_role(server.champion_role_id or 0))
    typed: ui.Item[Any] = ui.ChannelSelect(
        custom_id=control_id("server", "typed"),
        placeholder=_("Read typed moves only in…"),
        channel_types=[*_POSTS_IN, ChannelType.forum, ChannelType.voice],
        min_values=0,
        max_values=_MOST_CHOSEN,
        default_values=[each for each in map(guild.get_channel, server.typed_in or ()) if each],
    )
    player: ui.Item[Any] = ui.UserSelect(
        custom_id=control_id("server", "player"), placeholder=_("Remove a result, or exclude a player…")
    )
    if server.typed_in is None:
        scope = button(_("Read typed moves nowhere"), control_id("server", "nowhere"))
    else:
        scope = button(_("Read typed moves everywhere"), control_id("server", "everywhere"))
    export = button(_("Export results (CSV)"), control_id("server", "export"))
    own = _("The server's own: {language}", language=own_name(language_for(guild.preferred_locale.value)))
    language = language_menu(control_id("server", "language"), server.language, automatic=own)
    menus = [channel, _hour_menu(server.post_hour), role, champion, language, typed, player]
    buttons = [_zone_button("server"), scope, export]
    if _needs_own_role(guild, server):
        buttons.insert(0, button(_("Make a champion's role"), control_id("server", "makerole")))
    return [*([menu] for menu in menus), buttons]


def _needs_own_role(guild: discord.Guild, server: Server) -> bool:
    """Says whether the champion can get a role only if the bot makes one."""
    role = guild.get_role(server.champion_role_id or 0)
    return has_hidden_channels(guild) and (role is None or why_unsafe(role, server) is not None)


def _hour_menu(chosen: int) -> ui.Item[Any]:
    options = [
        SelectOption(label=_("Post at {time}", time=clock_time(hour)), value=str(hour), default=hour == chosen)
        for hour in range(24)
    ]
    return ui.Select(custom_id=control_id("server", "hour"), placeholder=_("Hour of the daily post"), options=options)


def _role_menu(setting: str, placeholder: str, chosen: discord.Role | None) -> ui.Item[Any]:
    return ui.RoleSelect(
        custom_id=control_id("server", setting),
        placeholder=placeholder,
        min_values=0,
        default_values=[chosen] if chosen else [],
    )


def _mentions(sign: str, ids: Sequence[int]) -> str:
    shown = " ".join(f"<{sign}{each}>" for each in ids[:_MOST_CHOSEN])
    more = len(ids) - _MOST_CHOSEN
    return ngettext("{names} and {count} more", "{names} and {count} more", more, names=shown) if more > 0 else shown


def _channel_problems(guild: discord.Guild, channel_ids: Sequence[int | None]) -> list[str]:
    problems = []
    for channel_id in filter(None, channel_ids):
        if (channel := guild.get_channel(channel_id)) is None:
            problems.append(_("A chosen channel has been deleted. Pick another."))
        elif missing := _missing(channel.permissions_for(guild.me)):
            problems.append(_("In {channel} I lack: {permissions}.", channel=f"<#{channel_id}>", permissions=missing))
    return problems


def _problems(guild: discord.Guild, server: Server, *, reads_chat: bool) -> list[str]:
    problems = _channel_problems(guild, [server.channel_id, *(server.typed_in or ())])
    if server.role_id:
        role, channel = guild.get_role(server.role_id), guild.get_channel(server.channel_id or 0)
        if role is None:
            problems.append(_("The chosen role has been deleted. Pick another."))
        elif not role.mentionable and not (channel and channel.permissions_for(guild.me).mention_everyone):
            problems.append(_("I can't ping that role. In its settings, allow anyone to @mention it."))
    if server.champion_role_id and (problem := _champion_problem(guild, server)):
        problems.append(str(problem))
    if not reads_chat and server.typed_in != ():
        problems.append(_("The host has the Message Content intent off, so a typed move must mention me."))
    return list(dict.fromkeys(problems))


def _champion_problem(guild: discord.Guild, server: Server) -> Sentence | None:
    role = guild.get_role(server.champion_role_id or 0)
    if role is None:
        return later("The champion's role has been deleted. Pick another.")
    return why_unsafe(role, server) or why_not_mine(role, guild.me)


def _refusal_line(topic: AnnouncementTopic, code: int) -> str:
    if topic is AnnouncementTopic.CHAMPION_ROLE:
        refused = _("Discord refused to move the champion's role, and I keep trying.")
    else:
        refused = _("Discord refused one of my posts, and I keep trying.")
    return f"{refused} {remedy_for(code)}"


def _missing(held: discord.Permissions) -> str:
    """Names the permissions that the bot lacks. Without View Channel, Discord reports all the others as missing."""
    names = [str(name) for flag, name in _NEEDS.items() if not getattr(held, flag)]
    return ", ".join(names if held.view_channel else names[:1])
