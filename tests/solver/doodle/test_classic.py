import pytest

from bot.game.rules import Level
from bot.solver.budget import Budget
from bot.solver.doodle.par import find_par
from bot.solver.interface import proved_par
from tests.solver.doodle.support import dealt, winning_score
from tests.solver.support import AMPLE
from tests.support.games import game_on


@pytest.mark.parametrize(("level", "score"), [(Level.PRO, 50), (Level.ADVANCED, 50), (Level.BEGINNER, 28)])
def test_classics_par_is_what_the_search_proves(level, score):
    game = dealt(1, level, "classic")
    par, searched = proved_par(game.setup), find_par(game.setup, Budget(AMPLE))
    assert par.score == score == winning_score(game, par.line)
    assert searched.proved and searched.score == score == winning_score(game, searched.line)


def test_it_follows_the_digits_and_their_adds_and_not_the_name():
    start = "123456789111213141516171819"
    assert proved_par(game_on(start, "modern", "pro").setup).score == 50
    for other in (game_on(start, "random", "pro"), game_on("1928", "classic", "pro"), game_on(start)):
        assert proved_par(other.setup) is None
