"""Where `play`, `web`, `render` and `solve` read from: an argument, a file or standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.config import SetupError
from bot.files import decode, decode_lines
from bot.game.errors import Unreadable
from bot.game.typed_board import MAX_BOARD_LENGTH, parse_board
from bot.terminal.scripts import without_comment

STANDARD_STREAM = "-"

_FILE_NAME = re.compile(r".*\.[a-z]{2,5}", re.IGNORECASE)
_MOST_BOARD_BYTES = 4 * MAX_BOARD_LENGTH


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
