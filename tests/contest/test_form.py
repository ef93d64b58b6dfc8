import pytest

from bot.contest.form import form_figure, form_of


@pytest.mark.parametrize(("above_best", "figure"), [(0, 0), (4, 4), (-1, 0), (99, 30), (None, 30)])
def test_a_dailys_figure(above_best, figure):
    assert form_figure(above_best) == figure


@pytest.mark.parametrize(("latest_first", "form"), [([1, 2], None), ([9, 1, 2], 1.5), ([4] * 10 + [0], 4)])
def test_form(latest_first, form):
    assert form_of(latest_first) == form
