"""Declares the slash commands to Discord when they have changed."""

import asyncio
import hashlib
import json
import logging
from typing import Any, Protocol

import discord
from discord import app_commands

from bot import invocation
from bot.cogs import internals
from bot.cogs.internals import Payload
from bot.cogs.messaging.delivery import CONNECTION_ERRORS
from bot.cogs.startup.preflight import allows_user_installs
from bot.config import SetupError

log = logging.getLogger(__name__)

_SYNC_SECONDS = 30  # discord.py would sleep through a rate limit of hours
_FAILURES = (discord.HTTPException, app_commands.TranslationError, *CONNECTION_ERRORS)
# Discord's numbers. Slash commands and the two context menus are ours to manage.
_OUR_TYPES = (1, 2, 3)
_SERVER_INSTALL = 0
_OTHER_PRIVATE_CHANNELS = 2


class Notes(Protocol):
    """Where the digest of the last sync is kept."""

    async def recall(self, key: str) -> str | None: ...

    async def remember(self, key: str, value: str) -> None: ...


async def sync_commands(tree: app_commands.CommandTree[Any], notes: Notes) -> None:
    """Brings Discord's list up to date. A failure is only logged, unless it leaves the bot with no commands."""
    client = tree.client
    key = f"commands:{client.application_id}"
    last_digest = await notes.recall(key)
    commands_exist = last_digest is not None
    try:
        async with asyncio.timeout(_SYNC_SECONDS):
            held = await internals.fetch_commands(client)
            ours = [command for command in held if command.get("type", 1) in _OUR_TYPES]
            commands_exist = bool(ours)
            wanted = await _wanted_commands(tree)
            digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
            if digest == last_digest and _names(ours) == _names(wanted):
                return
            # Turning Activities on makes a command of type 4, and Discord refuses a list without it.
            others = [command for command in held if command not in ours]
            await internals.replace_commands(client, wanted + others)
    except _FAILURES as error:
        cause = " ".join(str(error).split()) or "no answer"
        if not commands_exist:
            raise SetupError(
                f"Could not give Discord the bot's commands ({cause}), so nobody could play. "
                f"Run `{invocation.command('doctor')}`, then try again."
            ) from error
        log.warning("Could not update the commands (%s). The earlier ones stay until the next start.", cause)
    else:
        await notes.remember(key, digest)
        log.info("Told Discord about %d commands", len(wanted))


async def _wanted_commands(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    commands = await internals.command_payloads(tree)
    if allows_user_installs(tree.client.application):
        return commands
    return [_for_servers_only(command) for command in commands]


def _for_servers_only(command: Payload) -> Payload:
    contexts = [context for context in command.get("contexts") or () if context != _OTHER_PRIVATE_CHANNELS]
    return command | {"integration_types": [_SERVER_INSTALL], "contexts": contexts or None}


def _names(commands: list[Payload]) -> set[str]:
    return {command["name"] for command in commands}
