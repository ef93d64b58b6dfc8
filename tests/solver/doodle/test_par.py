import pytest

from bot.game.actions import Add
from bot.game.rules import Level
from bot.solver.budget import Budget
from bot.solver.doodle.par import find_par
from tests.solver.doodle.support import dealt, winning_score
from tests.solver.support import AMPLE, ticks
from tests.support.games import game_on


@pytest.mark.parametrize("game", [dealt(0), dealt(3), dealt(3, Level.PRO, "random")])
def test_par_is_a_proved_line_that_clears_with_its_own_figures(game):
    par = find_par(game.setup, Budget(AMPLE))
    assert par.proved and par.score == winning_score(game, par.line)
    assert (par.adds, par.adds + par.moves) == (par.line.count(Add()), len(par.line))
    assert find_par(game.setup, Budget(AMPLE)) == par


def test_there_is_no_par_without_a_clear():
    assert find_par(game_on("12", "modern", "pro").setup, Budget(AMPLE)) is None
    assert find_par(dealt(1).setup, ticks(0)) is None
