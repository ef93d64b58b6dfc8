from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat

from renderers import lettering, sprites
from renderers.canvas import Canvas
from renderers.image import board_png
from renderers.layout import layout_for
from renderers.themes import THEMES
from renderers.view import Caption, Route, Row, Spot, Stat, Theme, Tone
from tests.renderers.support import board, board_views, changed_box, colours_in, count_of, mark, opened, repeated

DARK = THEMES[Theme.DARK]
EMPTY = "........."


class Drawn:
    """A board's picture, addressed by place on the page and column."""

    def __init__(self, view):
        self.picture = opened(board_png(view))
        self.panels = layout_for([view]).panels(len(view.rows))

    def at(self, place, column, panel=0):
        return self.picture.getpixel((self.panels[panel].x(column), self.panels[panel].y(place)))

    def cell(self, place, column, panel=0):
        panel = self.panels[panel]
        left, top = panel.x(column - 0.5), panel.y(place - 0.5)
        return self.picture.crop((left, top, left + panel.scale.cell_width, top + panel.scale.cell_height))

    def gutter(self, place, panel=0):
        x, y = self.panels[panel].number_xs[0], self.panels[panel].y(place)
        return colours_in(self.picture, (x - 19, y - 1, x + 19, y + 1))


def silhouette(cell, colour):
    distance = ImageChops.difference(cell, Image.new("RGB", cell.size, colour)).convert("L")
    return distance.point(lambda far: 255 * (far < 50))


def read_digit(cell, ink):
    """The digit that the middle of a cell most resembles, by comparison with digits that Pillow draws itself."""
    across, down = cell.width // 2, cell.height // 2
    reach = min(20, down - 5)
    seen = silhouette(cell, ink).crop((across - 13, down - reach, across + 13, down + reach))
    seen = seen.crop(seen.getbbox()).resize((20, 30))
    font = ImageFont.truetype(lettering._MAIN_FONT, 60)
    font.set_variation_by_axes([600])

    def unlikeness(digit):
        model = Image.new("L", (80, 80))
        ImageDraw.Draw(model).text((10, 0), str(digit), 255, font)
        return ImageStat.Stat(ImageChops.difference(seen, model.crop(model.getbbox()).resize((20, 30)))).sum[0]

    return min(range(1, 10), key=unlikeness)


@pytest.mark.parametrize(
    ("rows", "size"),
    [(1, (848, 272)), (5, (848, 552)), (8, (848, 762)), (9, (848, 688)), (14, (848, 958)), (15, (1144, 440)),
     (33, (1144, 764))],
)  # fmt: skip
def test_the_number_of_rows_chooses_the_layout(rows, size):
    assert opened(board_png(repeated("123456789", rows))).size == size


def test_more_rows_than_a_page_holds_are_refused():
    with pytest.raises(ValueError, match="at most 33 rows, not 34"):
        board_png(repeated("1", 34))


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("rows", [2, 9, 16])
def test_each_digit_can_be_read_in_its_cell(theme, rows):
    drawn = Drawn(board("/".join(["111111111"] * (rows - 1) + ["472918365"]), theme=theme))
    read = [read_digit(drawn.cell(rows - 1, column, -1), THEMES[theme].ink) for column in range(9)]
    assert read == [4, 7, 2, 9, 1, 8, 3, 6, 5]


