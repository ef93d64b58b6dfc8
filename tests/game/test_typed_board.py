import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app.present.board_view import board_view
from bot.game.board import digits_to_text
from bot.game.errors import Unreadable
from bot.game.typed_board import parse_board
from bot.game.unreadable import Flaw
from renderers.text import grid_text
from tests.support.games import game_on


@pytest.mark.parametrize(
    "text",
    [
        "3..791827/45",
        "3..79182745",
        "3 · · 7 9 1 8 2 7\r\n4 5\r\n",
        "3,.,.,7,9,1,8,2,7,4,5",
        "3..791827, 45",
        "3..791827;45",
        ",A,B,C,D,E,F,G,H,I\n1,3,.,.,7,9,1,8,2,7\n2,4,5,,,,,,,",
        "3,.,.,7,9,1,8,2,7\r\n4,5,,,,,,,\r\n",
        "3;.;.;7;9;1;8;2;7\r\n4;5;;;;;;;\r\n",
        "   a b c d e f g h i\n 1 3!· · 7 9 1 8 2 7\n 3 4 5!",
        "`3..791827/45`",
        "||3..791827/45||",
        "```text\n3..791827\n45\n```",
        "3..791827\r45\r",
        "a b c d e f g h i 1 3 · · 7 9 1 8 2 7 3 4 5",
        "\ta\tb\tc\td\te\tf\tg\th\ti\n1\t3\t.\t.\t7\t9\t1\t8\t2\t7\n2\t4\t5",
        " 9 3 · · 7 9 1 8 2 7\n12 4 5",
        "3 . . 7 9 1 8 2 7 4 5",
        "3 · · 7 9 1 8 2 7 4 5",
        "３．．７９１８２７／４５",
        "\ufeff3..791827/45/",
        "```\n   a b c d e f g h i\n 1 3 · · 7 9 1 8 2 7\n 3 4 5\n```",
    ],
)
def test_a_typed_board_is_forgiving(text):
    assert digits_to_text(parse_board(text)) == "3..79182745"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("120", "Row 1 has `0`"),
        ("3,,7", "Row 1 has `,,`"),
        ("3, ,7", "Row 1 has `,,`"),
        ('"3","","7"', "Row 1 has `,,`"),
        ("1,2,3,4,5,6,7,8,9\n,7", "Row 2 has `,`"),
        ("1;2;3;4;5;6;7;8;9\n4;;5", "Row 2 has `,,`"),
        ("123/456", "Row 1 has 3 cells"),
        ("123456789/1234567891", "Row 2 has 10 cells"),
        ("...", "no digit to cross out"),
        ("3\ufffd7", "Save it as UTF-8"),
        ("3\0007\0", "Save it as UTF-8"),
        ("", "no digit to cross out"),
        ("1" * 3001, "a board holds 3000"),
    ],
)
def test_a_bad_board_is_explained(text, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_board(text)


@settings(max_examples=500)
@given(st.text("123456789. /,;\n·", max_size=40) | st.text(max_size=20))
def test_any_text_is_a_board_or_is_refused(text):
    try:
        digits = parse_board(text)
    except Unreadable as refusal:
        assert str(refusal).isprintable()
    else:
        assert any(digits) and max(digits) <= 9


@pytest.mark.parametrize(
    ("text", "advised"),
    [
        ("1 · · 9 1 8 2 7 3 6 2 4 5", "..9182736/45"),
        ("1 3 7 9 1 8 2 7 3 6 2 4 5", "379182736/45"),
        ("4 · · 9 1 8 2 7 3 6 7 4 5", "..9182736/45"),
        ("9 3 7 9 1 8 2 7 3 6 11 4 5", "379182736/45"),
        ("1 · · 9 1 8 2 7 3 6", "..9182736"),
    ],
)
def test_numbers_that_may_be_row_numbers_are_never_taken_for_cells(text, advised):
    with pytest.raises(Unreadable, match="row numbers") as refused:
        parse_board(text)
    assert refused.value.cause is Flaw.MAYBE_ROW_NUMBERS and f"`{advised}`" in str(refused.value)


@given(st.text("123456789", min_size=1, max_size=120), st.sampled_from([" ", "\n", "\r\n", "\r"]))
def test_the_text_style_reads_back_whatever_became_of_its_line_ends(cells, line_end):
    text = grid_text(board_view(game_on(cells))).replace("\n", line_end)
    assert digits_to_text(parse_board(text)) == cells
