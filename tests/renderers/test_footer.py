from itertools import combinations

from hypothesis import given

from renderers.footer import draw_footer
from renderers.view import Caption
from tests.renderers.support import Recorder, words

WIDTH, HEIGHT = 848, 52


def written(caption, aside=""):
    """Returns each text that a footer writes, and its box."""
    canvas = Recorder(WIDTH, HEIGHT + 2)
    draw_footer(canvas, HEIGHT, caption, aside)
    return canvas.texts, canvas.boxes


def test_a_long_caption_takes_a_second_line_between_its_parts():
    parts = ("Подсказка: B12 C14", "1 + 2 + 3 + 4 = 10", "Не удалось выяснить, можно ли очистить лист")
    texts, (aside, lead, detail, note) = written(Caption(*parts), "страница 2 из 3")
    assert texts == ["страница 2 из 3", *parts]
    assert lead[2] < detail[0] and detail[3] <= note[1] and note[2] < aside[0]


def test_a_lone_sentence_is_broken_between_words():
    goal = "Streiche zwei gleiche Ziffern oder mehrere Ziffern in einer Linie, die zusammen genau 10 ergeben"
    texts, _boxes = written(Caption(note=goal))
    assert len(texts) == 2 and " ".join(texts) == goal


@given(words, words, words, words)
def test_nothing_in_a_footer_runs_into_its_neighbour_or_off_the_card(lead, detail, note, aside):
    _texts, boxes = written(Caption(lead, detail, note), aside)
    assert all(left >= 0 and right <= WIDTH and top >= 0 and bottom <= HEIGHT + 2 for left, top, right, bottom in boxes)
    for one, other in combinations(boxes, 2):
        shared_height = min(one[3], other[3]) - max(one[1], other[1])
        assert one[2] <= other[0] or other[2] <= one[0] or shared_height <= 2  # an accent may touch a descender
