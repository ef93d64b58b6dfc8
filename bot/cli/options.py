"""The options that `play`, `web`, `render` and `solve` share."""

import argparse

from bot.app.games.seeds import fresh_seed
from bot.cli import note
from bot.game.registry import full_name, game_name, game_of, new_setup, variant_keys, variant_meant
from bot.game.rules import Level, Setup
from bot.game.typed_board import parse_board


def add_game_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=str.lower, choices=[*map(str, variant_keys())], help="default: match, or classic with --level"
    )
    parser.add_argument("--level", type=str.lower, choices=[*map(str, Level)], help="Doodle Digits; default: beginner")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same game")
    parser.add_argument("--adds", type=int, metavar="N", help="Number Match adds left, 0 to 4")


def add_board_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", metavar="BOARD", help="your own first sheet, like 3..791827/45, or a file")


def fixes_the_sheet(options: argparse.Namespace) -> bool:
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


def note_idle_options(options: argparse.Namespace, setup: Setup) -> None:
    """Says which of the options given make no difference to the chosen game."""
    if options.level and setup.level is None:
        note(f"--level does nothing here: {game_name(setup.variant)} has no levels.")
    if options.adds is not None and setup.adds is None:
        note(f"--adds does nothing here: {game_name(setup.variant)} has no limit on adds.")
    if options.seed is not None and game_of(setup.variant).has_fixed_start(setup.variant):
        note(f"--seed does nothing here: nothing in {full_name(setup.variant)} is dealt at random.")
