from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderers.results import stats_png, table_png
from renderers.results.parts import legible_name
from renderers.tables import Column, Day, DayResult, Stars, StatsView, TableRow, TableView
from renderers.themes import THEMES
from renderers.view import Theme
from tests.renderers.support import (
    changed_box,
    colours_in,
    count_of,
    opened,
    stats,
    table_views,
    themes,
    words,
)

DARK = THEMES[Theme.DARK]


def table(*ranks, you=None, name="Ada", cell="14"):
    rows = tuple(TableRow(rank, name, "ada", (cell,), you=index == you) for index, rank in enumerate(ranks))
    return TableView("Daily #42", columns=(Column("Moves", numeric=True),), rows=rows)


def assert_margins_are_clear(png, theme):
    picture = opened(png)
    for left in (2, picture.width - 12):
        assert colours_in(picture, (left, 96, left + 10, picture.height - 2)) == {THEMES[theme].card}


@pytest.mark.parametrize("name", ["山田太郎", "محمد", "Sam 🎉", "Z̷̢̛a̶͝l̸g̵o̴", "a\u202eb", "a\nb", "\0", "", " ", "\u3164"])
def test_a_name_that_the_font_cannot_draw_falls_back(name):
    assert legible_name(name, "sam_1") == "sam_1"
    assert legible_name(name, name) == "Player"


@pytest.mark.parametrize(
    ("name", "drawn"), [("Nguyễn", "Nguyễn"), ("Zoe\u0308", "Zoë"), ("𝓐𝓭𝓪", "Ada"), ("**@everyone**", "**@everyone**")]
)
def test_other_names_are_drawn_as_text(name, drawn):
    assert legible_name(name, "username") == drawn


def test_every_card_draws_the_fallback():
    def cards(name):
        return table_png(table(1, name=name)), stats_png(StatsView(name, "ada"))

    assert cards("山田") == cards("ada")
    assert all(one != other for one, other in zip(cards("Bea"), cards("ada"), strict=True))


def test_a_long_name_stops_short_of_the_next_column():
    short, long = (opened(table_png(table(4, name=name))) for name in ("W", "W" * 80))
    figure = changed_box(short, opened(table_png(table(4, name="W", cell=""))))
    assert 600 < changed_box(short, long)[2] < figure[0] - 16


def test_the_columns_close_up_before_a_long_name_is_cut():
    columns = tuple(Column(heading) for heading in ("Итог", "Доборы", "Ходы", "Счёт", "Время"))

    def drawn(name):
        row = TableRow(1, name, cells=(Stars(3, is_best=True), "0", "2", "164", "0:00"), you=True)
        return table_png(TableView("", columns=columns, rows=(row,)))

    assert drawn("Александра Ёжикова") != drawn("Александра Ёжиково")


def test_the_top_three_have_medals_and_the_asker_is_outlined():
    picture = opened(table_png(table(1, 2, 3, 4, you=3)))
    assert [picture.getpixel((41, 168 + 54 * place)) for place in range(4)] == [*DARK.medals, DARK.move_fill]
    assert picture.getpixel((400, 144 + 54 * 3)) == DARK.move


@pytest.mark.parametrize(
    ("ranks", "apart"),
    [((1, 2, 3), False), ((1, 2, 20), True), ((1, 1, 3), False), ((1, 2, 2), False), ((1, 1, 4), True)],
)
def test_dots_set_the_asker_apart_only_when_rows_are_missing(ranks, apart):
    picture = opened(table_png(table(*ranks, you=2)))
    assert (DARK.dot in colours_in(picture, (40, 247, 72, 262))) == apart


def test_a_row_can_be_set_apart_whatever_its_rank():
    view = table(1, 1)
    assert replace(view, rows=(view.rows[0], replace(view.rows[1], apart=True))).follows_gap(1)
    assert not view.follows_gap(1)


def test_each_star_and_the_cup_are_drawn():
    cells = Stars(0), Stars(1), Stars(2), Stars(3), Stars(3, is_best=True)
    gold = [count_of(DARK.hint_tile, opened(table_png(table(4, cell=cell)))) for cell in cells]
    assert all(more > fewer + 100 for fewer, more in pairwise(gold))


@pytest.mark.parametrize(("draw", "view"), [(table_png, table()), (stats_png, StatsView("Ada"))])
def test_an_empty_card_says_why(draw, view):
    left, _, right, _ = changed_box(opened(draw(view)), opened(draw(replace(view, empty=""))))
    assert right - left > 150


def chart(*days):
    return opened(stats_png(StatsView("Ada", days=days)))


def test_bars_are_as_tall_as_their_number_and_the_best_crosses_them():
    picture = chart(
        Day("1", DayResult.CLEARED, 40), Day("2", DayResult.CLEARED, 20), Day("3", DayResult.CLEARED, 40, 20)
    )

    def levels(x, colour):
        return [y for y in range(150, 362) if picture.getpixel((x, y)) == colour]

    tall, short = levels(312, DARK.picked_tile), levels(424, DARK.picked_tile)
    assert len(tall) == 2 * len(short) == 160
    assert short[0] in levels(536, DARK.hint)


def test_only_a_clear_has_a_bar():
    def bar(result):
        return [chart(Day("1", result, 20)).getpixel((x, 300)) for x in (407, 424)]

    assert bar(DayResult.CLEARED) == [DARK.move, DARK.picked_tile]
    assert bar(DayResult.NOT_CLEARED) == bar(DayResult.MISSED) == [DARK.card, DARK.card]


def test_the_chart_shows_the_last_fourteen_days():
    days = [Day(str(day), DayResult.CLEARED, day) for day in range(1, 21)]
    assert chart(*days) == chart(*days[6:]) != chart(*days[7:])


def test_stars_shrink_to_fit_a_crowded_table():
    row = TableRow(1800, "Ada", cells=(*["0" * 11] * 3, Stars(3, is_best=True)))
    view = TableView("Daily #42", columns=(Column(""),) * 4, rows=(row,))
    assert_margins_are_clear(table_png(view), view.theme)


@settings(max_examples=40)
@given(table_views())
def test_any_table_is_drawn_within_its_margins(view):
    assert_margins_are_clear(table_png(view), view.theme)


stars = st.builds(Stars, st.integers(0, 3), st.booleans())
days = st.builds(Day, words, st.sampled_from(DayResult), st.integers(0, 5000), st.none() | st.integers(0, 60), stars)


@settings(max_examples=25)
@given(st.builds(StatsView, words, words, words, stats, st.lists(days, max_size=16).map(tuple), words, words, themes))
def test_any_record_is_drawn_within_its_margins(view):
    assert_margins_are_clear(stats_png(view), view.theme)
