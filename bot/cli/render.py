"""`numbermatch render`: the picture that Discord would show."""

import argparse
from pathlib import Path

from bot.app.views.board_view import board_view
from bot.cli.options import add_game_options, setup_from
from bot.game.errors import Refusal
from bot.game.history import Game
from renderers.image import board_png


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", metavar="BOARD", help="rows like 3..791827/45; default: a new game")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the PNG file to write")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="which page of a long board")
    add_game_options(parser)


def run(options: argparse.Namespace) -> int:
    view = board_view(Game.start(setup_from(options, options.board)), page=options.page)
    if view.page != options.page:
        raise Refusal(f"There is no page {options.page}: that board has {view.pages}.")
    options.output.write_bytes(board_png(view))
    return 0
