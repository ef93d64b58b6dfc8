"""Results above a board or in its place, and a tap pad's picture."""

from dataclasses import replace

import pytest

from renderers.image import board_png
from renderers.layout import layout_for
from renderers.view import Banner, Theme, Window
from tests.renderers.support import board, changed_box, opened, repeated

CLEARED = Banner("Stage 1 cleared!", "no adds · 14 moves", "Best possible!")


def test_a_clear_leaves_the_next_sheet_under_it_as_it_would_be_drawn():
    plain, headed = (opened(board_png(board("3791/55", banner=banner))) for banner in (None, CLEARED))
    band = headed.height - plain.height
    assert band > 0 and changed_box(headed.crop((0, band, *headed.size)), plain) is None


@pytest.mark.parametrize("theme", Theme)
def test_each_count_of_stars_and_the_trophy_look_different(theme):
    banners = [*(CLEARED._replace(stars=count) for count in range(4)), CLEARED._replace(stars=3, is_best=True)]
    assert len({board_png(replace(board("1", theme=theme), rows=(), banner=banner)) for banner in banners}) == 5


def test_the_digits_of_an_ended_game_do_not_look_live():
    ended = Banner("Game over", "Score 2", celebrates=False)
    cleared, over = (opened(board_png(board("3791/55", banner=banner))) for banner in (CLEARED, ended))
    grid = (0, over.height - 200, *over.size)
    assert changed_box(cleared.crop(grid), over.crop(grid))


@pytest.mark.parametrize("theme", Theme)
def test_only_the_digits_without_a_key_are_shaded(theme):
    view = board("3791/55", theme=theme)
    keyed = replace(view, window=Window(1, 2, first_key=(1, 0), last_key=(2, 0)))
    left, top, right, bottom = changed_box(opened(board_png(view)), opened(board_png(keyed)))
    [panel] = layout_for([view]).panels(2)
    assert panel.x(0.5) <= left < right <= panel.x(1.5) and panel.y(0.5) <= top < bottom <= panel.y(1.5)


def test_a_pad_that_covers_many_rows_keeps_one_panel_of_large_digits():
    view = repeated("....1....", 24, window=Window(1, 40, first_key=(1, 4), last_key=(24, 4)))
    assert opened(board_png(view)).width == opened(board_png(board("1"))).width
