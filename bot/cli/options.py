"""The options that `play`, `render` and `solve` share."""

import argparse

from bot.app.games.seeds import fresh_seed
from bot.game.rules import Level, Setup, Variant
from bot.game.typed_board import parse_board
from bot.game.variants import new_setup, variant_meant


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=str.lower, choices=[*map(str, Variant)], help="default: match, or classic with --level"
    )
    parser.add_argument("--level", type=str.lower, choices=[*map(str, Level)], help="Doodle Digits; default: beginner")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same game")
    parser.add_argument("--adds", type=int, metavar="N", help="Number Match adds left, 0 to 4")


def setup_from(options: argparse.Namespace, board: str | None) -> Setup:
    return new_setup(
        variant_meant(options.game, options.level),
        options.level and Level(options.level),
        seed=fresh_seed() if options.seed is None else options.seed,
        digits=None if board is None else parse_board(board),
        adds=options.adds,
    )
