"""`numbermatch solve`: a verdict and a clearing line, for one board or for each line of the input."""

import argparse
import json
import math
import re
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from bot.cli import ERROR_STATUS, note
from bot.cli.options import add_game_options, lines_of, names_input, note_unused_options, setup_from, standard_input
from bot.config import SetupError
from bot.game.advice import Verdict
from bot.game.board import MAX_CELLS, Board
from bot.game.errors import Refusal
from bot.game.registry import game_of, rules_for
from bot.game.rules import Setup
from bot.game.typed_board import parse_board
from bot.invocation import command
from bot.solver.interface import Progress, Solution, solve
from bot.terminal.scripts import describe, without_comment

_SECONDS = 10.0
_BEST_SECONDS = 120.0
_PROGRESS_SECONDS = 2.0

# A board may hold spaces too, so a last number is the adds only where it cannot be the board's next cells.
_BOARD_AND_ADDS = re.compile(
    r"""(.*) \s (0|-[0-9])            # no cell is written so
      | (\S) \s+ ([1-4])              # a board of one cell
      | (.* \S [^\s,/;]) \s+ ([1-9])  # after cells that are not spaced out, and no separator
    """,
    re.VERBOSE,
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "board",
        nargs="?",
        metavar="BOARD",
        help="such as 3..791827/45; or a file, or else standard input, with a BOARD or BOARD ADDS on each line",
    )
    add_game_options(parser)
    parser.add_argument("--best", action="store_true", help="fewest adds, then moves; in Doodle Digits, lowest score")
    parser.add_argument(
        "--time",
        type=_seconds,
        metavar="SECONDS",
        help=f"limit for each search; default: {_SECONDS:g}, or {_BEST_SECONDS:g} with --best",
    )
    parser.add_argument("--json", action="store_true", help="answer each board with one line of JSON")


def run(options: argparse.Namespace) -> int:
    from_file = options.board is not None and names_input(options.board)
    setup = setup_from(options, None if from_file else options.board)  # refuses bad options before any input is read
    note_unused_options(options, setup)
    if from_file:
        answered = _answer_lines(lines_of(options.board), options)
        if not answered:
            raise SetupError(f"There is no board in {options.board}.")
        return _status(answered)
    has_start = options.seed is not None or game_of(setup.variant).has_fixed_start(setup.variant)
    if options.board is not None or (has_start and sys.stdin.isatty()):
        _answer(setup, options)
        return 0
    if sys.stdin.isatty():
        print("Type a board, such as 3..791827/45, and press Enter. Ctrl+C ends.", file=sys.stderr)
    answered = _answer_lines(standard_input(), options)
    if not answered and has_start:
        _answer(setup, options)
    elif not answered and not options.json:
        raise SetupError("There is nothing to solve. Give a BOARD such as 3..791827/45, or a --seed.")
    return _status(answered)


def _status(answered: list[bool]) -> int:
    return 0 if all(answered) else ERROR_STATUS


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return seconds


def _answer_lines(lines: Iterable[str], options: argparse.Namespace) -> list[bool]:
    """Answers each line that holds something. Returns, for each, whether it could be read."""
    answered: list[bool] = []
    rows: list[str] = []
    for number, line in enumerate(lines, 1):
        if text := without_comment(line).strip():
            answered.append(_answer_line(number, text, options))
            if len(rows) <= MAX_CELLS:
                rows.append(text)
    _note_if_one_sheet(rows)
    return answered


def _note_if_one_sheet(rows: list[str]) -> None:
    """Says how to solve the lines as one board, if together they make one."""
    try:
        board = Board.of(parse_board("\n".join(rows)))
    except Refusal:
        return
    if len(rows) > 1:
        note(f"Each line was taken as a board of its own. To solve them as one sheet, run: {command(f'solve {board}')}")


def _answer_line(number: int, line: str, options: argparse.Namespace) -> bool:
    """Answers one BOARD or BOARD ADDS. Returns False if it was refused."""
    if parts := _BOARD_AND_ADDS.fullmatch(line):
        line, adds = (part for part in parts.groups() if part is not None)
        options = argparse.Namespace(**{**vars(options), "adds": int(adds)})
    try:
        setup = setup_from(options, line)
    except Refusal as refusal:
        note(f"line {number}: {refusal}")
        if options.json:  # so that answers stay in step with the input
            _print_json(Solution(Verdict.UNKNOWN, (), optimal=False), 0, error=str(refusal))
        return False
    if parts and setup.adds is None:
        note(f"line {number}: the last number is taken as adds, and does nothing: this game has no limit on adds.")
    _answer(setup, options)
    return True


def _answer(setup: Setup, options: argparse.Namespace) -> None:
    default = _BEST_SECONDS if options.best else _SECONDS
    seconds = default if options.time is None else options.time
    with _reporting(seconds) if sys.stderr.isatty() or not options.json else nullcontext() as progress:
        started = time.perf_counter()
        solution = solve(setup, rules_for(setup).sheet(), seconds, best=options.best, progress=progress)
        took = time.perf_counter() - started
    if options.json:
        _print_json(solution, took)
    else:
        print(*describe(setup, solution, best=options.best), sep="\n", flush=True)


@contextmanager
def _reporting(seconds: float) -> Iterator[Progress]:
    """Prints the search's latest news every few seconds, so a quick search prints nothing."""
    latest, done, started = "Searching.", threading.Event(), time.monotonic()

    def hear(news: str) -> None:
        nonlocal latest
        latest = news

    def report() -> None:
        while not done.wait(_PROGRESS_SECONDS):
            print(f"[{time.monotonic() - started:.0f} of {seconds:g} s] {latest}", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield hear
    finally:
        done.set()
        reporter.join()


def _print_json(solution: Solution, seconds: float, **more: str) -> None:
    moves = [str(play) for play in solution.line]
    answer = {"verdict": solution.verdict, "moves": moves, "optimal": solution.optimal, "ms": round(seconds * 1e3, 1)}
    print(json.dumps(answer | more), flush=True)
