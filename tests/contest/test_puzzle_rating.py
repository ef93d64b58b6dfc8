from random import Random

import pytest

from bot.contest.puzzle_rating import PuzzleRating


def after(results):
    rating = PuzzleRating()
    for solved in results:
        rating = rating.after_first_try(rating.level, solved=solved)
    return rating


def test_a_newcomer_starts_at_the_easiest_and_soon_moves_up():
    assert [after([True] * solved).level for solved in (0, 1, 4, 40)] == [1, 1, 2, 5]


def test_a_miss_costs_about_three_times_what_a_solve_gains():
    assert (after([True]).points, after([False]).points) == (1038, 878)


def test_a_miss_ends_the_run_and_keeps_the_best():
    rating = after([True, True, True, False, True])
    assert (rating.tried, rating.run, rating.best_run) == (5, 1, 3)


def test_endless_misses_leave_a_positive_rating_at_the_easiest_level():
    rating = after([False] * 5000)
    assert (rating.points > 0, rating.level) == (True, 1)


@pytest.mark.parametrize("skill", [(1, 0.5, 0.2, 0, 0), (0.95, 0.85, 0.7, 0.5, 0.3), (1, 1, 1, 0.9, 0.4)])
def test_a_player_comes_to_solve_about_three_in_four(skill):
    rating, chance, results = PuzzleRating(), Random(1), []
    for _ in range(2000):
        results.append(chance.random() < skill[rating.level - 1])
        rating = rating.after_first_try(rating.level, solved=results[-1])
    assert 0.65 < sum(results) / len(results) < 0.85
