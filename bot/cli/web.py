"""`numbermatch web`: the browser board for one player, with no token and no Discord."""

import argparse
import asyncio
import sys
import threading
import time
import webbrowser

from bot.app.application import Application
from bot.app.play.starting import ConfirmReplacing
from bot.app.web_sessions import Visitor
from bot.cli.inputs import one_board
from bot.cli.options import add_board_option, add_game_options, fixes_the_sheet, note_idle_options, setup_from
from bot.cli.signals import stop_on_signals
from bot.config import SetupError, data_folder
from bot.config.settings import HIGHEST_PORT, LOOPBACK
from bot.game.rules import Setup
from bot.records import Actor, FrontEnd, Kind
from bot.web.guards import Site
from bot.web.server import serve_page

PLAYER = Actor(user_id=1, name="Player", username="player", channel_id=1, in_dm=True, front_end=FrontEnd.WEB)


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    add_board_option(parser)
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: any free port")
    parser.add_argument("--no-open", action="store_true", help="only print the address")


def run(options: argparse.Namespace) -> int:
    if not 0 <= options.port <= HIGHEST_PORT:
        raise SetupError(f"--port must be a whole number from 1 to {HIGHEST_PORT}.")
    setup = None
    if options.game or options.level or fixes_the_sheet(options):
        setup = setup_from(options, one_board(options.board))
        note_idle_options(options, setup)
    asyncio.run(_serve(options, setup))
    return 0


async def _serve(options: argparse.Namespace, setup: Setup | None) -> None:
    stop = stop_on_signals()
    async with (
        Application.open(f"sqlite:///{data_folder() / 'web.db'}", time.time) as app,
        serve_page(app, Site(), LOOPBACK, options.port, only_visitor=Visitor(PLAYER)) as port,
        app.schedule.running(),
    ):
        if setup:
            await _start(app, setup, ranked=not fixes_the_sheet(options))
        address = f"http://{LOOPBACK}:{port}/"
        print(address, flush=True)
        print("Play at that address. Every move is saved. Press Ctrl+C to stop.", file=sys.stderr)
        if not options.no_open:
            # On a thread, since it may not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await app.pool.warm_up()
        await stop.wait()
        await app.gate.close()


async def _start(app: Application, setup: Setup, *, ranked: bool) -> None:
    """Starts the game that the command line names, in place of any that is under way."""
    try:
        await app.starter.start(PLAYER, Kind.SOLO, setup, ranked=ranked)
    except ConfirmReplacing as question:
        await app.starter.confirm(PLAYER, question.proposal)
