from itertools import islice
from random import Random

import pytest

from bot.game.actions import Add
from bot.game.deal import deal
from bot.game.history import Game
from bot.game.registry import new_setup, rules_for
from bot.solver.budget import Budget
from bot.solver.match.daily import RUNG_ADDS, find_daily_sheet, rung_of
from bot.solver.match.par import find_par
from bot.solver.match.random_games import random_games
from bot.solver.match.sheet import MOST_DIGITS
from tests.solver.match.support import clears, dealt, game_on
from tests.solver.support import AMPLE, ticks


def test_par_takes_two_runs_rather_than_four_pairs():
    par = find_par(game_on("22334411", 4).setup, 1, Budget(AMPLE))
    assert (par.adds, par.moves, par.proved) == (0, 2, True)


def test_par_scores_its_line():
    par = find_par(game_on("37", 4).setup, 1, Budget(AMPLE))
    assert par.score == 162


def test_a_sheet_that_cannot_be_cleared_has_no_par():
    assert find_par(game_on("84...", 1).setup, 1, Budget(AMPLE)) is None


def test_a_sheet_too_large_to_search_has_a_best_known_par():
    game = game_on(deal(1, "large", MOST_DIGITS + 100), 4)
    par = find_par(game.setup, 1, ticks(20_000))
    assert clears(game, par.line)
    assert not par.proved


def test_a_later_stage_has_its_own_par():
    game = Game.start(new_setup("match", seed=3))
    par = find_par(game.setup, 2, ticks(8000))
    assert clears(game, par.line, start=rules_for(game.setup).sheet(2))
    assert (par.adds, par.moves) == (par.line.count(Add()), len(par.line) - par.adds)


def test_more_time_never_makes_par_worse_and_proves_it_in_the_end():
    quick, full = (find_par(dealt(0).setup, 1, budget) for budget in (ticks(300), Budget(AMPLE)))
    assert (quick.proved, full.proved) == (False, True)
    assert (full.adds, full.moves) <= (quick.adds, quick.moves)


@pytest.mark.parametrize(
    ("share", "rung"), [(1, 1), (0.56, 1), (0.5, 2), (0.3, 3), (0.1, 4), (0.03, 5), (0.01, 6), (0.004, 7), (0, 7)]
)
def test_the_ladder(share, rung):
    assert 1 + rung_of(share) == rung


@pytest.mark.parametrize("weekday", range(7))
def test_a_daily_sheet_sits_on_its_rung_with_a_proved_par(weekday):
    setup, par = find_daily_sheet(5, weekday, Budget(AMPLE))
    assert setup == new_setup("match", seed=setup.seed, one_sheet=True)
    games = islice(random_games(rules_for(setup).sheet().board, par.adds, Random(1)), 2000)
    assert (rung_of(sum(map(bool, games)) / 2000), par.adds, par.proved) == (weekday, RUNG_ADDS[weekday], True)
    assert clears(Game.start(setup), par.line)


@pytest.mark.parametrize("weekday", [0, 6])
def test_a_daily_sheet_is_clearable_even_without_time(weekday):
    setup, par = find_daily_sheet(5, weekday, ticks(0))
    assert clears(Game.start(setup), par.line)
    assert (par.adds, par.proved) == (RUNG_ADDS[weekday], False)


def test_the_seed_fixes_the_daily_sheet():
    first, again, other = (find_daily_sheet(seed, 3, ticks(50_000))[0] for seed in (1, 1, 2))
    assert first == again != other
