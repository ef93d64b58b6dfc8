"""Where the tap pad's keys stand, over random games."""

import random
from itertools import pairwise

import pytest

from bot.cogs.board.pad_pages import PadPages
from bot.game.actions import Add
from bot.game.history import Game
from bot.game.picking import match_for
from bot.game.registry import new_setup
from bot.game.rules import Status

GAMES = pytest.mark.parametrize(("variant", "size"), [("match", 25), ("classic", 24)])


def random_games(variant, seed):
    """Yields a game after each of up to 80 random plays."""
    chance, game = random.Random(seed), Game.start(new_setup(variant, seed=seed))
    for _ in range(80):
        yield game
        if game.status is not Status.PLAYING:
            return
        board = game.position.board
        moves = list(game.rules.moves(board))
        adds = not moves or (game.position.adds < 3 and chance.random() < 0.1)
        game = game.played(Add() if adds else match_for(board, chance.choice(moves)))


def live_cells(game):
    board = game.position.board
    return [board.cell(index) for index, digit in enumerate(board.digits) if digit]


@GAMES
def test_keys_move_only_after_an_add_or_to_bring_every_digit_onto_one_page(variant, size):
    kept = 0
    for seed in range(8):
        for before, after in pairwise(random_games(variant, seed)):
            if after.last.added or after.last.cleared or len(live_cells(after)) <= size < len(live_cells(before)):
                continue
            for page in PadPages(before).every_page():
                if set(page.live_cells) - set(after.last.cells):
                    assert [key.cell for key in PadPages(after).page(page.number).keys] == [k.cell for k in page.keys]
                    kept += 1
    assert kept > 300


@GAMES
def test_down_and_up_both_reach_every_live_digit_and_few_enough_share_one_page(variant, size):
    for seed in range(8):
        for game in random_games(variant, seed):
            pages, live = PadPages(game), live_cells(game)
            downwards = list(pages.every_page())
            upwards = [downwards[-1]]
            while upwards[-1].above:
                upwards.append(pages.page(upwards[-1].above))
            for visited in (downwards, upwards):
                assert sorted({cell for page in visited for cell in page.live_cells}) == live
            assert (len(downwards) == 1) == (len(live) <= size)
            assert all(len(page.keys) <= size for page in downwards)
