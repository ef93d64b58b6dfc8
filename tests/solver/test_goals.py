"""Marks and the best possible, against brute force and the game's own rules."""

from functools import cache, reduce
from itertools import islice
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.game.actions import Add
from bot.game.advice import Par
from bot.game.descriptions.game_type import Costs
from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.rules import Level, Status
from bot.game.stars import Marks
from bot.solver.budget import Budget
from bot.solver.goals import find_best, find_goals, random_clears
from bot.solver.interface import find_par, solver_of
from bot.solver.plain import PlainSolver
from tests.solver.doodle import support as doodle
from tests.solver.match import support as match
from tests.solver.support import AMPLE, seeds


def number_of(setup, line):
    game = reduce(Game.played, line, Game.start(setup))
    assert game.status is Status.WON
    return game.number


def unproved_par(line):
    adds = line.count(Add())
    return Par(line, adds, len(line) - adds, score=0, proved=False)


def brute_lowest(game):
    @cache
    def lowest(cells, adds):
        if not cells:
            return 0
        costs = [1 + lowest(after, adds) for after in match.after_matches(cells)]
        if adds:
            costs.append(3 + lowest(cells + cells.replace(b"\0", b""), adds - 1))
        return min(costs, default=float("inf"))

    return lowest(game.position.board.digits, game.position.adds_left)


@given(match.small_games, st.booleans())
def test_the_best_possible_is_the_lowest_number_of_any_line(game, proved):
    par = find_par(game.setup, 1, AMPLE)
    assume(par)
    if not proved:
        clear = next(solver_of(game_of("match")).random_games(game.setup, Random(1)))
        par = unproved_par(clear.line() if clear else par.line)
    best = find_best(game.setup, par, AMPLE)
    assert best.proved and best.number == number_of(game.setup, best.line) == brute_lowest(game)


def test_more_adds_than_pars_are_taken_when_they_lower_the_number(monkeypatch):
    # On a board that is small enough to prove, only a cheaper Add can pay: twelve ones are a run and a pair.
    monkeypatch.setattr(type(game_of("match")), "costs", Costs(match=1, add=0, hint=3))
    setup = match.game_on("111111", 1).setup
    par = find_par(setup, 1, AMPLE)
    best = find_best(setup, par, AMPLE)
    assert (par.adds, par.moves, par.proved) == (0, 3, True)
    assert (best.line.count(Add()), best.number, number_of(setup, best.line), best.proved) == (1, 2, 2, True)


@given(seeds, doodle.levels, st.sampled_from(["modern", "random"]))
def test_the_doodle_best_is_the_lowest_score_of_any_line(seed, level, variant):
    game = doodle.scattered(seed, level, 6, 20, variant)
    clear = next(solver_of(game_of(variant)).random_games(game.setup, Random(seed)))
    assume(clear and clear.number <= 14)
    best = find_best(game.setup, unproved_par(clear.line()), AMPLE)
    assert best.proved and best.number == number_of(game.setup, best.line)
    assert best.number == doodle.brute_best(game.rules, game.position, clear.number)


@pytest.mark.parametrize(
    "games",
    [
        [match.dealt(1)] * 5,
        [doodle.dealt(11783)] * 5,
        *(
            [doodle.scattered(seed, level, 6, 20, variant) for seed in range(30)]
            for level in Level
            for variant in ("modern", "random")
        ),
    ],
)
def test_random_games_follow_the_rules_and_add_only_when_stuck(games):
    solver, chance = solver_of(game_of(games[0].setup.variant)), Random(3)
    clears = [(game, clear) for game in games if (clear := next(solver.random_games(game.setup, chance)))]
    assert any(Add() in clear.line() for _, clear in clears)
    for start, clear in clears:
        game = start
        for play in clear.line():
            assert (play == Add()) != game.rules.has_move(game.position.board)
            game = game.played(play)
        assert (game.status, game.number) == (Status.WON, clear.number)


def test_a_sheets_marks_are_the_same_everywhere_and_with_any_time():
    setup = match.dealt(0).setup
    par = find_par(setup, 1, AMPLE)
    assert find_goals(setup, par, 0).marks == find_goals(setup, par, AMPLE).marks == Marks(two=25, three=20)


@pytest.mark.parametrize("setup", [match.dealt(1).setup, doodle.dealt(11783).setup])
def test_a_poor_par_and_no_time_leave_no_mark_below_the_best(setup):
    worst = max(random_clears(setup), key=lambda clear: clear.number)
    marks, best = find_goals(setup, unproved_par(worst.line()), 0)
    assert number_of(setup, best.line) == best.number <= marks.three < marks.two < worst.number
    assert not best.proved


def test_if_no_random_game_clears_both_marks_are_the_pars_number():
    setup = match.game_on("22.21", 1).setup
    par = find_par(setup, 1, AMPLE)
    assert not random_clears(setup)
    assert find_goals(setup, par, AMPLE).marks == (number_of(setup, par.line),) * 2


def test_the_plain_solver_finds_the_same_best():
    game = match.game_on("22334411", 0)
    clears = [clear for clear in islice(PlainSolver().random_games(game.setup, Random(1)), 20) if clear]
    worst = max(clears, key=lambda clear: clear.number)
    best = PlainSolver().find_best(game.setup, unproved_par(worst.line()), Budget(AMPLE))
    assert best.proved and best.number == brute_lowest(game) < worst.number == number_of(game.setup, worst.line())
