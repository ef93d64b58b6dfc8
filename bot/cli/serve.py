"""`numbermatch` with no subcommand: runs the bot."""

import argparse
import asyncio
import getpass
import logging
import os
import signal
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

from bot.config import Settings, load_settings, require_durable_database, require_token, save_token
from bot.logs import configure_logging

log = logging.getLogger(__name__)


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    if not settings.token and sys.stdin and sys.stdin.isatty():
        settings = _ask_for_token(settings)
    token = require_token(settings)
    require_durable_database(settings, os.environ)
    configure_logging(settings.secrets)
    asyncio.run(_serve(settings, token))
    return 0


def _ask_for_token(settings: Settings) -> Settings:
    print("The bot needs a token: Discord Developer Portal > your app > Bot > Reset Token.")
    try:
        typed = getpass.getpass("Paste it here (it stays hidden), or press Enter to stop: ")
        if not typed.strip():
            return settings
        settings = load_settings({**os.environ, "DISCORD_TOKEN": typed}, Path.cwd())
        token = require_token(settings)
        if input("Save it in .env for next time? [Y/n] ").strip().lower() in ("", "y", "yes"):
            save_token(Path.cwd(), token)
    except EOFError:
        print()
    return settings


async def _serve(settings: Settings, token: str) -> None:
    # Imported late, so that a mistake in the settings is reported at once.
    from bot.app.application import Application
    from bot.cogs.connection import Connection
    from bot.metrics import serve_metrics

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        app = await stack.enter_async_context(Application.open(settings.database_url, time.time))
        log.info("Games are kept in %s", app.database.path or "PostgreSQL")
        connection = Connection(app, settings, token)
        if settings.metrics_port is not None:
            watching = serve_metrics(app.metrics, settings.metrics_host, settings.metrics_port, connection.problem)
            await stack.enter_async_context(watching)
        await app.pool.warm_up()
        await connection.run(stop)
    log.info("Stopped")
