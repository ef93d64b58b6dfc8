"""`numbermatch` with no subcommand: runs the bot."""

import argparse
import asyncio
import gc
import logging
import os
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any

from bot import __version__
from bot.cli.signals import stop_on_signals
from bot.cli.token_prompt import ask_for_token
from bot.config import Settings, SetupError, load_settings, require_durable_database, require_token
from bot.config.checks import setup_warnings
from bot.config.env_file import hide_from_other_users
from bot.errors import StorageUnavailable
from bot.invocation import command
from bot.logs import configure_logging
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

_OBJECTS_A_COLLECTION = 10_000  # at the default of 700, the collector keeps going over the moves that are under way


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    if sys.stdin.isatty():
        settings = ask_for_token(settings)
    token = require_token(settings)
    hide_from_other_users(settings.env_file)
    require_durable_database(settings, os.environ)
    configure_logging(settings.secrets)
    log.info("Number Match %s", __version__)
    for warning in setup_warnings(settings, os.environ):
        log.warning(warning)
    try:
        asyncio.run(_serve(settings, token))
    except StorageUnavailable as error:
        raise SetupError(
            f"Cannot use the database ({error.detail}). Run `{command('doctor')}` for a remedy."
        ) from error
    return 0


async def _serve(settings: Settings, token: str) -> None:
    stop = stop_on_signals()
    if await wait_for_database(settings.database_url, stop) and await _finishes(_check_database(settings, token), stop):
        await _run_bot(settings, token, stop)
    log.info("Stopped")


async def wait_for_database(url: str, stop: asyncio.Event) -> bool:
    """Returns True once the database answers, or False if `stop` is set first."""
    from bot.storage.engines import sqlite_path
    from bot.storage.upgrade import stored_revision

    return bool(sqlite_path(url)) or await _finishes(keep_trying(partial(stored_revision, url)), stop)


async def _check_database(settings: Settings, token: str) -> None:
    """Raises `SetupError`, before anything is created or upgraded, if the database is not this bot's alone."""
    from bot.cogs.startup.preflight import look_up
    from bot.storage.ownership import require_owner, require_usual_database
    from bot.storage.upgrade import require_no_older_bot, revisions, stored_revision

    await require_usual_database(settings)
    # The owner is checked as the bot connects. That is too late for an upgrade, which locks an older release out.
    if await stored_revision(settings.database_url) not in (None, revisions()[-1]):
        account = await keep_trying(partial(look_up, settings, token))
        await require_owner(settings, account.application_id)
        await require_no_older_bot(settings.database_url)


async def _finishes(work: Coroutine[Any, Any, object], stop: asyncio.Event) -> bool:
    """Returns True once the work is done, or cancels it and returns False if `stop` is set first."""
    working, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if not working.done():
        working.cancel()
        return False
    working.result()
    return True


async def _run_bot(settings: Settings, token: str, stop: asyncio.Event) -> None:
    # Imported late, so that a mistake in the settings is reported at once.
    from bot.app.application import Application
    from bot.app.schedule import SteadyClock
    from bot.cli.daily_backups import backing_up_daily
    from bot.cli.monitoring import serve_metrics
    from bot.cogs.startup.connection import DiscordConnection
    from bot.cogs.startup.sample_board import sample_board
    from bot.storage import backup_folder, ownership
    from bot.storage.engines import place_of
    from bot.web.guards import Site
    from bot.web.server import serve_page

    async with AsyncExitStack() as stack:
        app = await stack.enter_async_context(Application.open(settings.database_url, SteadyClock()))
        log.info("Games are kept in %s", place_of(settings.database_url))
        ownership.note_in_use(settings)
        connection = DiscordConnection(app, settings, token, partial(ownership.claim, settings))
        if (path := app.database.path) and settings.backup_days:
            app.metrics.watch_backups(partial(backup_folder.newest_age, path))
        if settings.metrics_port is not None:
            watching = serve_metrics(app.metrics, settings.metrics_host, settings.metrics_port, connection.problem)
            await stack.enter_async_context(watching)
            log.info("Serving /healthz and /metrics on %s, port %d", settings.metrics_host, settings.metrics_port)
        await app.pool.warm_up()
        # The first picture loads the font and draws every tile, which no player should wait for.
        await asyncio.to_thread(sample_board, 1)
        gc.freeze()  # all that is loaded by now stays for good, and the collector need not keep going over it
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        is_first_process = not settings.shard_ids or 0 in settings.shard_ids
        await stack.enter_async_context(app.schedule.running(is_first_process=is_first_process))
        if path and is_first_process:
            await stack.enter_async_context(backing_up_daily(path, settings.backup_days, app.clock))
        if web := settings.web:  # last, so that Discord follows its very first move
            # Shard processes on one machine share the port, and any of them can serve any page.
            page = serve_page(app, Site(web.url), web.host, web.port, share_port=settings.shard_ids is not None)
            await stack.enter_async_context(page)
            log.info("Serving the browser board for %s on port %d", web.url, web.port)
        await connection.run(stop)
