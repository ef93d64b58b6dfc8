"""`numbermatch puzzle`: deals Number Match puzzles, each with exactly one solution."""

import argparse
import json

from bot.app.games.seeds import fresh_seed
from bot.invocation import command
from bot.solver.finish.puzzles import LEVELS, Puzzle, deal_puzzle


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=int, choices=LEVELS, default=1, help="default: 1, the easiest")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same puzzles")
    parser.add_argument("--count", type=_count, default=1, metavar="N", help="how many to deal; default: 1")
    parser.add_argument("--json", action="store_true", help="one line of JSON for each, with its solution")


def run(options: argparse.Namespace) -> int:
    seed = fresh_seed() if options.seed is None else options.seed
    if not options.json:
        print("Cross out every digit, with no Add. There is exactly one way.")
    for number in range(options.count):
        puzzle = deal_puzzle(options.level, seed, number)
        print(_as_json(puzzle) if options.json else _as_text(puzzle), flush=True)
    return 0


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _as_json(puzzle: Puzzle) -> str:
    moves = [str(move) for move in puzzle.solution]
    return json.dumps(
        {"board": str(puzzle.board), "level": puzzle.level, "chance": float(puzzle.chance), "moves": moves}
    )


def _as_text(puzzle: Puzzle) -> str:
    rows = [f"{number}  {' '.join(row)}" for number, row in puzzle.board.rows().items()]
    play = command(f"play --board {puzzle.board} --adds 0")
    return "\n".join(["", "   a b c d e f g h i", *rows, f"Level {puzzle.level}. To play it: {play}"])
