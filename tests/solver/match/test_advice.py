from functools import cache
from random import Random

import pytest
from hypothesis import given, settings

from bot.game.actions import Add
from bot.game.advice import Verdict
from bot.game.deal import deal
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Status
from bot.solver.budget import Budget
from bot.solver.match.advice import advise
from tests.solver.match.support import (
    brute_best,
    brute_verdict,
    clears,
    dealt,
    game_on,
    matches,
    scattered,
    small_games,
)
from tests.solver.support import AMPLE, seeds, ticks
from tests.support.games import legal_matches


def best_from(position):
    return brute_best(position.board.digits, position.adds_left)


def check_is_exact(game, advice):
    fewest = best_from(game.position)[0]
    assert advice.adds == fewest
    assert advice.verdict is brute_verdict(game.position.board.digits, fewest)
    assert (advice.play == Add()) == (advice.verdict is Verdict.ADD_FIRST)


@settings(max_examples=300)
@given(small_games)
def test_every_hint_on_the_way_to_a_clear_equals_brute_force_even_without_time(game):
    advice = advise(game, Budget(AMPLE))
    if best_from(game.position) is None:
        assert (advice.verdict, advice.undos, advice.plan) == (Verdict.DEAD, None, None)
        return
    assert clears(game, advice.plan.line)
    while not game.position.ending:
        check_is_exact(game, advice)
        game = game.advised(advice).played(advice.play)
        advice = advise(game, ticks(0))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("limit", [0, 30])
def test_following_hints_clears_a_dealt_sheet(seed, limit):
    game = dealt(seed).played(Add()) if seed % 3 == 0 else dealt(seed)
    advice = advise(game, ticks(5000))
    while game.status is not Status.WON:
        assert advice.verdict in (Verdict.CLEAR, Verdict.ADD_FIRST)
        game = game.advised(advice).played(advice.play)
        advice = advise(game, ticks(limit))
    assert advice.play is None


def test_the_plan_survives_undo_and_another_order_of_moves():
    game = game_on("379182", 0)
    advice = advise(game, Budget(AMPLE))
    first, second, last = advice.plan.line
    game = game.advised(advice).played(second).played(first)
    assert advise(game, ticks(0)).play == last
    assert advise(game.undone(2), ticks(0)).play == first


def test_the_last_sheets_plan_is_not_used_on_the_next():
    game = Game.start(new_setup("match", seed=1, digits=bytes([3, 7])))
    advice = advise(game, Budget(AMPLE))
    game = game.advised(advice).played(advice.play)
    assert clears(game, advise(game, ticks(5000)).plan.line)


def test_without_time_or_plan_it_cannot_tell_but_names_a_move():
    advice = advise(dealt(1), ticks(0))
    assert (advice.verdict, advice.plan) == (Verdict.UNKNOWN, None)
    assert dealt(1).played(advice.play).position.moves == 1


def test_it_names_the_fewest_undos_that_bring_the_clear_back():
    seen = set()
    for seed in range(400):
        chance = Random(seed)
        game = scattered(seed, 13, 30) if seed % 2 else scattered(seed, 6, 20, adds=1)
        if seed % 3 == 0:
            game = game.advised(advise(game, Budget(AMPLE)))
        while game.status is Status.PLAYING:
            game = game.played(chance.choice(matches(game) + [Add()] * game.position.adds_left))
        if game.status is Status.STUCK:
            advice, earlier = advise(game, Budget(AMPLE)), game.earlier_positions()
            undos = next((count for count, position in enumerate(earlier, 1) if best_from(position)), None)
            assert (advice.verdict, advice.play, advice.undos) == (Verdict.DEAD, None, undos)
            if undos:
                back = game.advised(advice).undone(undos)
                assert advice.plan.start.board == back.position.board
                assert clears(back, advice.plan.line)
                assert advise(back, ticks(0)).verdict in (Verdict.CLEAR, Verdict.ADD_FIRST)
            seen.add(undos)
    assert seen >= {None, 1, 2, 3, 4}


@settings(max_examples=100)
@given(seeds)
def test_when_dead_it_banks_the_most_points(seed):
    game = scattered(seed, 9, 30) if seed % 2 else scattered(seed, 4, 20, adds=1)

    @cache
    def most_points(position):
        plays = legal_matches(game.rules, position) + [Add()] * position.adds_left
        return max((most_points(game.rules.play(position, play)[0]) for play in plays), default=position.score)

    if best_from(game.position) is None:
        play = advise(game, Budget(AMPLE)).play
        assert (most_points(game.played(play).position) if play else 0) == most_points(game.position)


@pytest.mark.parametrize("adds", [0, 4])
def test_a_sheet_of_thousands_of_cells_gets_a_move_in_little_time(adds):
    game = game_on(deal(1, "large", 2999) + b"\1", adds)
    for _ in range(adds):
        game = game.played(Add())
    advice = advise(game, ticks(20))
    assert advice.verdict in (Verdict.DEAD, Verdict.UNKNOWN)
    assert game.played(advice.play).position.moves == 1
