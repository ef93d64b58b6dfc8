"""Doodle Digits hints."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from bot.game.actions import Add, Match
from bot.game.advice import Verdict
from bot.game.rules import Level, Status
from bot.solver.budget import Budget
from bot.solver.doodle.solver import advise
from tests.solver.doodle.support import after_moves, dealt, filled, levels, scattered
from tests.solver.support import AMPLE, seeds, ticks
from tests.support.games import game_on, legal_matches


def test_it_gives_the_next_step_of_the_lowest_clear_and_its_score():
    hint = advise(dealt(1, Level.BEGINNER, "classic"), Budget(AMPLE))
    assert (hint.verdict, hint.score, hint.adds, hint.play) == (Verdict.CLEAR, 28, 1, hint.plan.line[0])


def test_the_next_step_may_be_an_add():
    hint = advise(game_on("5", "modern", "pro"), Budget(AMPLE))
    assert (hint.verdict, hint.play, hint.score) == (Verdict.ADD_FIRST, Add(), 2)


@pytest.mark.parametrize("variant", ["modern", "random"])
def test_the_next_step_may_be_a_bonus(variant):
    hint = advise(after_moves(game_on("12", variant, "advanced"), 50), Budget(AMPLE))
    assert (str(hint.play), hint.score) == ("bonus a1 b1", 122)


@pytest.mark.parametrize("later_time", [0, 60])
@pytest.mark.parametrize(("seed", "level"), list(enumerate(Level, 1)))
def test_following_hints_wins_at_no_more_than_each_promised_score(seed, level, later_time):
    game = dealt(seed, level)
    hint = advise(game, ticks(1500))
    promises = []
    while not game.position.ending:
        promises.append(hint.score)
        game = game.advised(hint).played(hint.play)
        hint = advise(game, ticks(later_time))
    assert game.status is Status.WON and promises == sorted(promises, reverse=True)
    assert game.position.score == promises[-1]


def test_a_promise_is_dropped_when_the_player_goes_another_way():
    game = dealt(1, Level.BEGINNER, "classic")
    game = game.advised(advise(game, Budget(AMPLE))).played(Add())
    assert advise(game, ticks(0)).score is None and advise(game, ticks(1500)).score >= 54


@settings(max_examples=40)
@given(seeds, levels)
def test_out_of_time_it_offers_a_legal_step_and_claims_no_dead_end(seed, level):
    game = scattered(seed, level, 60, 90)
    hint = advise(game, ticks(0))
    assert hint.verdict is Verdict.UNKNOWN and hint.play in (legal_matches(game.rules, game.position) or [Add()])


@settings(max_examples=40)
@given(seeds, levels)
def test_in_a_random_game_the_digits_to_come_change_nothing(seed, level):
    game = scattered(seed, level, 16, 30, "random")
    hint = advise(game, Budget(AMPLE))
    assert hint == advise(replace(game, setup=replace(game.setup, seed=seed + 1)), Budget(AMPLE))
    assert hint.verdict is not Verdict.DEAD and Add() not in (hint.plan.line if hint.plan else ())


def test_in_a_random_game_it_leaves_the_fewest_digits_for_the_add():
    # The two 5s pair in reading order too, but then nothing else does.
    game = game_on("215514678/..5......", "random", "pro")
    while (hint := advise(game, Budget(AMPLE))).play != Add():
        game = game.played(hint.play)
    assert len(game.position.board.live) == 4


@pytest.mark.parametrize("variant", ["modern", "random"])
@pytest.mark.parametrize("level", Level)
def test_on_a_full_field_it_answers_with_a_pair(variant, level):
    game = filled(3000, level, variant)
    hint = advise(game, ticks(10))
    assert hint.verdict is not Verdict.DEAD and hint.play in legal_matches(game.rules, game.position)


@pytest.mark.parametrize("variant", ["modern", "random"])
def test_it_never_advises_the_add_that_loses(variant):
    hint = advise(game_on("12" * 1000, variant, "pro"), Budget(AMPLE))
    assert (hint.verdict, hint.play) == (Verdict.DEAD, None)


def test_with_no_pair_and_no_room_to_add_it_advises_a_bonus():
    hint = advise(after_moves(game_on("12" * 1000 + "3", "modern", "advanced"), 50), ticks(5))
    assert isinstance(hint.play, Match) and hint.play.bonus
