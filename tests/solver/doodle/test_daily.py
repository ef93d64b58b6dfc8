import random

from bot.game.history import Game
from bot.solver.doodle.daily import find_daily_field
from tests.solver.doodle.support import winning_score
from tests.solver.support import AMPLE
from tests.support.games import plays_out


def test_plain_play_usually_clears_an_early_week_field():
    setup, par = find_daily_field(3, 2, AMPLE)
    chance = random.Random(5)
    assert sum(plays_out(setup, chance) for _ in range(30)) > 15
    assert winning_score(Game.start(setup), par.line) == par.score


def test_a_field_is_dealt_however_little_time_there_is():
    setup, par = find_daily_field(1, 0, 0.2)
    assert winning_score(Game.start(setup), par.line) == par.score
