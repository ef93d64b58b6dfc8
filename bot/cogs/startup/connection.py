"""Connects to Discord, and stays connected until told to stop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.cogs import internals
from bot.cogs.board.follower import BoardFollower
from bot.cogs.client import NumberMatchBot
from bot.cogs.messaging.delivery import CONNECTION_ERRORS
from bot.cogs.startup.command_sync import sync_commands
from bot.cogs.startup.failures import explained
from bot.cogs.startup.preflight import INTENT_ADVICE, USER_INSTALL_ADVICE, Account, look_up
from bot.config import Settings, SetupError
from bot.errors import StorageUnavailable
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 60
_OUTAGES = (discord.ConnectionClosed, discord.HTTPException, *CONNECTION_ERRORS)


class DiscordConnection:
    def __init__(
        self,
        app: Application,
        settings: Settings,
        token: str,
        claim_database: Callable[[int], Awaitable[None]] | None = None,
    ) -> None:
        """`claim_database` is given the application's id before anything connects, and may raise `SetupError`."""
        self._claim_database = claim_database
        self._app = app
        self._settings = settings
        self._token = token
        self.bot: NumberMatchBot | None = None
        self._follower = BoardFollower(app.panels, app.showings, app.languages)

    async def run(self, stop: asyncio.Event) -> None:
        """Returns once `stop` is set and running actions have ended. Raises `SetupError` if Discord won't have it."""
        logging.getLogger("discord.shard").addFilter(_shorten_outage)
        with self._app.events.subscribed(GameChanged, self._follower.note):
            await self._serve_until(stop)

    async def problem(self) -> str | None:
        """Says what keeps the bot from working, or returns None."""
        if not self.bot or not self.bot.is_ready() or any(shard.is_closed() for shard in self.bot.shards.values()):
            return "not connected to Discord"
        return await self._app.database.problem()

    async def _serve_until(self, stop: asyncio.Event) -> None:
        serving = asyncio.create_task(self._serve())
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
            if self.bot:
                log.info("Finishing the running actions")
                await self._app.gate.close()
            if not stop.is_set():
                with explained(self._settings):
                    serving.result()
        except StorageUnavailable as error:
            raise SetupError(f"Cannot use the database ({error.detail}). Check it, then try again.") from error
        finally:
            serving.cancel()
            stopping.cancel()
            await asyncio.gather(serving, stopping, return_exceptions=True)

    async def _serve(self) -> None:
        account = await keep_trying(partial(look_up, self._settings, self._token))
        if self._claim_database:
            await self._claim_database(account.application_id)
        log.info("Signed in as %s. Invite it to a server: %s", account.name, account.invite_link)
        if not account.user_installs:
            log.info(USER_INSTALL_ADVICE)
        for mistake in account.mistakes:
            log.warning(mistake)
        if pause := account.allowance.pause_before(account.shard_count):
            log.warning(
                "The bot keeps restarting: Discord allows %d more connections today, then resets the token. "
                "Waiting %d seconds. Look earlier in the log for the reason that it stops.",
                account.allowance.remaining,
                pause,
            )
            await asyncio.sleep(pause)
        if account.reads_chat:
            with suppress(discord.PrivilegedIntentsRequired):  # switched off since
                return await self._connect(account, read_chat=True)
        log.warning(INTENT_ADVICE)
        return await self._connect(account, read_chat=False)

    async def _connect(self, account: Account, *, read_chat: bool) -> None:
        self.bot = bot = NumberMatchBot(
            self._app,
            read_chat=read_chat,
            # Given a shard count, discord.py keeps to our gateway rather than ask for one.
            shard_count=account.shard_count,
            shard_ids=self._settings.shard_ids,
            proxy=self._settings.proxy,
            web_url=self._settings.web.url if self._settings.web else None,
        )
        if self._settings.gateway_url:
            bot.add_listener(self._resume_at_our_gateway, "on_shard_connect")
        async with bot:
            async with asyncio.timeout(_LOGIN_SECONDS):
                await bot.login(self._token)
            await sync_commands(bot.tree, self._app)
            following = asyncio.create_task(self._follower.run(bot, bot.parts.live))
            try:
                await bot.connect()
            finally:
                following.cancel()
                await asyncio.gather(following, return_exceptions=True)

    async def _resume_at_our_gateway(self, shard_id: int) -> None:
        assert self.bot is not None
        internals.resume_at_our_gateway(self.bot, shard_id)


def _shorten_outage(record: logging.LogRecord) -> bool:
    """Shortens to one line the traceback that discord.py logs each time it retries a lost gateway."""
    if record.exc_info and isinstance(error := record.exc_info[1], _OUTAGES):
        record.msg = "Cannot reach Discord's gateway (%s). Games are safe, and the bot keeps trying."
        record.args = (str(error) or "no answer",)
        record.exc_info = None
        record.levelno = logging.WARNING
        record.levelname = "WARNING"
    return True
