"""`numbermatch` with no subcommand: asks for a token if need be, checks the set-up, and runs the bot.

Discord's and the database's libraries are imported late, so that a mistake in the settings is reported at once.
"""

import argparse
import asyncio
import gc
import getpass
import hashlib
import logging
import os
import sqlite3
import sys
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bot import __version__
from bot.cli.signals import stop_on_signals
from bot.config import Settings, SetupError, data_folder, load_settings, require_durable_database, require_token
from bot.config.checks import WHERE_TO_GET_A_TOKEN, setup_warnings
from bot.config.env_file import clean_token, hide_from_other_users, save_token
from bot.config.errors import TokenRefused
from bot.errors import StorageUnavailable
from bot.invocation import command
from bot.logs import configure_logging
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

_OBJECTS_A_COLLECTION = 10_000  # at the default of 700, the collector keeps going over the moves that are under way
# In Windows's older console, Ctrl+V does not paste at a hidden prompt.
_TOKEN_PROMPT = "Paste the token (it stays hidden; on Windows, right-click to paste), or press Enter to stop: "
_LOCK_WAIT_SECONDS = 0.2  # so that one of two simultaneous starts gets the lock


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    if sys.stdin.isatty():
        settings = _ask_for_token(settings)
    token = require_token(settings)
    hide_from_other_users(settings.env_file)
    require_durable_database(settings, os.environ)
    configure_logging(settings.secrets)
    log.info("Number Match %s", __version__)
    for warning in setup_warnings(settings, os.environ):
        log.warning(warning)
    try:
        with single_instance(settings, token):
            asyncio.run(_serve(settings, token))
    except StorageUnavailable as error:
        raise SetupError(
            f"Cannot use the database ({error.detail}). Run `{command('doctor')}` for a remedy."
        ) from error
    return 0


def _ask_for_token(settings: Settings) -> Settings:
    """Returns settings whose token Discord does not refuse. If the host gives up, raises the last mistake."""
    pasted = False
    while mistake := _mistake_in_token(settings):
        is_first_start = not (settings.token or settings.misnamed_env_file)
        print(f"The bot needs its token. Copy it {WHERE_TO_GET_A_TOKEN}." if is_first_start else mistake)
        try:
            token = clean_token(getpass.getpass(_TOKEN_PROMPT))
        except EOFError:
            token = ""
        if not token:
            raise mistake
        settings = replace(settings, token=token, token_source="your paste")
        pasted = True
    return _offer_to_save_token(settings) if pasted else settings


def _mistake_in_token(settings: Settings) -> SetupError | None:
    try:
        token = require_token(settings)
    except SetupError as mistake:
        return mistake
    from bot.cogs.startup.preflight import check_token

    try:
        asyncio.run(check_token(settings, token))
    except TokenRefused as refusal:
        return refusal
    except SetupError:
        print("Discord does not answer, so the token is not checked yet.")
    return None


def _offer_to_save_token(settings: Settings) -> Settings:
    try:
        answer = input(f"Save it in {settings.env_file} for next time? [Y/n] ")
    except EOFError:
        return settings
    if answer.strip().lower() not in ("", "y", "yes"):
        return settings
    try:
        save_token(settings.env_file.parent, require_token(settings))
    except SetupError as error:
        print(error, "The bot starts all the same.")
        return settings
    if os.environ.get("DISCORD_TOKEN"):
        print("DISCORD_TOKEN is also set in the environment, which wins over .env. Remove it there.")
    return replace(settings, token_source=str(settings.env_file))


@contextmanager
def single_instance(settings: Settings, token: str) -> Iterator[None]:
    """Raises `SetupError` if this user is already running the bot. Discord would let both connect, and both answer."""
    bot_id = token.partition(".")[0]  # a new token keeps it
    name = hashlib.sha256(repr((bot_id, settings.api_url, settings.shard_ids)).encode()).hexdigest()[:16]
    path = data_folder() / "locks" / name
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite's lock works on every system, and ends with the process however that ends.
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:  # a service's user may have no home, and then runs unchecked
            if isinstance(error, sqlite3.Error) and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise SetupError(
                    "This bot is already running on this computer. To restart it, first stop that one: "
                    "press Ctrl+C in its window, or stop its service."
                ) from None
        yield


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
