"""The `numbermatch` command. Each subcommand is a module with `configure(parser)` and `run(options) -> int`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bot import __version__
from bot.config import SetupError
from bot.game.errors import Refusal
from bot.invocation import PROGRAM, command

ERROR_STATUS = 2
INTERRUPTED_STATUS = 130

_SUBCOMMANDS = {
    "web": "play in the browser; needs no token",
    "play": "play in the terminal; needs no token",
    "render": "write the picture that Discord would show",
    "solve": "solve a position",
    "puzzle": "deal puzzles that have one solution",
    "doctor": "check the set-up",
    "backup": "copy the data out, even while the bot runs",
    "restore": "copy a backup into an empty database",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{message} (see `{self.prog} --help`)")


def note(text: str) -> None:
    """Prints a line on standard error, where it stays out of a script's results."""
    print(f"{PROGRAM}: {text}", file=sys.stderr, flush=True)


def _run(arguments: Sequence[str]) -> int:
    parser = _Parser(prog=command(), description="With no command, runs the Discord bot.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    # Only the chosen subcommand is imported: the bot's libraries take a second to load.
    for name, summary in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in arguments[:1]:
            import_module(f"bot.cli.{name}").configure(subparser)
    options = parser.parse_args(arguments)
    status: int = import_module(f"bot.cli.{options.command or 'serve'}").run(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stdin is None:  # it was closed, which counts as empty
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A path or a channel's name may hold letters that a redirected output on Windows lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 0
    except (Refusal, SetupError, OSError) as error:
        note(" ".join(str(error).split()))
        return ERROR_STATUS
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
