"""What `play`, `web`, `render` and `solve` share: their options, and a board from an argument, a file or a pipe."""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.app.games.seeds import fresh_seed
from bot.cli import note
from bot.config import SetupError
from bot.files import decode, decode_lines
from bot.game.errors import Unreadable
from bot.game.registry import full_name, game_of, new_setup, variant_keys, variant_meant
from bot.game.rules import Level, Setup
from bot.game.typed_board import MAX_BOARD_LENGTH, parse_board
from bot.terminal.scripts import without_comment

STANDARD_STREAM = "-"

_FILE_NAME = re.compile(r".*\.[a-z]{2,5}", re.IGNORECASE)
_MOST_BOARD_BYTES = 4 * MAX_BOARD_LENGTH


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=str.lower, choices=[*map(str, variant_keys())], help="default: match, or classic with --level"
    )
    parser.add_argument("--level", type=str.lower, choices=[*map(str, Level)], help="Doodle Digits; default: beginner")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same game")
    parser.add_argument("--adds", type=int, metavar="N", help="Number Match adds left, 0 to 4")


def add_board_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", metavar="BOARD", help="your own first sheet, like 3..791827/45, or a file")


def chooses_the_sheet(options: argparse.Namespace) -> bool:
    """Tells whether the options choose the seed, the digits or the adds."""
    return (options.seed, options.board, options.adds) != (None, None, None)


def setup_from(options: argparse.Namespace, board: str | None) -> Setup:
    return new_setup(
        variant_meant(options.game, options.level),
        Level(options.level) if options.level else None,
        seed=fresh_seed() if options.seed is None else options.seed,
        digits=None if board is None else parse_board(board),
        adds=options.adds,
    )


def is_same_start(options: argparse.Namespace, asked: Setup, saved: Setup) -> bool:
    """Tells whether the options that gave `asked` could also have given `saved`, with another random seed."""
    seed = saved.seed if options.seed is None else options.seed
    digits = None if options.board is None else asked.digits
    return saved == new_setup(asked.variant, asked.level, seed=seed, digits=digits, adds=asked.adds)


def note_unused_options(options: argparse.Namespace, setup: Setup) -> None:
    """Says which of the options given make no difference to the chosen game."""
    if options.level and setup.level is None:
        note(f"--level does nothing here: {game_of(setup.variant).name} has no levels.")
    if options.adds is not None and setup.adds is None:
        note(f"--adds does nothing here: {game_of(setup.variant).name} has no limit on adds.")
    if options.seed is not None and game_of(setup.variant).has_fixed_start(setup.variant):
        note(f"--seed does nothing here: nothing in {full_name(setup.variant)} is dealt at random.")


def standard_input() -> Iterator[str]:
    """Yields each line as it arrives. A keyboard's encoding is the terminal's own, and a pipe's is a file's."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        if isinstance(sys.stdin.buffer, io.BufferedReader) and not sys.stdin.isatty():
            return decode_lines(sys.stdin.buffer)
        sys.stdin.reconfigure(errors="replace")
    return (line.rstrip("\n") for line in sys.stdin)


def names_input(argument: str) -> bool:
    """Tells whether a BOARD argument names a file or standard input. One that can be read as a board is a board."""
    try:
        parse_board(argument)
    except Unreadable:
        is_file = os.path.exists(argument) and not os.path.isdir(argument)
        return argument == STANDARD_STREAM or is_file or bool(_FILE_NAME.fullmatch(argument))
    return False


def lines_of(argument: str) -> Iterator[str]:
    """Yields the lines of the file that `names_input` found."""
    if argument == STANDARD_STREAM:
        yield from standard_input()
        return
    with _open(argument) as file:
        yield from decode_lines(file)


def one_board(argument: str | None) -> str | None:
    """Returns the text of a BOARD argument, or of the whole file that it names."""
    if argument is None or not names_input(argument):
        return argument
    if argument == STANDARD_STREAM:
        data = sys.stdin.buffer.read(_MOST_BOARD_BYTES + 1)
    else:
        with _open(argument) as file:
            data = file.read(_MOST_BOARD_BYTES + 1)
    if len(data) > _MOST_BOARD_BYTES:
        raise SetupError(f"{argument} is too long to be one board.")
    return "\n".join(map(without_comment, decode(data).splitlines()))


def _open(name: str) -> io.BufferedReader:
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise SetupError(f"Cannot read {name}: {error.strerror}.") from error
