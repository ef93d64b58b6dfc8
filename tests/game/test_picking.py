"""Quick tap, against picking both ends."""

import pytest

from bot.game.errors import Illegal
from bot.game.history import Game
from bot.game.picking import End, partners_of, pick, quick_pick
from bot.game.registry import new_setup


@pytest.mark.parametrize("variant", ["match", "modern"])
@pytest.mark.parametrize("seed", range(4))
def test_a_digits_partners_are_those_that_it_could_be_played_with(variant, seed):
    game = Game.start(new_setup(variant, seed=seed))
    board = game.position.board
    ends = [End(board.cell(index), digit) for index, digit in enumerate(board.digits)]
    for end in ends:
        partners = tuple(other for other in ends if pick(game, end, other).moves)
        assert partners_of(game, end) == partners
        if not partners:
            with pytest.raises(Illegal, match="has no match"):
                quick_pick(game, end)
        elif len(partners) == 1:
            assert quick_pick(game, end) == pick(game, end, partners[0])
        else:
            assert quick_pick(game, end) == pick(game, None, end)
