from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.solver.match.tally import MOVE_WEIGHT, can_split, least_waste, tally_of, weight_of


@cache
def fewest_groups(digits):
    """The fewest equal pairs and tens that the digits split into, or None."""
    if not digits:
        return 0
    first, others, counts = digits[0], digits[1:], []
    for size in range(1, len(others) + 1):
        for group in set(combinations(others, size)):
            if group == (first,) or first + sum(group) == 10:
                rest = list(others)
                for digit in group:
                    rest.remove(digit)
                counts.append(fewest_groups(tuple(rest)))
    return min((count + 1 for count in counts if count is not None), default=None)


@settings(max_examples=600)
@given(st.lists(st.integers(1, 9) | st.integers(1, 4), max_size=11))
def test_the_prunings_never_rule_out_a_real_split(digits):
    groups, tally = fewest_groups(tuple(sorted(digits))), tally_of(bytes(digits))
    if groups is not None:
        assert can_split(tally)
        assert weight_of(bytes(digits)) + least_waste(tally) <= MOVE_WEIGHT * groups


@pytest.mark.parametrize("digits", ["123456789", "97", "8644", "9981", "3" * 2001 + "9"])
def test_digits_that_cannot_split_are_seen(digits):
    assert not can_split(tally_of(bytes(map(int, digits))))
