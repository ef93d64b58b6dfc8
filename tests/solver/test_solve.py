import pickle

import pytest

from bot.game.actions import Add
from bot.game.advice import Verdict
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.solver.interface import advise, find_par, solve
from tests.solver.match.support import clears, dealt, game_on
from tests.solver.support import AMPLE
from tests.support.games import after


@pytest.mark.parametrize(
    ("board", "adds", "verdict"),
    [("3791", 0, Verdict.CLEAR), ("5", 1, Verdict.ADD_FIRST), ("5", 0, Verdict.DEAD), ("84...", 1, Verdict.DEAD)],
)
def test_verdicts(board, adds, verdict):
    game = game_on(board, adds)
    solution = solve(game.setup, game.position, AMPLE)
    assert (solution.verdict, solution.optimal) == (verdict, False)
    assert (solution.line == ()) if verdict is Verdict.DEAD else clears(game, solution.line)


def test_without_time_the_verdict_is_unknown():
    solution = solve(dealt(1).setup, dealt(1).position, 0, best=True)
    assert (solution.verdict, solution.line, solution.optimal) == (Verdict.UNKNOWN, (), False)


def test_the_best_line_uses_real_row_numbers_and_reports_progress():
    game = game_on("123456789/37......./987654321/4", 4)
    game = after(game, "a2 b2; add")
    news = []
    solution = solve(game.setup, game.position, AMPLE, best=True, progress=news.append)
    assert solution.optimal
    assert clears(game, solution.line)
    assert news


@pytest.mark.parametrize("variant", ["match", "modern"])
def test_each_game_gets_its_own_solver_and_the_answers_cross_a_process(variant):
    game = Game.start(new_setup(variant, Level.PRO, seed=1, digits=bytes([1, 2, 7]), adds=0))
    answers = advise(game, AMPLE), find_par(game.setup, 1, AMPLE), solve(game.setup, game.position, AMPLE, best=True)
    advice, par, solution = pickle.loads(pickle.dumps(answers))
    for line in (advice.plan.line, par.line, solution.line):
        assert clears(game, line)
        assert (Add() in line) == (variant == "modern")
