"""`numbermatch solve`: a verdict and a clearing line, for one board or for each line of the input."""

import argparse
import io
import json
import math
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from bot.cli import ERROR_STATUS
from bot.cli.options import add_game_options, setup_from
from bot.game.advice import Verdict
from bot.game.errors import Refusal
from bot.game.rules import Effect, Setup, Variant
from bot.game.variants import rules_for, variant_name
from bot.solver.solution import Progress, Solution
from bot.solver.solve import solve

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
_VERDICTS = {
    Verdict.CLEAR: "It can be cleared.",
    Verdict.ADD_FIRST: "It can be cleared. Add first.",
    Verdict.DEAD: "It cannot be cleared. That is proved.",
    Verdict.UNKNOWN: "Could not tell in the time allowed. Give it longer with --time.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "board",
        nargs="?",
        metavar="BOARD",
        help="such as 3..791827/45; without it, each input line is a BOARD or BOARD ADDS",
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
    setup = setup_from(options, options.board)  # refuses bad options before any input is read
    has_start = options.seed is not None or setup.variant is Variant.CLASSIC
    at_terminal = sys.stdin is None or sys.stdin.isatty()
    if options.board is not None or (has_start and at_terminal):
        _answer(setup, options)
        return 0
    if at_terminal:
        print("Type a board, such as 3..791827/45, and press Enter. Ctrl+C ends.", file=sys.stderr)
    answered = [_answer_line(number, line, options) for number, line in _input_lines()]
    if not answered and has_start:
        _answer(setup, options)
    elif not answered and not options.json:
        raise Refusal("There is nothing to solve. Give a BOARD such as 3..791827/45, or a --seed.")
    return 0 if all(answered) else ERROR_STATUS


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return seconds


def _input_lines() -> Iterator[tuple[int, str]]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return ((number, line.strip()) for number, line in enumerate(sys.stdin or (), 1) if line.strip())


def _answer_line(number: int, line: str, options: argparse.Namespace) -> bool:
    """False for a line that was refused."""
    if parts := _BOARD_AND_ADDS.fullmatch(line):
        line, adds = (part for part in parts.groups() if part is not None)
        options = argparse.Namespace(**{**vars(options), "adds": int(adds)})
    try:
        setup = setup_from(options, line)
    except Refusal as refusal:
        print(f"numbermatch: line {number}: {refusal}", file=sys.stderr, flush=True)
        if options.json:  # so that answers stay in step with the input
            _print_json(Solution(Verdict.UNKNOWN, (), optimal=False), 0, error=str(refusal))
        return False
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
        print(*_described(setup, solution, best=options.best), sep="\n", flush=True)


@contextmanager
def _reporting(seconds: float) -> Iterator[Progress]:
    """Prints the search's latest news every few seconds, so a quick search prints nothing."""
    latest, done, started = "Searching.", threading.Event(), time.monotonic()

    def note(news: str) -> None:
        nonlocal latest
        latest = news

    def report() -> None:
        while not done.wait(_PROGRESS_SECONDS):
            print(f"[{time.monotonic() - started:.0f} of {seconds:g} s] {latest}", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield note
    finally:
        done.set()
        reporter.join()


def _print_json(solution: Solution, seconds: float, **more: str) -> None:
    moves = [str(play) for play in solution.line]
    answer = {"verdict": solution.verdict, "moves": moves, "optimal": solution.optimal, "ms": round(seconds * 1e3, 1)}
    print(json.dumps(answer | more), flush=True)


def _described(setup: Setup, solution: Solution, *, best: bool) -> Iterator[str]:
    rules = rules_for(setup)
    start = rules.sheet()
    adds_left = "" if start.adds_left is None else f", {_counted(start.adds_left, 'add')} left"
    yield f"{variant_name(setup.variant, setup.level)}{adds_left}: {start.board}"
    yield _VERDICTS[solution.verdict]
    effects = [effect for _, effect in rules.follow(start, solution.line)]
    for number, effect in enumerate(effects, 1):
        yield f"{number:>4}. {effect.play!s:<18} {_digits_of(effect)}"
    if effects and (cleared := effects[-1].cleared):
        if solution.optimal:
            standing = "This is the best line: proved."
        else:
            standing = "The best found, not proved." if best else "For the best line, use --best."
        yield f"{_counted(cleared.moves, 'move')}, {_counted(cleared.adds, 'add')}, score {cleared.score}. {standing}"


def _digits_of(effect: Effect) -> str:
    if not effect.cells:
        return f"{_counted(effect.added, 'digit')} added"
    sign = " + " if sum(effect.digits) == 10 else " and " if effect.bonus else " = "
    return sign.join(map(str, effect.digits))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
