from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.contest.clear_shares import share_out
from bot.contest.results import FIRST_UNCLEARED_KEY, Result
from bot.contest.standings import BEST_DAYS, Standing, standing_of
from bot.contest.streaks import streak_of
from tests.support.contests import DOODLE, MATCH, MONDAY

FIRST = MONDAY.toordinal()


def result(**differences):
    return Result(True, False, 0, 14, 200, 0, 1000.0)._replace(**differences)


def places(keys):
    keys = list(keys)
    return [sorted(keys).index(key) + 1 for key in keys]


def test_only_the_number_orders_clears_and_only_digits_left_the_rest():
    results = [result(number=15), result(number=15, hinted=True, adds=1, score=1, finished_at=9e9), result(number=16)]
    results += [result(cleared=False, digits_left=left, number=number) for left, number in ((2, 40), (2, 3), (3, 1))]
    assert places(each.sort_key() for each in results) == [1, 1, 3, 4, 4, 6]


def test_on_an_old_date_each_rule_outweighs_all_that_follow_it():
    best_first = [
        result(),
        result(finished_at=1001.0),
        result(score=199, finished_at=1.0),
        result(moves=15, score=999),
        result(adds=1, moves=2, score=1491),
        result(hinted=True, moves=2),
        result(cleared=False, digits_left=2, hinted=True, adds=4, moves=99),
        result(cleared=False, digits_left=3, moves=1, finished_at=None),
    ]
    assert places(each.old_sort_key(MATCH) for each in best_first) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_an_old_doodle_daily_wants_a_low_score_and_equals_share_a_place():
    results = [result(score=38), result(score=38, adds=3, finished_at=2000.0), result(score=38, moves=15)]
    results += [result(score=40, moves=2), result(score=30, hinted=True), result(cleared=False, digits_left=2, score=2)]
    assert places(each.old_sort_key(DOODLE) for each in results) == [1, 1, 3, 4, 5, 6]


def test_a_week_keeps_its_best_five_days_and_equal_stars_go_to_fewer_moves_above_the_best():
    days = [Standing(*day) for day in ((1, 20), (3, 2), (2, 9), (0, 7), (2, 6), (3, 5), (2, 7), (2, 8))]
    assert (standing_of(days, BEST_DAYS), standing_of(days)) == (Standing(12, 28), Standing(15, 57))
    assert Standing(13, 900_000).merit > Standing(12, 0).merit > Standing(12, 1).merit > 0


@pytest.mark.parametrize(
    ("calendar", "length"),
    [  # from a Monday; the last is today
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx..", 3),
        ("xxx...", 0),
        ("xx.xx", 4),
        ("x.x.x", 1),
        ("xx.xxxx xx.x", 9),
        ("xxxxxx. .x", 7),
        ("xxxxxx. ..x", 1),
    ],
)
def test_one_missed_day_a_week_is_forgiven(calendar, length):
    marks = calendar.replace(" ", "")
    cleared = [FIRST + index for index, mark in enumerate(marks) if mark == "x"]
    assert streak_of(cleared).on(FIRST + len(marks) - 1) == length


@given(st.lists(st.sampled_from([True, True, False]), min_size=1, max_size=60))
def test_a_streak_is_what_counting_day_by_day_gives(cleared):
    length, best, forgiven = 0, 0, set()
    for index, was_cleared in enumerate(cleared):
        week = date.fromordinal(FIRST + index).isocalendar()[:2]
        if was_cleared:
            length += 1
            best = max(best, length)
        elif index == len(cleared) - 1:
            pass  # today is not over
        elif length and week not in forgiven:
            forgiven.add(week)
        else:
            length, forgiven = 0, set()
    streak = streak_of([FIRST + index for index, was_cleared in enumerate(cleared) if was_cleared])
    assert (streak.on(FIRST + len(cleared) - 1), streak.best) == (length, best)


_counts = st.integers(0, 3) | st.integers(0, 3000)
_times = st.none() | st.integers(0, 2).map(lambda step: 1.8e9 + step / 1000)
_results = st.builds(Result, st.booleans(), st.booleans(), _counts, _counts, _counts, _counts, _times, _times, _counts)


@given(_results, _results)
def test_the_stored_sort_key_puts_results_in_the_dailys_order(one, other):
    assert (one.sort_key() < other.sort_key()) == (one.order < other.order)
    assert (one.sort_key() < FIRST_UNCLEARED_KEY) == (one.digits_left == 0)


@given(st.dictionaries(st.integers(1, 9), st.integers(1, 500), min_size=1))
def test_a_clear_is_shared_out_whole_and_to_the_nearest_point(digits):
    shares = share_out(150, digits)
    assert sum(shares.values()) == 150
    assert all(abs(shares[player] - 150 * digits[player] / sum(digits.values())) < 1 for player in digits)
