"""`numbermatch` with no subcommand: runs the bot."""

import argparse
import asyncio
import gc
import logging
import os
import sys
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from bot import __version__
from bot.cli.signals import stop_on_signals
from bot.cli.token_prompt import ask_for_token
from bot.config import Settings, load_settings, require_durable_database, require_token
from bot.config.checks import setup_warnings
from bot.logs import configure_logging
from bot.retrying import keep_trying

log = logging.getLogger(__name__)


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    if sys.stdin.isatty():
        settings = ask_for_token(settings)
    token = require_token(settings)
    require_durable_database(settings, os.environ)
    configure_logging(settings.secrets)
    log.info("Number Match %s", __version__)
    for warning in setup_warnings(settings, os.environ):
        log.warning(warning)
    asyncio.run(_serve(settings, token))
    return 0


async def _serve(settings: Settings, token: str) -> None:
    stop = stop_on_signals()
    if await wait_for_database(settings.database_url, stop):
        await _run_bot(settings, token, stop)
    log.info("Stopped")


async def wait_for_database(url: str, stop: asyncio.Event) -> bool:
    """Returns True once the database answers, or False if `stop` is set first."""
    from bot.storage.engines import sqlite_path
    from bot.storage.upgrade import stored_revision

    if sqlite_path(url):
        return True
    trying = asyncio.create_task(keep_trying(partial(stored_revision, url)))
    stopping = asyncio.create_task(stop.wait())
    await asyncio.wait((trying, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if not trying.done():
        trying.cancel()
        return False
    trying.result()
    return True


async def _run_bot(settings: Settings, token: str, stop: asyncio.Event) -> None:
    # Imported late, so that a mistake in the settings is reported at once.
    from bot.app.application import Application
    from bot.cli.monitoring import serve_metrics
    from bot.cogs.startup.connection import DiscordConnection
    from bot.cogs.startup.sample_board import sample_board
    from bot.storage.engines import place_of
    from bot.web.guards import Site
    from bot.web.server import serve_page

    async with AsyncExitStack() as stack:
        app = await stack.enter_async_context(Application.open(settings.database_url, time.time))
        log.info("Games are kept in %s", place_of(settings.database_url))
        connection = DiscordConnection(app, settings, token)
        if settings.metrics_port is not None:
            watching = serve_metrics(app.metrics, settings.metrics_host, settings.metrics_port, connection.problem)
            await stack.enter_async_context(watching)
            log.info("Serving /healthz and /metrics on %s, port %d", settings.metrics_host, settings.metrics_port)
        await app.pool.warm_up()
        # The first picture loads the font and draws every tile, which no player should wait for.
        await asyncio.to_thread(sample_board, 1)
        gc.freeze()  # all that is loaded by now stays for good, and the collector need not keep going over it
        is_first_process = not settings.shard_ids or 0 in settings.shard_ids
        await stack.enter_async_context(app.schedule.running(is_first_process=is_first_process))
        if web := settings.web:  # last, so that Discord follows its very first move
            # Shard processes on one machine share the port, and any of them can serve any page.
            page = serve_page(app, Site(web.url), web.host, web.port, share_port=settings.shard_ids is not None)
            await stack.enter_async_context(page)
            log.info("Serving the browser board for %s on port %d", web.url, web.port)
        await connection.run(stop)
