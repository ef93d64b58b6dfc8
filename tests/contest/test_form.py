import pytest

from bot.contest.form import form_of, over_par
from bot.contest.results import Result
from bot.game.advice import Par

PAR = Par((), adds=1, moves=15, score=250, proved=True)
AT_PAR = Result(True, False, 1, 15, 250, 0, 1.0)


@pytest.mark.parametrize(
    ("differences", "over"),
    [
        ({}, 0),
        ({"moves": 19}, 4),
        ({"adds": 3, "moves": 13}, 4),
        ({"adds": 0, "moves": 17}, 2),
        ({"moves": 12}, 0),
        ({"moves": 99}, 30),
        ({"hinted": True}, 30),
        ({"cleared": False, "moves": 1}, 30),
    ],
)
def test_over_par(differences, over):
    assert over_par(AT_PAR._replace(**differences), PAR) == over


@pytest.mark.parametrize(("latest_first", "form"), [([1, 2], None), ([9, 1, 2], 1.5), ([4] * 10 + [0], 4)])
def test_form(latest_first, form):
    assert form_of(latest_first) == form
