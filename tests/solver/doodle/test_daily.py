from random import Random

import pytest

from bot.game.history import Game
from bot.game.rules import Status
from bot.solver.budget import Budget
from bot.solver.doodle import daily
from bot.solver.doodle.daily import SPARE_SEEDS, find_daily_field, par_if_suitable
from tests.solver.doodle.support import dealt, winning_score
from tests.solver.support import AMPLE, ticks
from tests.support.players import plain


@pytest.mark.parametrize("seed", SPARE_SEEDS)
def test_every_spare_field_is_suitable(seed):
    assert par_if_suitable(dealt(seed).setup).proved


def test_the_first_suitable_field_is_chosen(monkeypatch):
    series = [1, 2, 3, SPARE_SEEDS[1], SPARE_SEEDS[0]]
    monkeypatch.setattr(daily, "candidate_seed", lambda seed, number: series[number])
    setup, par = find_daily_field(0, Budget(AMPLE))
    assert setup == dealt(SPARE_SEEDS[1]).setup
    assert winning_score(Game.start(setup), par.line) == par.score


def test_with_no_time_plain_play_still_usually_clears_and_seldom_at_the_best_score():
    setup, par = find_daily_field(1, ticks(0))
    assert par_if_suitable(setup) == par
    assert winning_score(Game.start(setup), par.line) == par.score
    games = [plain(setup, Random(seed), 60) for seed in range(150)]
    scores = [game.position.score for game in games if game.status is Status.WON]
    assert len(scores) >= 150 / 2 and scores.count(par.score) < 150 / 4


def test_the_seed_fixes_a_spare_fields_digits():
    first, again, other = (find_daily_field(seed, ticks(0))[0].digits for seed in (1, 1, 2))
    assert first == again != other
    assert first not in [dealt(seed).setup.digits for seed in SPARE_SEEDS]
