from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.header import SHORT, TALL, draw_header
from renderers.view import Stat
from tests.renderers.support import Recorder, stats, words

BANDS = [(848, TALL), (1144, SHORT)]


@pytest.mark.parametrize(("width", "height"), BANDS)
def test_the_fullest_doodle_header_is_written_whole(width, height):
    canvas = Recorder(width, height + 2)
    full = (Stat("Score (lower wins)", "1248", True), Stat("Bonuses", "12"), Stat("Cells", "2888/3000"))
    draw_header(canvas, height, "Doodle Digits", "Random · Advanced · move 624", full)
    figures = [text for stat in full for text in (stat.label, stat.value)]
    assert canvas.texts == ["Doodle Digits", "Random · Advanced · move 624", *figures]


@given(st.sampled_from(BANDS), words, words, stats, st.sampled_from([None, (2, 4)]))
def test_nothing_in_a_header_overlaps_or_leaves_it(band, title, subtitle, stats, adds):
    width, height = band
    canvas = Recorder(width, height + 2)
    draw_header(canvas, height, title, subtitle, stats, adds)
    for left, top, right, bottom in canvas.boxes:
        assert 2 <= left < right <= width - 2
        assert 2 <= top < bottom <= height
    for one, other in combinations(canvas.boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