def test_live_crossed_and_missing_cells_differ():
    drawn = Drawn(board("1.34"))
    assert DARK.tile in colours_in(drawn.cell(0, 0))
    assert drawn.at(0, 1) == DARK.dot
    assert drawn.at(0, 1.2) == DARK.well
    assert drawn.at(0, 3.35) == DARK.middle_tile
    assert colours_in(drawn.cell(0, 4)) == {DARK.card}


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("rows", [2, 9, 16])
def test_every_state_of_a_tile_has_its_own_shape(theme, rows):
    view = repeated("55555", rows, theme=theme, hint=mark(Route.LINE, (1, 1, 5)), picked=Spot(1, 2, 5))
    drawn = Drawn(replace(view, rows=(Row(1, view.rows[0].digits, fresh_from=4), *view.rows[1:])))
    shapes = []
    for column in (0, 1, 2, 4):
        shape = silhouette(drawn.cell(0, column), THEMES[theme].ink)
        shape.paste(0, (shape.width // 2 - 13, 0, shape.width // 2 + 13, shape.height))  # the digit
        inset = drawn.panels[0].scale.gap // 2 + 3
        shapes.append(shape.crop((inset, inset, shape.width - inset, shape.height - inset)))
    for index, shape in enumerate(shapes):
        for other in shapes[:index]:
            assert ImageChops.difference(shape, other).histogram()[255] >= 15


def test_the_last_move_rings_the_digits_that_it_took():
    drawn = Drawn(repeated(EMPTY, 4, last_move=mark(Route.LINE, (1, 1, 3), (4, 4, 7))))
    assert [read_digit(drawn.cell(*cell), DARK.move) for cell in [(0, 1), (3, 4)]] == [3, 7]
    assert drawn.at(1, 2) == drawn.at(1.5, 2.5) == drawn.at(2, 3) == DARK.move
    assert drawn.at(1, 3) == DARK.dot


def test_a_move_looks_the_same_on_the_board_before_it_as_on_the_one_after():
    move = mark(Route.LINE, (1, 0, 3), (1, 1, 7))
    assert board_png(board("375", last_move=move)) == board_png(board("..5", last_move=move))


@pytest.mark.parametrize(
    ("route", "spots", "on", "off"),
    [
        (Route.LINE, [(1, 1), (1, 5)], [(0, 2), (0, 4)], [(0, 0), (0, 6)]),
        (Route.LINE, [(3, 2), (1, 2)], [(1, 2)], [(1, 1)]),
        (Route.LINE, [(1, 6), (3, 4)], [(1, 5)], [(1, 7)]),
        (Route.HEADS, [(1, 3), (2, 1), (2, 4)], [(0, 0), (0.5, -0.58), (1, 0), (1, 3)], [(0, 4), (1, 5)]),
        (Route.TAILS, [(1, 3), (2, 6)], [(0, 8), (0.5, 8.58), (1, 7)], [(0, 2), (1, 5)]),
        (Route.WRAP, [(2, 2), (1, 6)], [(0, 8), (1, 0)], [(0, 5), (1, 3), (0.5, 8.58)]),
        (Route.ENDS, [(1, 2), (3, 6)], [(0, 0), (2, 8)], [(0, 3), (2, 5), (1, 4)]),
    ],
)
@pytest.mark.parametrize(("field", "colour"), [("last_move", DARK.move), ("hint", DARK.hint)])
def test_a_route_runs_where_the_move_does(route, spots, on, off, field, colour):
    drawn = Drawn(repeated(EMPTY, 3, **{field: mark(route, *((*spot, 5) for spot in spots))}))
    assert [drawn.at(*point) for point in on] == [colour] * len(on)
    assert colour not in [drawn.at(*point) for point in off]


def test_a_route_passes_behind_digits_added_since():
    view = board("1......../..34567")
    marked = replace(view, last_move=mark(Route.TAILS, (1, 4, 5), (2, 1, 5)))
    assert Drawn(marked).cell(1, 4) == Drawn(view).cell(1, 4)


def test_dots_mark_vanished_rows():
    drawn = Drawn(board("1/2/3", [1, 2, 5]))
    assert drawn.gutter(0.5) == {DARK.card}
    assert DARK.dot in drawn.gutter(1.5)


@pytest.mark.parametrize(("gone", "place"), [(1, -0.5), (3, 0.5), (5, 1.5)])
def test_a_cell_in_a_vanished_row_is_a_bead_where_the_row_was(gone, place):
    drawn = Drawn(board("1.1/1.1", [2, 4], last_move=mark(Route.LINE, (gone, 1, 5), (2, 1, 5))))
    assert drawn.at(place, 1) == DARK.move_fill
    assert DARK.move in drawn.gutter(place)


def test_the_joining_row_is_in_both_panels_with_its_marks():
    view = repeated("1234.6789", 21, hint=mark(Route.LINE, (11, 0, 1), (11, 1, 2)))
    drawn = Drawn(view)
    assert [list(panel.places) for panel in drawn.panels] == [list(range(11)), list(range(10, 21))]
    assert all(drawn.cell(10, column, 0) == drawn.cell(10, column, 1) for column in range(9))
    assert DARK.hint_tile in colours_in(drawn.cell(10, 0, 1))
    assert drawn.picture.getpixel((drawn.panels[1].number_xs[0] - 17, drawn.panels[1].y(10))) == DARK.label


def test_a_route_crosses_from_one_panel_to_the_next():
    drawn = Drawn(repeated(EMPTY, 21, last_move=mark(Route.LINE, (9, 1, 5), (13, 5, 5))))
    assert [drawn.at(9, 2), drawn.at(10, 3), drawn.at(10, 3, 1), drawn.at(11, 4, 1)] == [DARK.move] * 4


@pytest.mark.parametrize(
    ("spots", "on"),
    [
        ([(8, 0), (12, 4)], [(0, 2), (1, 3)]),
        ([(11, 7), (16, 2)], [(2, 6), (3, 5)]),
        ([(2, 3), (30, 3)], [(0, 3), (3, 3)]),
    ],
)
def test_a_route_leaves_the_page_in_its_true_direction(spots, on):
    move = mark(Route.LINE, *((*spot, 5) for spot in spots))
    drawn = Drawn(repeated(EMPTY, 4, first=10, page=2, pages=3, last_move=move))
    assert [drawn.at(*point) for point in on] == [DARK.move] * len(on)


@pytest.mark.parametrize("route", Route)
def test_a_move_wholly_on_another_page_draws_nothing(route):
    view = repeated(EMPTY, 4, first=10, page=2, pages=3)
    for first in (2, 20):
        assert board_png(replace(view, hint=mark(route, (first, 1, 5), (first + 1, 2, 5)))) == board_png(view)


@pytest.mark.parametrize("rows", [4, 20])
def test_five_digit_row_numbers_clear_the_border_and_the_cells(rows):
    drawn = Drawn(repeated("1", rows, first=88_880))
    panel = drawn.panels[0]
    for left in (2, panel.left - 4):
        assert colours_in(drawn.picture, (left, panel.y(-0.5), left + 4, panel.y(3.5))) == {DARK.card}


@pytest.mark.parametrize("rows", [4, 20])
def test_the_caption_and_the_page_share_the_footer(rows):
    view = repeated("1", rows)
    plain, paged = opened(board_png(view)), opened(board_png(replace(view, page=2, pages=11)))
    page_box = changed_box(plain, paged)
    assert page_box[0] > plain.width * 0.7
    assert page_box[1] > plain.height - 58
    caption = Caption("Hint: A1 B1", "3 + 7 = 10", "long " * 80, Tone.HINT)
    both = opened(board_png(replace(view, page=2, pages=11, caption=caption)))
    assert DARK.hint in colours_in(both, (0, plain.height - 52, 200, plain.height))
    # The caption gives way: the page number stays in sight.
    other_page = opened(board_png(replace(view, page=3, pages=11, caption=caption)))
    assert changed_box(both, other_page)[2] > page_box[0]


def test_a_warning_has_a_sign_as_well_as_a_colour():
    def header(warning):
        return opened(board_png(board("1", stats=(Stat("", "124", warning),)))).crop((0, 0, 848, 96))

    calm = header(False)
    plain = opened(board_png(board("1", stats=()))).crop((0, 0, 848, 96))
    digits_ink = count_of(DARK.text, calm) - count_of(DARK.text, plain)
    assert count_of(DARK.warning, calm) == 0
    assert count_of(DARK.warning, header(True)) > digits_ink + 200


def test_each_add_left_is_a_filled_pip():
    filled = [count_of(DARK.text, opened(board_png(board("", adds=(left, 4))))) for left in range(5)]
    assert filled[1] - filled[0] > 200
    assert filled == [filled[0] + left * (filled[1] - filled[0]) for left in range(5)]


def test_a_cleared_board_is_a_card_with_a_medal():
    picture = opened(board_png(board("")))
    assert picture.size == (848, 482)
    assert count_of(DARK.hint_tile, picture, (350, 100, 500, 300)) > 10_000


@settings(max_examples=120)
@given(board_views())
@example(repeated("1", 9, hint=mark(Route.LINE, (1, 0, 1), (10, 1, 1))))
def test_any_view_is_drawn_inside_its_border(view):
    picture = opened(board_png(view))
    picture.paste(THEMES[view.theme].border, (2, 2, picture.width - 2, picture.height - 2))
    assert colours_in(picture) == {THEMES[view.theme].border}


def test_threads_draw_what_one_thread_does():
    views = [
        repeated("12.456789", 3 + n % 20, subtitle=f"move {n}", theme=list(Theme)[n % 3], picked=Spot(1, 0, 1))
        for n in range(48)
    ]
    alone = list(map(board_png, views))
    sprites._cache.clear()
    lettering._glyph.cache_clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(board_png, views)) == alone


def test_ever_changing_text_does_not_outgrow_the_cache():
    canvas = Canvas(DARK, 848, 52)
    for move in range(500):
        canvas.write(f"{move} " + "Wg" * 18, 0, 26, lettering.Face(24), DARK.text, DARK.card)
    held = sum(sprite.indexes.width * sprite.indexes.height for sprite in sprites._cache.values())
    assert sprites.CACHE_BYTES / 2 < held <= sprites.CACHE_BYTES
