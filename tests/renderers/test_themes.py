import pytest
from PIL import Image

from renderers.palette import palette_of, ramp
from renderers.themes import THEMES
from renderers.view import Theme

# WCAG 2: level AAA for the high-contrast theme and AA for the others, and 3 to 1 for shapes.
LEAST_FOR_TEXT = {Theme.DARK: 4.5, Theme.LIGHT: 4.5, Theme.CONTRAST: 7}
LEAST_FOR_SHAPES = 3


def luminance(colour):
    linear = [c / 255 / 12.92 if c / 255 <= 0.04045 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", Theme)
def test_text_stands_out_from_its_ground(theme):
    c = THEMES[theme]
    pairs = [
        *(
            (mark, ground)
            for mark in (c.text, c.label, c.dot, c.move, c.hint, c.warning)
            for ground in (c.card, c.well)
        ),
        *((mark, c.move_fill) for mark in (c.text, c.label, c.move)),
        *((c.ink, medal) for medal in c.medals),
    ]
    assert [pair for pair in pairs if contrast(*pair) < LEAST_FOR_TEXT[theme]] == []


@pytest.mark.parametrize("theme", Theme)
def test_digits_stand_out_most(theme):
    c = THEMES[theme]
    assert min(contrast(c.ink, tile) for tile in (c.tile, c.middle_tile, c.fresh_tile)) >= 12.8
    assert min(contrast(c.ink, tile) for tile in (c.hint_tile, c.picked_tile)) >= 8


@pytest.mark.parametrize("theme", Theme)
def test_a_tile_stands_out_from_the_card(theme):
    c = THEMES[theme]
    assert contrast(c.shadow if c.outlined else c.middle_tile, c.card) >= LEAST_FOR_SHAPES


@pytest.mark.parametrize("theme", Theme)
def test_the_palette_keeps_every_named_colour_exact(theme):
    colours = THEMES[theme]
    palette = palette_of(colours)
    assert len(palette.entries) < 255  # replays use the last index for "unchanged"
    for front, back in colours.pairs():
        shades = ramp(colours, front, back)
        assert (palette.entries[shades[0]], palette.entries[shades[255]]) == (back, front)
        for colour in (front, back):
            assert palette.entries[palette.indexes_of(Image.new("RGB", (1, 1), colour)).getpixel((0, 0))] == colour
