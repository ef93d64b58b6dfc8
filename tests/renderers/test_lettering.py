import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.lettering import BOLD, REGULAR, Face, drawable, fit, letter, shorten, width
from renderers.results.parts import legible_name
from tests.renderers.support import words

FACE = Face(28)


@pytest.mark.parametrize(
    ("text", "kept"),
    [("Zoe\u0308 · 5–3…", "Zoë · 5–3…"), ("The 🎉 Den", "The Den"), ("a\nb\u202ec\0", "a bc"), ("\ud800x", "x")],
)
def test_what_the_font_lacks_is_left_out(text, kept):
    assert drawable(text) == kept


@pytest.mark.parametrize("name", ["Дмитрий Ёж", "Їжачок Ґ", "Қайрат", "Ἀλέξης Ωμέγα"])
def test_greek_and_cyrillic_names_appear_as_written(name):
    assert legible_name(name, "username") == name
    shapes = {letter(character, FACE).coverage.tobytes() for character in name}
    assert len(shapes) == len(set(name))


def test_the_fallback_font_has_weights():
    regular, bold = (sum(letter("Ж", Face(28, weight)).coverage.tobytes()) for weight in (REGULAR, BOLD))
    assert bold > 1.2 * regular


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
