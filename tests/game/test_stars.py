"""The one number, and the stars that it earns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.actions import Match
from bot.game.advice import Advice, Par, Verdict
from bot.game.line import Line
from bot.game.notation import read_plays
from bot.game.snapshot import dump_game, dump_goals, load_game, load_goals, load_par
from bot.game.stars import Best, Goals, Marks, stars
from tests.solver.doodle.support import after_moves
from tests.support.games import after, game_on, histories

HINT = Advice(Verdict.UNKNOWN, None)


def test_undone_matches_and_hints_count_but_undone_adds_do_not():
    game = after(game_on("372819"), "a1 b1; add")
    assert (game.number, game.undone().number, game.restarted().number) == (4, 1, 1)
    assert after(game.advised(HINT).undone(2), "a1 b1").number == 5


def test_the_doodle_number_is_the_score_with_undone_pairs_and_hints():
    game = after(game_on("372819", "modern"), "a1 b1; add")
    assert (game.number, after(game.undone(2), "a1 b1").number, game.advised(HINT).number) == (2, 4, 8)
    assert load_game(dump_game(game.restarted())).number == 2


def test_an_undone_bonus_costs_only_its_pair():
    game = after(after_moves(game_on("1234", "modern", "advanced"), 50), "bonus a1 b1")
    assert (game.number, game.undone().number) == (22, 2)


@given(histories())
def test_with_nothing_undone_a_doodle_number_is_the_score(games):
    game = games[-1]
    by_hand = sum(1 if isinstance(play, Match) else 3 for play in game.plays)
    if game.position.stage == 1:
        assert game.number == (by_hand if game.setup.variant == "match" else game.position.score)


def test_practice_counts_the_plays_before_its_start():
    practice = Line.of(game_on("372819").setup, 1, read_plays("a1 b1; add")).practice(2)
    assert after(practice, "c1 d1").number == 5


@pytest.mark.parametrize(
    ("cleared", "marks"), [(400, (200, 40)), (200, (200, 40)), (199, (199, 40)), (39, (39, 39)), (1, (1, 1))]
)
def test_games_that_do_not_clear_come_last(cleared, marks):
    assert Marks.of(range(cleared, 0, -1), 400) == marks


@given(st.lists(st.integers(10, 40), min_size=1, max_size=30))
def test_a_mark_is_the_lowest_number_that_enough_games_reach(clears):
    two, three = Marks.of(clears, 30)
    assert min(clears) <= three <= two
    for mark, wanted in ((two, 15), (three, 3)):
        assert sum(n < mark for n in clears) < min(wanted, len(clears)) <= sum(n <= mark for n in clears)


def test_stars():
    assert [stars(number, True, Marks(24, 20)) for number in (15, 20, 21, 24, 25, 900)] == [3, 3, 2, 2, 1, 1]
    assert stars(3, False, Marks(24, 20)) == 0


def test_goals_are_saved():
    goals = Goals(Marks(24, 20), Best(5, read_plays("a1 b1; add; c1 d1"), True))
    assert load_goals(dump_goals(goals)) == goals


def test_a_released_par_loads_without_its_rating():
    text = '{"format":1,"line":"a1 b1","adds":0,"moves":1,"score":162,"proved":true,"share":1.0,"difficulty":1}'
    assert load_par(text) == Par(read_plays("a1 b1"), 0, 1, 162, True)
