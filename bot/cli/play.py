"""`numbermatch play`: the same game in the terminal."""

import argparse
import io
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from bot.cli.options import (
    add_board_option,
    add_game_options,
    chooses_the_sheet,
    is_same_start,
    note_unused_options,
    one_board,
    setup_from,
    standard_input,
)
from bot.config import data_folder
from bot.game.history import Game
from bot.game.rules import Setup
from bot.invocation import command
from bot.records import Style
from bot.terminal.json_lines import play_json
from bot.terminal.plain import PlainGame
from bot.terminal.saves import Saves, slot_of
from bot.terminal.session import Session
from translation import Typed, _, speaking, system_language


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    add_board_option(parser)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument(
        "--plain",
        nargs="?",
        const=Style.TEXT.value,
        choices=[Style.TEXT.value, Style.SPOKEN.value],
        help="play line by line; `spoken` names each cell, for a screen reader",
    )
    modes.add_argument("--json", action="store_true", help="answer each line with one line of JSON; saves nothing")


def run(options: argparse.Namespace) -> int:
    with speaking(system_language()):
        return _play(options)


def _play(options: argparse.Namespace) -> int:
    setup = setup_from(options, one_board(options.board))
    style = Style(options.plain or Style.TEXT)
    note_unused_options(options, setup)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if options.json:
        play_json(Game.start(setup), standard_input())
    elif not sys.stdin.isatty():
        with tempfile.TemporaryDirectory() as folder:  # a script must not touch anyone's saved games
            PlainGame(_session(Path(folder), setup, options), style, script=standard_input()).run()
    elif options.plain or not sys.stdout.isatty() or os.environ.get("TERM") in ("dumb", "unknown"):
        PlainGame(_session(data_folder() / "terminal", setup, options), style).run()
    else:
        _play_full_screen(_session(data_folder() / "terminal", setup, options), welcome=not chooses_the_sheet(options))
    return 0


def _session(folder: Path, setup: Setup, options: argparse.Namespace) -> Session:
    """Resumes the saved game that the options mean, or else starts `setup`."""
    saves, slot = Saves(folder), slot_of(setup.variant, setup.level)
    if chooses_the_sheet(options):
        return Session(saves, setup, *saves.chosen(partial(is_same_start, options, setup)))
    latest = None if options.game or options.level else saves.latest()
    if latest and (saved := saves.game(latest)):
        return Session(saves, setup, latest, saved)
    return Session(saves, setup, slot, saves.game(slot))


def _play_full_screen(session: Session, *, welcome: bool) -> None:
    from bot.terminal.screen import FullScreen  # late, so that scripts do not wait for prompt_toolkit to load

    if welcome:
        session.welcome()
    FullScreen(session).application.run()
    print(session.saves.failure or _("Saved. {command} carries on from here.", command=Typed(command("play"))))
