"""Each game's quick search of a few cells, against its search of the whole board."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.registry import new_setup, rules_for
from bot.game.rules import Level, Rules

DIGITS = st.lists(st.sampled_from([0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 8, 9]), min_size=1, max_size=70)


@pytest.mark.parametrize(("variant", "level"), [("match", None), *(("modern", level) for level in Level)])
@given(digits=DIGITS, length=st.integers(1, 20))
def test_it_finds_the_same_moves_once_each(variant, level, digits, length):
    rules = rules_for(new_setup(variant, level, seed=1, digits=bytes([*digits, 1])))
    board = rules.sheet().board
    for first in range(0, len(board.digits), 3):
        indexes = range(first, min(first + length, len(board.digits)))
        found = list(rules.moves_ending_in(board, indexes))
        assert set(found) == set(Rules.moves_ending_in(rules, board, indexes)) and len(set(found)) == len(found)
