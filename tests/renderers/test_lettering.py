import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.lettering import Face, drawable, fit, shorten, width
from tests.renderers.support import words

FACE = Face(28)


@pytest.mark.parametrize(
    ("text", "kept"),
    [("Zoe\u0308 · 5–3…", "Zoë · 5–3…"), ("The 🎉 Den", "The Den"), ("a\nb\u202ec\0", "a bc"), ("\ud800x", "x")],
)
def test_what_the_font_lacks_is_left_out(text, kept):
    assert drawable(text) == kept


def test_text_shrinks_before_it_is_cut():
    room = width("Wolfgang", FACE)
    assert fit("Wolfgang", FACE, room) == ("Wolfgang", FACE)
    assert fit("Wolfgang", FACE, room - 1) == ("Wolfgang", Face(26))
    text, face = fit("Wolfgang Amadeus", FACE, room)
    assert text.startswith("Wolfgang")
    assert text.endswith("…")
    assert face == Face(22)


@given(words, st.integers(0, 600))
def test_shortened_text_fits(text, room):
    assert width(shorten(text, FACE, room), FACE) <= room
