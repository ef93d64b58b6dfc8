from dataclasses import replace

from hypothesis import given

from renderers.tables import Column, Day, DayResult, Stars, StatsView, TableRow, TableView
from renderers.text import alt_text, grid_text, spoken_text, stats_text, table_text
from renderers.view import Caption, Route, Spot, Stat
from tests.renderers.support import board, board_views, mark, repeated, table_views


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def test_the_text_style():
    assert grid_text(board("..9182736/45", [1, 3])) == "   a b c d e f g h i\n 1 · · 9 1 8 2 7 3 6\n 3 4 5"


def test_wide_row_numbers_stay_aligned():
    assert grid_text(board("12/.4", [99, 1000])) == "     a b c d e f g h i\n  99 1 2\n1000 · 4"


def test_spoken_text_names_live_cells_and_vanished_rows():
    assert spoken_text(board("..9.1/4/..", [2, 3, 7])).splitlines() == [
        "Row 1 gone. Row 2: C2 is 9, E2 is 1.",
        "Row 3: A3 is 4.",
        "Rows 4 to 6 gone. Row 7: all crossed out.",
    ]


def test_rows_on_an_earlier_page_are_not_called_gone():
    assert spoken_text(board("5", [14], page=2, pages=2)) == "Row 14: A14 is 5."


def test_a_cleared_board_says_so():
    assert spoken_text(board("")) == "The board is cleared."
    assert alt_text(board("")).endswith("\nThe board is cleared.")


def test_fourteen_full_rows_stay_short():
    ordinary = spoken_text(repeated("123456789", 14, first=10, page=2, pages=2))
    assert "I23 is 9" in ordinary
    assert len(ordinary) < 1500
    worst = spoken_text(board("/".join(["123456789"] * 14), range(90_000, 90_070, 5)))
    assert len(worst.splitlines()) == 14
    assert len(worst) < 1500


def test_alt_text_says_all_that_the_picture_does():
    view = board(
        "3.7",
        stats=(Stat("Crossed", "124", warning=True),),
        caption=Caption("A2 B2", "5 + 5 = 10", "Row 2 gone."),
        last_move=mark(Route.LINE, (2, 0, 5), (2, 1, 5)),
        hint=mark(Route.LINE, (1, 0, 3), (1, 2, 7)),
        picked=Spot(1, 0, 3),
        pages=2,
    )
    assert alt_text(view).splitlines() == [
        "Number Match. Solo game. Crossed 124 (warning). Adds left 3 of 4. Page 1 of 2.",
        "A2 B2. 5 + 5 = 10. Row 2 gone.",
        "Last move took 5 at A2, 5 at B2. Hint marks 3 at A1, 7 at C1. Picked 3 at A1.",
        "Row 1: A1 is 3, C1 is 7.",
    ]


def test_alt_text_counts_the_rows_that_it_cuts():
    lines = alt_text(repeated("123456789", 33)).splitlines()
    shown = sum(line.startswith("Row ") for line in lines)
    assert shown >= 14
    assert lines[-1] == f"Cut short: {33 - shown} more rows in the picture."


@given(board_views())
def test_alt_text_fits_and_has_every_row_or_says_not(view):
    text = alt_text(view)
    assert 0 < utf16_length(text) <= 1024
    assert "Cut short" in text or all(f"Row {row.number}: " in text for row in view.rows)


def test_a_table_as_text():
    view = TableView(
        "Daily #42",
        stats=(Stat("Played", "23"),),
        columns=(Column("Result"), Column("Moves")),
        rows=(
            TableRow(1, "山田\n\u202e太郎", "yamada", (Stars(3, is_best=True), "14")),
            TableRow(None, "\u200b", "sam", ("3 digits left", ""), you=True),
        ),
        footer_right="Best possible: 14",
    )
    assert table_text(view).splitlines() == [
        "Daily #42. Played 23.",
        "Best possible: 14.",
        "1. 山田 太郎: ⭐⭐⭐🏆, Moves 14",
        "sam (you): 3 digits left",
    ]
    assert table_text(replace(view, rows=())).endswith("\nNo results yet.")


@given(table_views())
def test_table_text_fits_and_keeps_the_asker(view):
    text = table_text(view)
    assert utf16_length(text) <= 1024
    assert ("(you)" in text) == any(row.you for row in view.rows)


def test_a_record_as_text():
    days = (Day("24", DayResult.MISSED), Day("25", DayResult.CLEARED, 16, 14, Stars(2)))
    view = StatsView("Ada", stats=(Stat("Games", "12"),), days=days, chart_title="Dailies")
    assert stats_text(view) == "Ada.\nGames 12.\nDailies.\n25: 16 ⭐⭐, best possible 14.\n24: missed."
    assert len(stats_text(replace(view, days=days * 100))) <= 1024
