from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.canvas import Canvas
from renderers.header import SHORT, TALL, draw_header
from renderers.themes import THEMES
from renderers.view import Stat, Theme
from tests.renderers.support import stats, words

BANDS = [(848, TALL), (1144, SHORT)]


class Recorder(Canvas):
    def __init__(self, width):
        super().__init__(THEMES[Theme.DARK], width, TALL + 2)
        self.boxes, self.written = [], []

    def paste(self, sprite, x, y):
        left, top = x + sprite.left, y + sprite.top
        if sprite.indexes.width and sprite.indexes.height:
            self.boxes.append((left, top, left + sprite.indexes.width, top + sprite.indexes.height))

    def write(self, text, *where):
        self.written.append(text)
        super().write(text, *where)


@pytest.mark.parametrize(("width", "height"), BANDS)
def test_the_fullest_doodle_header_is_written_whole(width, height):
    canvas = Recorder(width)
    full = (Stat("Score (lower wins)", "1248", True), Stat("Bonuses", "12"), Stat("Cells", "2888/3000"))
    draw_header(canvas, height, "Doodle Digits", "Random · Advanced · move 624", full)
    assert canvas.written == ["Doodle Digits", "Random · Advanced · move 624", *(t for s in full for t in s[:2])]


@given(st.sampled_from(BANDS), words, words, stats, st.sampled_from([None, (2, 4)]))
def test_nothing_in_a_header_overlaps_or_leaves_it(band, title, subtitle, stats, adds):
    width, height = band
    canvas = Recorder(width)
    draw_header(canvas, height, title, subtitle, stats, adds)
    for left, top, right, bottom in canvas.boxes:
        assert 2 <= left < right <= width - 2
        assert 2 <= top < bottom <= height
    for one, other in combinations(canvas.boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
