"""Where the clear or the par slipped away, against brute force."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.game.actions import Add
from bot.game.notation import parse_line
from bot.solver import review as reviewing
from bot.solver.interface import find_par
from bot.solver.review import review
from tests.solver.doodle import support as doodle
from tests.solver.match import support as match
from tests.solver.support import AMPLE, played_at_random, seeds, ticks, unrated_par
from tests.support.games import after, game_on


def reviewed(game, typed, seconds=AMPLE):
    return review(game.setup, 1, tuple(parse_line(typed)), find_par(game.setup, 1, AMPLE), seconds)


def assert_names_the_first_loss(slip, line, games, within_reach):
    lost = next((index for index, game in enumerate(games[1:]) if not within_reach(game)), None)
    assert (slip and slip.index) == lost
    if slip:
        assert slip.proved and slip.played == line[lost] and within_reach(games[lost].played(slip.better))


@settings(max_examples=120)
@given(match.small_games, seeds, st.sampled_from([2, 99, 99]), st.booleans())
def test_number_match_slips_equal_brute_force(game, seed, most, is_proved):
    assume(match.best_finish(game))
    par = replace(unrated_par(game), proved=is_proved)
    line, games = played_at_random(game, seed, most)
    found = review(game.setup, 1, line, par, AMPLE)
    assert_names_the_first_loss(found.clear_lost, line, games, match.best_finish)
    assert_names_the_first_loss(
        found.par_lost, line, games, lambda now: match.best_finish(now) == (par.adds, par.moves)
    )
    assert match.clears(game, found.best) and len(found.best) == len(par.line)


@settings(max_examples=40)
@given(doodle.lines_to_review(most_live=8))
def test_doodle_digits_par_slips_equal_brute_force(drawn):
    score, line, games = drawn
    game = games[0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviewing, "Budget", ticks)
        found = review(game.setup, 1, line, unrated_par(game), 3000)
    assert_names_the_first_loss(
        found.par_lost, line, games, lambda now: doodle.brute_best(now.rules, now.position, score)
    )
    assert doodle.winning_score(game, found.best) == score


def test_the_par_can_slip_while_the_clear_remains():
    found = reviewed(game_on("1144", adds=0), "a1 b1")
    assert (found.par_lost.index, str(found.par_lost.better), found.clear_lost) == (0, "a1 b1 c1 d1", None)


def test_it_names_the_move_that_lost_the_clear_and_not_the_last():
    found = reviewed(game_on("11822", adds=0), "d1 e1; a1 b1")
    assert (found.clear_lost.index, str(found.clear_lost.played)) == (1, "a1 b1")
    found = reviewed(game_on("11822", adds=0), "a1 b1; d1 e1")
    assert (found.clear_lost.index, str(found.clear_lost.played)) == (0, "a1 b1")


def test_a_line_on_par_has_no_slip_and_is_itself_the_best():
    found = reviewed(game_on("3746"), "d1 c1; a1 b1")
    assert (found.par_lost, found.clear_lost, list(map(str, found.best))) == (None, None, ["c1 d1", "a1 b1"])


def test_out_of_time_a_slip_is_not_called_proved():
    slip = reviewed(game_on("11899", adds=0), "a1 b1; d1 e1", seconds=0).clear_lost
    assert not slip.proved and str(slip.better) in ("a1 b1 c1", "d1 e1")


def test_a_later_stage_is_reviewed_from_its_own_deal():
    game = after(game_on("37"), "a1 b1")
    par = find_par(game.setup, 2, AMPLE)
    found = review(game.setup, 2, (*par.line[:3], *[Add()] * (par.adds + 1)), par, AMPLE)
    assert found.par_lost.index >= 3 and found.par_lost.played == Add() and match.clears(game, found.best)


def test_a_lost_doodle_digits_game_names_the_add_that_lost_it():
    game = game_on("55", "modern", "pro")
    found = reviewed(game, "; ".join(["add"] * 11))
    assert found.par_lost.index == 0
    assert (found.clear_lost.index, found.clear_lost.played, found.clear_lost.proved) == (10, Add(), True)


def test_a_slip_late_in_a_long_line_is_found():
    game = game_on("55" * 40, "modern", "pro")
    par = find_par(game.setup, 1, AMPLE)
    found = review(game.setup, 1, (*par.line[:-1], *[Add()] * 11), par, AMPLE)
    assert (found.par_lost.index, found.par_lost.better, found.clear_lost.index) == (39, par.line[-1], 49)
