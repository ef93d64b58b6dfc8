"""`numbermatch render`: the picture that Discord would show."""

import argparse
import sys
from pathlib import Path

from bot.app.present.board_view import board_view
from bot.cli import note
from bot.cli.options import STANDARD_STREAM, add_game_options, names_input, note_unused_options, one_board, setup_from
from bot.config import SetupError
from bot.files import write_atomically
from bot.game.history import Game
from renderers.formats import FORMATS, convert_png
from renderers.image import board_png


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "board", nargs="?", metavar="BOARD", help="rows like 3..791827/45, or a file of them; default: a new game"
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help=f"the file to write ({', '.join(FORMATS)}), or - for a PNG on standard output",
    )
    parser.add_argument("--page", type=int, default=1, metavar="N", help="which page of a long board")
    add_game_options(parser)


def run(options: argparse.Namespace) -> int:
    setup = setup_from(options, one_board(options.board))
    if _overwrites_its_input(options):
        raise SetupError(f"{options.output} holds the board. Give -o another name, such as board.png.")
    view = board_view(Game.start(setup), page=options.page)
    if view.page != options.page:
        raise SetupError(f"There is no page {options.page}: that board has {view.pages}.")
    if options.output == STANDARD_STREAM:
        _print(board_png(view))
    else:
        _save(board_png(view), Path(options.output))
    note_unused_options(options, setup)
    return 0


def _overwrites_its_input(options: argparse.Namespace) -> bool:
    if options.board in (None, STANDARD_STREAM) or not names_input(options.board):
        return False
    return Path(options.board).resolve() == Path(options.output).resolve()


def _print(png: bytes) -> None:
    if sys.stdout.isatty():
        raise SetupError("A terminal cannot show a PNG. Pipe it to a program, or give -o a file's name.")
    sys.stdout.buffer.write(png)
    sys.stdout.buffer.flush()


def _save(png: bytes, path: Path) -> None:
    suffix = path.suffix.lower()
    if path.is_dir():
        raise SetupError(f"{path} is a folder. Name a file, such as {path / 'board.png'}.")
    if not path.parent.is_dir():
        raise SetupError(f"Cannot write {path}: No such file or folder as {path.parent}.")
    try:
        write_atomically(path, convert_png(png, suffix) if suffix in FORMATS else png)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror or error}.") from error
    if suffix and suffix not in FORMATS:
        note(f"{path} holds a PNG. The formats on offer are {', '.join(FORMATS)}.")
