"""What can be learnt from Discord without starting a session, and what its refusals mean to the host."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from bot.cogs.messaging.channel import PERMISSIONS
from bot.config import Settings, SetupError
from bot.logs import redact

INTENT_ADVICE = (
    "The Message Content intent is off, so moves typed in a server are read only if they mention the bot. "
    "Everything else works. To turn it on: Discord Developer Portal > your app > Bot > Message Content Intent, "
    "then restart."
)
_ANSWER_SECONDS = 40  # discord.py tries a server error again for 25
_BAD_TOKEN = (
    "Discord refused the token: it is mistyped, or has been reset. "
    "In the Developer Portal, open Bot > Reset Token, and put that in DISCORD_TOKEN."
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or remove it.",
}
_BAD_SWITCHES = {
    "interactions_endpoint_url": (
        "Discord sends this app's commands and buttons to a web address, so the bot never sees them. "
        "In the Developer Portal, empty General Information > Interactions Endpoint URL."
    ),
    "bot_require_code_grant": (
        "The invite link will not work. In the Developer Portal, turn off Bot > Requires OAuth2 Code Grant."
    ),
}


@dataclass(frozen=True, slots=True)
class Allowance:
    """Discord resets the token of a bot that starts more than `total` sessions in a day."""

    total: int
    remaining: int
    renewed_in: float

    def pause_before(self, sessions: int) -> float:
        """Seconds to wait. Once half are gone, the rest are spread over the day, so no crash loop can use them up."""
        if self.remaining * 2 >= self.total and self.remaining >= sessions:
            return 0.0
        starts_left = self.remaining // sessions // 2  # the other half is for reconnecting
        return self.renewed_in / (starts_left + 1)


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    invite_link: str
    reads_chat: bool
    shard_count: int
    allowance: Allowance
    mistakes: tuple[str, ...]  # in the Developer Portal


async def look_up(settings: Settings, token: str) -> Account:
    """Points discord.py at the right host, and tries the token and the gateway. Raises `SetupError`."""
    if settings.api_url and settings.gateway_url:
        # discord.py has no public option for another host, which is why its version is pinned.
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = settings.api_url, yarl.URL(settings.gateway_url)
    http = HTTPClient(asyncio.get_running_loop())
    try:
        with explained(settings):
            async with asyncio.timeout(_ANSWER_SECONDS):
                account = await _read_account(http, settings, token)
        with explained(settings, "Discord's gateway", "DISCORD_GATEWAY_URL"):
            async with asyncio.timeout(_ANSWER_SECONDS):
                await (await http.ws_connect(str(DiscordWebSocket.DEFAULT_GATEWAY))).close()
    finally:
        await http.close()
    return account


@contextmanager
def explained(settings: Settings, place: str = "Discord", setting: str = "DISCORD_API_URL") -> Iterator[None]:
    """Turns a failure to get in into one line for the host."""
    advice = f"Check {setting}" if settings.api_url else "Check the internet connection and discordstatus.com"

    def cause(error: Exception) -> str:
        return " ".join(redact(str(error), settings.secrets).split())[:160] or "no answer"

    try:
        yield
    except discord.LoginFailure as error:
        raise SetupError(_BAD_TOKEN) from error
    except discord.ConnectionClosed as error:
        raise SetupError(_CLOSE_CODES.get(error.code, f"Discord closed the connection (code {error.code}).")) from error
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise SetupError(f"{place} answered with an error ({cause(error)}). {advice}, then try again.") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(
            f"This computer does not trust the certificate of {error.host}. Check its date and time. "
            "On a Mac, run Install Certificates.command in Python's folder under Applications."
        ) from error
    except (aiohttp.ClientError, OSError) as error:
        raise SetupError(f"Cannot reach {place} ({cause(error)}). {advice}, then try again.") from error


async def _read_account(http: HTTPClient, settings: Settings, token: str) -> Account:
    try:
        name = (await http.static_login(token))["username"]
        application = await http.application_info()
        shards, _, limit = await http.get_bot_gateway()
        flags = discord.ApplicationFlags._from_value(application.get("flags", 0))
        return Account(
            name=name,
            invite_link=discord.utils.oauth_url(
                application["id"], permissions=PERMISSIONS, scopes=("bot", "applications.commands")
            ),
            reads_chat=flags.gateway_message_content or flags.gateway_message_content_limited,
            shard_count=settings.shard_count or shards,
            allowance=Allowance(limit["total"], limit["remaining"], limit["reset_after"] / 1000),
            mistakes=tuple(advice for switch, advice in _BAD_SWITCHES.items() if application.get(switch)),
        )
    except (TypeError, KeyError, UnicodeError) as error:
        suspect = "DISCORD_API_URL" if settings.api_url else "whether this network wants you to sign in"
        raise SetupError(f"Something other than Discord answered. Check {suspect}.") from error
