"""Learns from Discord how the application is set up, without starting a session."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord

from bot.cogs import internals
from bot.cogs.messaging.channel import PERMISSIONS
from bot.cogs.startup.failures import explained
from bot.config import Settings, SetupError

INTENT_ADVICE = (
    "The Message Content intent is off, so moves typed in a server are read only if they mention the bot. "
    "Everything else works. To turn it on: Discord Developer Portal > your app > Bot > Message Content Intent, "
    "then restart."
)
USER_INSTALL_ADVICE = (
    "User Install is off, so the commands work only in servers that have the bot, and in its DMs. "
    "To let people play anywhere: Discord Developer Portal > your app > Installation > User Install, then restart."
)
ANSWER_SECONDS = 40  # discord.py tries a server error again for 25
_PROMPT_SECONDS = 10  # while the host waits at the terminal
_ENDPOINT_IS_SET = (
    "Discord sends this app's commands and buttons to a web address, so the bot never sees them. "
    "In the Developer Portal, empty General Information > Interactions Endpoint URL."
)
_CODE_GRANT_IS_ON = "The invite link will not work. In the Developer Portal, turn off Bot > Requires OAuth2 Code Grant."
_GUILD_INSTALL_IS_OFF = "No server can add the bot. In the Developer Portal, turn on Installation > Guild Install."


@dataclass(frozen=True, slots=True)
class Allowance:
    """Discord resets the token of a bot that starts more than `total` sessions in a day."""

    total: int
    remaining: int
    renewed_in: float

    def pause_before(self, sessions: int) -> float:
        """Returns the seconds to wait. Once half are gone, the rest are spread out, so a crash loop never uses all."""
        if self.remaining * 2 >= self.total and self.remaining >= sessions:
            return 0.0
        starts_left = self.remaining // sessions // 2  # the other half is for reconnecting
        return self.renewed_in / (starts_left + 1)


@dataclass(frozen=True, slots=True)
class Account:
    application_id: int
    name: str
    invite_link: str
    reads_chat: bool
    user_installs: bool
    shard_count: int
    allowance: Allowance
    mistakes: tuple[str, ...]  # in the Developer Portal


@asynccontextmanager
async def signed_in(settings: Settings, token: str, seconds: float = ANSWER_SECONDS) -> AsyncIterator[discord.Client]:
    """Points discord.py at the right host, and yields a client for REST calls. Raises `SetupError`."""
    if settings.api_url and settings.gateway_url:
        internals.point_at(settings.api_url, settings.gateway_url)
    client = discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), proxy=settings.proxy
    )
    async with client:
        try:
            with explained(settings):
                async with asyncio.timeout(seconds):
                    await client.login(token)
        except (TypeError, KeyError, UnicodeError) as error:
            suspect = "DISCORD_API_URL" if settings.api_url else "whether this network wants you to sign in"
            raise SetupError(f"Something other than Discord answered. Check {suspect}.") from error
        yield client


async def check_token(settings: Settings, token: str) -> None:
    """Raises `TokenRefused` if Discord does not know the token, and another `SetupError` if it does not say."""
    async with signed_in(settings, token, _PROMPT_SECONDS):
        pass


async def look_up(settings: Settings, token: str) -> Account:
    """Tries the token and the gateway, and reads the application's switches. Raises `SetupError`."""
    async with signed_in(settings, token) as client:
        with explained(settings):
            async with asyncio.timeout(ANSWER_SECONDS):
                shards, limits = await internals.fetch_session_limits(client)
        with explained(settings, "Discord's gateway", "DISCORD_GATEWAY_URL"):
            async with asyncio.timeout(ANSWER_SECONDS):
                await internals.try_gateway(client)
        application = client.application
        assert application is not None and client.user is not None
        return Account(
            application_id=application.id,
            name=client.user.name,
            invite_link=discord.utils.oauth_url(
                application.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
            ),
            reads_chat=application.flags.gateway_message_content or application.flags.gateway_message_content_limited,
            user_installs=allows_user_installs(application),
            shard_count=settings.shard_count or shards,
            allowance=Allowance(limits.total, limits.remaining, limits.reset_after / 1000),
            mistakes=_mistakes_in(application),
        )


def allows_user_installs(application: discord.AppInfo) -> bool:
    """Returns False if Discord lists the ways to install the application, and a user's own is not among them."""
    return application.user_integration_config is not None or application.guild_integration_config is None


def _mistakes_in(application: discord.AppInfo) -> tuple[str, ...]:
    mistakes = []
    if application.interactions_endpoint_url:
        mistakes.append(_ENDPOINT_IS_SET)
    if application.bot_require_code_grant:
        mistakes.append(_CODE_GRANT_IS_ON)
    if application.user_integration_config and not application.guild_integration_config:
        mistakes.append(_GUILD_INSTALL_IS_OFF)
    return tuple(mistakes)
