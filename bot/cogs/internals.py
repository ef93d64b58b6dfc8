"""Every use of what discord.py does not document. Its version is pinned for this file: read it before an upgrade."""

from typing import Any

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

Payload = dict[str, Any]

_COMMANDS = "/applications/{application_id}/commands"


def point_at(api_url: str, gateway_url: str) -> None:
    """Sends this process's traffic to another host in place of Discord."""
    Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def resume_at_our_gateway(client: discord.AutoShardedClient, shard_id: int) -> None:
    """Makes a shard ignore the address for resuming, which a relay passes on from Discord itself."""
    client._get_websocket(shard_id=shard_id).gateway = DiscordWebSocket.DEFAULT_GATEWAY


async def try_gateway(client: discord.Client) -> None:
    """Opens the gateway and closes it again, without starting a session."""
    socket = await client.http.ws_connect(str(DiscordWebSocket.DEFAULT_GATEWAY))
    await socket.close()


async def fetch_session_limits(client: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """Returns the number of shards that Discord recommends, and how many sessions it still allows."""
    shards, _, limits = await client.http.get_bot_gateway()
    return shards, discord.SessionStartLimits(**limits)


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    """Returns the global commands as `tree.sync` would send them, with their translations."""
    assert tree.translator
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


async def fetch_commands(client: discord.Client) -> list[Payload]:
    """Returns the global commands that Discord holds, with the fields that `tree.fetch_commands` drops."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    commands: list[Payload] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


async def replace_commands(client: discord.Client, commands: list[Payload]) -> None:
    await client.http.request(Route("PUT", _COMMANDS, application_id=client.application_id), json=commands)


async def look_up_member(client: discord.Client, guild_id: int, user_id: int) -> None:
    """Raises as `Guild.fetch_member` does, but also works for a server whose shard is in another process."""
    await client.http.get_member(guild_id, user_id)


def forget_thread(thread: discord.Thread) -> None:
    """Drops a thread from the cache, where discord.py leaves one that the bot was removed from."""
    thread.guild._remove_thread(thread)
