"""Why some digits need an Add, against brute force."""

from functools import cache
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.solver import reasons
from tests.solver.match import support as match
from tests.support.games import game_on


def groups_with(digit, others):
    """Every set of the other digits' places that makes a move with it, wherever they stood."""
    for size in range(1, min(len(others), 9) + 1):
        for places in combinations(range(len(others)), size):
            chosen = [others[place] for place in places]
            if chosen == [digit] or digit + sum(chosen) == 10:
                yield places


@cache
def splits(digits):
    if not digits:
        return True
    *others, last = digits
    rests = {
        tuple(each for place, each in enumerate(others) if place not in taken) for taken in groups_with(last, others)
    }
    return any(map(splits, rests))


def has_partner(board, cell):
    others = list(board.live)
    others.remove(board.digit_at(cell))
    return any(groups_with(board.digit_at(cell), others))


def assert_true_of_the_digits(reason, board):
    assert match.brute_best(board.digits, 0) is None
    match reason:
        case reasons.NoPartner(cell, digit):
            assert board.digit_at(cell) == digit and not has_partner(board, cell)
        case _:
            assert reason == reasons.NoSplit() and not splits(tuple(sorted(board.live)))


@settings(max_examples=300)
@given(st.text("111223345567789", min_size=1, max_size=9))
def test_the_digits_get_a_reason_exactly_when_they_do_not_split(digits):
    board = game_on(digits).position.board
    reason = reasons.why_add_is_needed(board)
    assert (reason is None) == splits(tuple(sorted(board.live)))
    if reason:
        assert_true_of_the_digits(reason, board)
