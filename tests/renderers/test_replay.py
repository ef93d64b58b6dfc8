import io

import pytest
from PIL import Image, ImageSequence

from renderers.image import board_png, draw_board
from renderers.layout import layout_for
from renderers.replay import replay_gif
from renderers.view import Route, Theme
from tests.renderers.support import board, mark, opened, repeated


def pixels(picture):
    return picture.size, picture.tobytes()


def decoded(gif):
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    return [(pixels(frame.convert("RGB")), frame.info["duration"]) for frame in frames]


@pytest.mark.parametrize("theme", Theme)
def test_frames_are_the_pictures_of_the_boards(theme):
    views = [board("3755", theme=theme), board("..55", theme=theme, last_move=mark(Route.LINE, (1, 0, 3), (1, 1, 7)))]
    assert [picture for picture, _ in decoded(replay_gif(views))] == [pixels(opened(board_png(view))) for view in views]


@pytest.mark.parametrize("longest", [6, 12, 33])
def test_the_canvas_stays_the_same_while_the_board_grows_and_shrinks(longest):
    views = [repeated("12.456789", rows) for rows in (3, longest, longest - 1, 1, 0)]
    pictures = [picture for picture, _ in decoded(replay_gif(views))]
    assert {size for size, _ in pictures} == {opened(board_png(views[1])).size}
    assert pictures == [pixels(opened(draw_board(view, layout_for(views)).png())) for view in views]


def test_it_loops_and_holds_the_last_frame():
    gif = replay_gif([board("37"), board("37"), board("")])
    assert [duration for _, duration in decoded(gif)] == [900, 900, 3600]
    assert Image.open(io.BytesIO(gif)).info["loop"] == 0


def test_an_unchanged_frame_costs_almost_nothing():
    view = repeated("123456789", 33)
    assert len(replay_gif([view] * 11)) - len(replay_gif([view])) < 400


def test_a_replay_without_frames_is_refused():
    with pytest.raises(ValueError, match="at least one frame"):
        replay_gif([])
