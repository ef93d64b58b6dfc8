"""The lowest-scoring clear."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.actions import Add
from bot.game.advice import Verdict
from bot.game.doodle_digits import BONUS_PENALTY
from bot.game.rules import Level
from bot.solver.budget import Budget
from bot.solver.doodle import exact
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import Tree
from bot.solver.interface import solve
from tests.solver.doodle.support import after_moves, brute_best, dealt, filled, levels, scattered, winning_score
from tests.solver.support import AMPLE, seeds, ticks
from tests.support.games import game_on


def best_up_to(game, most):
    """The solver's lowest score, which it must prove, or None if that is over `most`."""
    found = search(Tree(game.setup, game.position, peek=True, ceiling=most + 1), Budget(AMPLE))
    assert found.optimal or found.verdict is Verdict.DEAD
    return winning_score(game, found.line) if found.line else None


@given(seeds, levels, st.sampled_from(["modern", "random"]))
def test_best_scores_equal_brute_force(seed, level, variant):
    game = scattered(seed, level, 8, 30, variant)
    most = len(game.position.board.live) + 10
    assert best_up_to(game, most) == brute_best(game.rules, game.position, most)


@settings(max_examples=20)
@given(seeds, levels, st.sampled_from([48, 49, 50]))
def test_best_scores_equal_brute_force_with_a_bonus_near(seed, level, moves):
    game = after_moves(scattered(seed, level, 4, 14), moves)
    most = game.position.score + len(game.position.board.live) + BONUS_PENALTY
    assert best_up_to(game, most) == brute_best(game.rules, game.position, most)


def test_a_bonus_is_spent_when_nothing_cheaper_clears():
    game = after_moves(game_on("12", "modern", "advanced"), 50)
    found = solve(game.setup, game.position, AMPLE, best=True)
    assert found.optimal and [play.bonus for play in found.line] == [True] and winning_score(game, found.line) == 122


@settings(max_examples=40)
@given(seeds, levels, st.integers(0, 400))
def test_a_search_cut_short_gives_a_true_line_and_a_true_floor(seed, level, limit):
    game = scattered(seed, level, 9, 30)
    tree = Tree(game.setup, game.position, peek=True)
    found = search(tree, ticks(limit))
    assert not found.line or winning_score(game, found.line) == tree.ceiling
    assert brute_best(game.rules, game.position, min(tree.floor - 1, tree.root.total + 8)) is None


@pytest.mark.parametrize("limit", ["MAX_STATES", "MAX_JUNCTIONS"])
def test_a_search_that_runs_out_of_room_claims_no_proof(monkeypatch, limit):
    monkeypatch.setattr(exact, limit, 5)
    game = dealt(1, Level.PRO, "classic")
    tree = Tree(game.setup, game.position, peek=True)
    found = search(tree, ticks(1500))
    assert not found.optimal and tree.floor < 50 <= winning_score(game, found.line)


@pytest.mark.parametrize("level", Level)
def test_a_long_line_with_vanishing_rows_replays(level):
    game = filled(300, level)
    found = solve(game.setup, game.position, AMPLE)
    assert winning_score(game, found.line) >= 300


def test_a_field_that_can_never_pair_is_proved_dead():
    game = game_on("12", "modern", "pro")
    assert solve(game.setup, game.position, AMPLE, best=True).verdict is Verdict.DEAD


def test_a_lost_game_is_dead():
    game = filled(1600, Level.PRO).played(Add())
    assert solve(game.setup, game.position, AMPLE, best=True).verdict is Verdict.DEAD


def test_progress_says_how_far_the_proof_has_come():
    game, said = dealt(1, Level.PRO, "classic"), []
    solve(game.setup, game.position, AMPLE, best=True, progress=said.append)
    assert said[0].startswith("No clear yet. No clear scores under ") and said[-1].startswith("Best so far: ")
