"""Connecting to Discord, staying connected until told to stop, and what can go wrong on the way in."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app.application import Application
from bot.cogs.client import NumberMatchBot
from bot.cogs.venue import PERMISSIONS
from bot.config import Settings, SetupError

log = logging.getLogger(__name__)

INTENT_ADVICE = (
    "The Message Content intent is off, so moves typed in a server are read only if they mention the bot. "
    "Everything else works. To turn it on: Discord Developer Portal > your app > Bot > Message Content Intent, "
    "then restart."
)
_LOGIN_SECONDS = 60
_BAD_TOKEN = (
    "Discord refused the token. In the Developer Portal, open Bot > Reset Token, and put that in DISCORD_TOKEN."
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or remove it.",
}


def aim_at(settings: Settings) -> None:
    """discord.py has no public option for another host, which is why its version is pinned."""
    if settings.api_url and settings.gateway_url:
        Route.BASE = settings.api_url.rstrip("/")
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


@contextmanager
def explained() -> Iterator[None]:
    """Turns a failure to get in into one line for the host."""
    try:
        yield
    except discord.LoginFailure as error:
        raise SetupError(_BAD_TOKEN) from error
    except discord.ConnectionClosed as error:
        raise SetupError(_CLOSE_CODES.get(error.code, f"Discord closed the connection (code {error.code}).")) from error
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        said = " ".join(str(error).split())[:120]
        raise SetupError(f"Discord answered with an error ({said}). Check DISCORD_API_URL, or try later.") from error
    except (aiohttp.ClientError, OSError) as error:
        reason = str(error) or "no answer"
        raise SetupError(
            f"Cannot reach Discord ({reason}). Check the network, and any DISCORD_…_URL setting."
        ) from error


class Connection:
    def __init__(self, app: Application, settings: Settings, token: str) -> None:
        self._app, self._settings, self._token = app, settings, token
        self.bot: NumberMatchBot | None = None

    async def run(self, stop: asyncio.Event) -> None:
        """Returns once `stop` is set and the work in hand is done."""
        aim_at(self._settings)
        with explained():
            try:
                await self._run(stop, read_chat=True)
            except discord.PrivilegedIntentsRequired:
                log.warning(INTENT_ADVICE)
                await self._run(stop, read_chat=False)

    async def problem(self) -> str | None:
        if not self.bot or not self.bot.is_ready() or any(shard.is_closed() for shard in self.bot.shards.values()):
            return "not connected to Discord"
        return await self._app.database.problem()

    async def _run(self, stop: asyncio.Event, *, read_chat: bool) -> None:
        shards = self._settings.shard_count, self._settings.shard_ids
        self.bot = bot = NumberMatchBot(self._app, read_chat=read_chat, shard_count=shards[0], shard_ids=shards[1])
        async with bot:
            serving, stopping = asyncio.create_task(self._serve(bot)), asyncio.create_task(stop.wait())
            try:
                await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
                if serving.done():
                    return serving.result()
                log.info("Finishing the work in hand")
                await bot.gate.drain()
            finally:
                serving.cancel()
                stopping.cancel()
                await asyncio.gather(serving, stopping, return_exceptions=True)

    async def _serve(self, bot: NumberMatchBot) -> None:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await bot.login(self._token)
        if bot.intents.message_content and bot.application_id:  # once: the other client is only ever a second try
            log.info("Signed in as %s. Invite it to a server: %s", bot.user, invite_link(bot.application_id))
        await bot.connect()
