"""`numbermatch web`: the browser board for one player, with no token and no Discord."""

import argparse
import asyncio
import html
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from bot.app.application import Application
from bot.app.intents import OpenGame, Request
from bot.app.panel import Panel
from bot.cli.options import (
    add_board_option,
    add_game_options,
    chooses_the_sheet,
    is_same_start,
    note_unused_options,
    one_board,
    setup_from,
)
from bot.cli.signals import stop_on_signals
from bot.config import SetupError, data_folder
from bot.config.database_url import SQLITE
from bot.config.settings import HIGHEST_PORT, LOOPBACK
from bot.files import write_atomically
from bot.game.rules import Setup
from bot.records import Actor, FrontEnd, Kind
from bot.storage import backup_folder
from bot.web.guards import Site
from bot.web.listening import CannotListen
from bot.web.server import serve_page
from bot.web.sockets import Owner

PLAYER = Actor(
    user_id=1, name="Player", username="player", channel_id=1, in_dm=True, is_local=True, front_end=FrontEnd.WEB
)

_ADDRESS_FILE = "web-address"
_SECRET_BYTES = 16
_BROWSER_START_SECONDS = 120


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    add_board_option(parser)
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: the last one used, or any free port")
    parser.add_argument("--no-open", action="store_true", help="only print the address")


def run(options: argparse.Namespace) -> int:
    if not 0 <= options.port <= HIGHEST_PORT:
        raise SetupError(f"--port must be a whole number from 1 to {HIGHEST_PORT}.")
    setup = None
    if options.game or options.level or chooses_the_sheet(options):
        setup = setup_from(options, one_board(options.board))
        note_unused_options(options, setup)
    asyncio.run(_serve(options, setup))
    return 0


async def _serve(options: argparse.Namespace, setup: Setup | None) -> None:
    stop = stop_on_signals()
    async with AsyncExitStack() as stack:
        database = data_folder() / "web.db"
        app = await stack.enter_async_context(Application.open(f"{SQLITE}{database}", time.time))
        backup_folder.remove_expired(database, days=0)  # the copy from before an upgrade
        last_port, secret = _last_address()
        owner = Owner(PLAYER, secret, await _start_or_resume(app, options, setup) if setup else None)
        serving = partial(serve_page, app, Site(), LOOPBACK, owner=owner)
        try:
            port = await stack.enter_async_context(serving(options.port or last_port))
        except CannotListen:
            if options.port:
                raise
            port = await stack.enter_async_context(serving(0))
        await stack.enter_async_context(app.schedule.running())
        address = f"http://{LOOPBACK}:{port}/#{secret}"
        write_atomically(data_folder() / _ADDRESS_FILE, address.encode(), private=True)
        print(address, flush=True)
        print("Play at that address. Every move is saved. Press Ctrl+C to stop.", file=sys.stderr)
        if owner.question:
            print("Another game is under way. The page asks before it ends that one.", file=sys.stderr)
        if not options.no_open:
            with suppress(OSError):  # the printed address still works
                stack.enter_context(_opened_in_browser(address))
        await app.pool.warm_up()
        await stop.wait()
        await app.gate.close()


def _last_address() -> tuple[int, str]:
    """Returns the last run's port and secret, with which an open tab recovers. The first run gets 0 and a new one."""
    with suppress(OSError, ValueError):
        address = urlsplit((data_folder() / _ADDRESS_FILE).read_text("ascii").strip())
        if address.port and len(address.fragment) == 2 * _SECRET_BYTES:
            return address.port, address.fragment
    return 0, secrets.token_hex(_SECRET_BYTES)


@contextmanager
def _opened_in_browser(address: str) -> Iterator[None]:
    """Opens the address through a private file, since every user can read a browser's command line."""
    # Not in the data folder: a browser from Ubuntu's Snap Store may not read hidden folders.
    page = Path.home() / f"numbermatch-{secrets.token_hex(4)}.html"
    redirect = f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(address)}">'
    write_atomically(page, redirect.encode(), private=True)
    remove = partial(page.unlink, missing_ok=True)
    asyncio.get_running_loop().call_later(_BROWSER_START_SECONDS, remove)
    # On a thread, since it may not return until the browser is closed.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    try:
        yield
    finally:
        remove()


async def _start_or_resume(app: Application, options: argparse.Namespace, setup: Setup) -> tuple[int, Panel] | None:
    """Opens the game that the command line names. If that would end another, it returns its id and the question."""
    under_way = await app.starter.in_slot(PLAYER, Kind.SOLO)
    if under_way:
        await app.panels.answer(Request(PLAYER, OpenGame(under_way.id)))
        if is_same_start(options, setup, under_way.game.setup):
            return None
    panel = await app.starter.start(PLAYER, Kind.SOLO, setup, ranked=not chooses_the_sheet(options))
    return (under_way.id, panel) if under_way and panel.question else None
