"""`numbermatch` with no subcommand: runs the bot."""

import argparse
import asyncio
import gc
import getpass
import logging
import os
import signal
import sys
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.config import Settings, SetupError, load_settings, require_durable_database, require_token, save_token
from bot.config.checks import oddities
from bot.config.env_file import clean_token
from bot.logs import configure_logging

log = logging.getLogger(__name__)


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    if sys.stdin and sys.stdin.isatty():
        settings = _with_a_token(settings)
    token = require_token(settings)
    require_durable_database(settings, os.environ)
    configure_logging(settings.secrets)
    for oddity in oddities(os.environ, Path.cwd()):
        log.warning(oddity)
    asyncio.run(_serve(settings, token))
    return 0


def _with_a_token(settings: Settings) -> Settings:
    """Asks until the token looks like one, or the host gives up."""
    given = settings
    with suppress(EOFError):
        while mistake := _token_mistake(settings):
            print(mistake)
            typed = clean_token(getpass.getpass("Paste the token (it stays hidden), or press Enter to stop: "))
            if not typed:
                return given
            settings = replace(settings, token=typed)
        if settings is not given:
            _offer_to_save(require_token(settings))
    return settings


def _token_mistake(settings: Settings) -> SetupError | None:
    try:
        require_token(settings)
    except SetupError as mistake:
        return mistake
    return None


def _offer_to_save(token: str) -> None:
    if input("Save it in .env for next time? [Y/n] ").strip().lower() not in ("", "y", "yes"):
        return
    try:
        save_token(Path.cwd(), token)
    except SetupError as error:
        print(error, "The bot starts all the same.")
    if os.environ.get("DISCORD_TOKEN"):
        print("DISCORD_TOKEN is also set in the environment, which wins over .env. Remove it there.")


async def _serve(settings: Settings, token: str) -> None:
    # Imported late, so that a mistake in the settings is reported at once.
    from bot.app.application import Application
    from bot.cogs.startup.connection import Connection
    from bot.metrics import serve_metrics
    from bot.storage.engines import place_of

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        app = await stack.enter_async_context(Application.open(settings.database_url, time.time))
        log.info("Games are kept in %s", place_of(settings.database_url))
        connection = Connection(app, settings, token)
        if settings.metrics_port is not None:
            watching = serve_metrics(app.metrics, settings.metrics_host, settings.metrics_port, connection.problem)
            await stack.enter_async_context(watching)
            log.info("Serving /healthz and /metrics on %s, port %d", settings.metrics_host, settings.metrics_port)
        await app.pool.warm_up()
        await asyncio.to_thread(_draw_a_board)
        gc.freeze()  # all that is loaded by now stays for good, and the collector need not keep going over it
        await connection.run(stop)
    log.info("Stopped")


def _draw_a_board() -> None:
    """The first picture loads the font and draws every tile, which no player should wait for."""
    from bot.app.views.board_view import board_view
    from bot.game.history import Game
    from bot.game.rules import Variant
    from bot.game.variants import new_setup
    from renderers.image import board_png

    board_png(board_view(Game.start(new_setup(Variant.MATCH, seed=1))))
