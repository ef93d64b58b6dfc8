import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.actions import Add, Cell, Match, Undo
from bot.game.errors import Unreadable
from bot.game.notation import is_shaped_like_a_move, parse_line, read_play
from bot.game.turns import TwoReadings, take_turn
from bot.game.unreadable import Flaw
from tests.support.games import game_on


def read(text):
    return "; ".join(map(str, parse_line(text)))


@pytest.mark.parametrize(
    "text",
    [
        *("b3 c4", "B3 C4.", "b3c4", "b3-c4", "b3–c4", "b3 — c4", "b3−c4", "b3,c4", "b3, c4", "b3+c4", "b3 + c4"),
        *("b3/c4", "b3 to c4", "b 3 c 4", "3b 4c", "3b4c", "b3 4c", "`b3 c4`", "`b3` `c4`", "```\nb3 c4\n```"),
        *('"b3 c4"', "“b3 c4”", "'b3 c4'", "„b3 c4“", "«b3 c4»", "b3\u00a0c4", "ｂ３　ｃ４", "ｂ３，ｃ４。", "в3 с4"),
        *("В3 С4", " b3\tc4 ", "b3 c4;", "b3 c4!", "\ufeffb3 \u200bc4", "b3 c4\r\n", '"b3 c4."', "b03 c4"),
    ],
)
def test_every_spelling_of_a_move(text):
    assert read(text) == "b3 c4"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("а1 е2 н3 і4", "a1 e2 h3 i4"),
        ("l1 ı2 İ3 I4", "i1 i2 i3 i4"),
        ("a1 b1, c2 c3, add", "a1 b1; c2 c3; add"),
        ("a1 b1\nc2 c3;undo", "a1 b1; c2 c3; undo"),
        ("a1, b1, c1", "a1 b1 c1"),
        ("a1,b1; c1,d1", "a1 b1; c1 d1"),
        ("a1 b1, +, hint", "a1 b1; add; hint"),
        ("+", "add"),
        ("Add.", "add"),
        ("UNDO 5", "undo 5"),
        ("bonus a1 b1", "bonus a1 b1"),
        ("bonus a1, b1", "bonus a1 b1"),
        ("board", "board"),
        ("a334 b1200", "a334 b1200"),
    ],
)
def test_words_and_batches(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no move in that"),
        ("b3", "two cells"),
        ("bonus", "two cells"),
        ("b3 j4", "no column J"),
        ("a1 b1 please", "can't read `please`"),
        ("address", "can't read `address`"),
        ("undo 0", "1 step or more"),
        ("a1 b1;" * 400, "the most at once is 2000"),
    ],
)
def test_unreadable_text_is_explained(text, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_line(text)


cells = st.builds(Cell, st.integers(1, 99_999), st.integers(0, 8))
plays = st.builds(Match, st.lists(cells, min_size=2, max_size=10).map(tuple), st.booleans()) | st.just(Add())


@given(st.lists(plays | st.builds(Undo, st.integers(1, 999)), min_size=1, max_size=10), st.sampled_from(";\n,"))
def test_actions_read_back_from_their_text(actions, separator):
    assert parse_line(separator.join(map(str, actions))) == actions


@given(plays)
def test_a_stored_play_reads_back(play):
    assert read_play(str(play)) == play


fragments = st.sampled_from(
    ["a1", "b1", "c1", "i", "2", " ", ",", ";", "+", "-", "to", "add", "undo", "bonus", "`", "\n"]
)


@settings(max_examples=1000)
@given(st.lists(fragments | st.text(max_size=2), max_size=12).map("".join), st.sampled_from(["match", "classic"]))
def test_any_text_is_played_or_refused(text, variant):
    try:
        actions = parse_line(text)
    except Unreadable as refusal:
        assert str(refusal).isprintable() and str(refusal).count("`") % 2 == 0
    else:
        turn = take_turn(game_on("379155123/4", variant), actions)
        assert turn.game.turn == len(turn.applied)


STYLES = ["||{}||", "**{}**", "*{}*", "_{}_", "__{}__", "~~{}~~", "`{}`", "``{}``"]
LINE_MARKS = ["> ", ">>> ", "# ", "## ", "### ", "-# ", "- ", "* ", "  - ", "1. ", "12. "]


@pytest.mark.parametrize(
    "markup",
    [*STYLES, *(f"{mark}{{}}" for mark in LINE_MARKS), "***{}***", "```{}```", "```text\n{}\n```", "```c++\r\n{}```"],
)
@pytest.mark.parametrize("line", ["b3 c4", "add", "undo 2", "a1 b1; hint"])
def test_a_line_in_chat_markup_is_read(markup, line):
    assert read(markup.format(line)) == line


@given(st.lists(st.sampled_from(LINE_MARKS), max_size=2), st.lists(st.sampled_from(STYLES), unique=True, max_size=2))
def test_markup_can_be_nested(marks, styles):
    text = "b3 c4"
    for style in styles:
        text = style.format(text)
    assert read("".join(marks) + text) == "b3 c4"


@pytest.mark.parametrize(
    "text", ["||a1|| ||b1||; **add**", "- a1 b1\n- add", "1. a1 b1\n2. add", "||a1 b1\nadd||", "```a1b1\nadd```"]
)
def test_markup_may_cover_part_of_a_line_or_several_lines(text):
    assert read(text) == "a1 b1; add"


def test_a_word_of_play_is_not_taken_for_a_code_blocks_language():
    assert read("```add\na1 b1```") == "add; a1 b1"


@pytest.mark.parametrize(
    "text",
    ["*add", "hint*", "#add", "-add", ">undo", "a1_b1", "a1 | b1", "||a1 b1 is good||", "> a1 b1\nwhy?", "***", "- "],
)
def test_ordinary_chat_is_no_move(text):
    with pytest.raises(Unreadable):
        parse_line(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", Flaw.EMPTY),
        ("b3", Flaw.TOO_FEW_CELLS),
        ("b3 j4", Flaw.NO_SUCH_COLUMN),
        ("hello", Flaw.STRAY_TEXT),
        ("undo 0", Flaw.NO_STEPS),
        ("+" * 2001, Flaw.TOO_LONG),
        ("a\0001\0", Flaw.WRONG_ENCODING),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_refusal_carries_its_cause(text, cause):
    with pytest.raises(Unreadable) as refused:
        parse_line(text)
    assert refused.value.cause is cause


@pytest.mark.parametrize(
    "text",
    [
        *(
            "ф1 и1",
            "Ф1 И1",
            "1ф 1и",
            "ф1и1",
            "Α1 Β1",
            "α1 β1",
            "ש1 נ1",
            "ش1 لا1",
            "ش١، لا١",
            "ㅁ1 ㅠ1",
            "a١ b١",
            "a۱ b१",
        ),
        *("a1 and b1", "a1 und b1", "a1 y b1", "a1 et b1", "a1 e b1", "a1 и b1", "ф1 и и1", "1a e 1b", "a1 & b1"),
    ],
)
def test_a_move_on_any_keyboard_and_in_any_language(text):
    assert read(text) == "a1 b1" and parse_line(text)[0].by_keys is None


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("ф1 и1ж с2 в2ж фвв", "a1 b1; c2 d2; add"),
        ("гтвщ 2", "undo 2"),
        ("ψ1 δ1 φ1 γ1", "c1 d1 f1 g1"),
        ("a1 e 2", "a1 e2"),
        ("a1 and b1, and add", "a1 b1; add"),
        ("в1 c1", "b1 c1"),
    ],
)
def test_a_whole_line_is_read_on_one_keyboard(text, meant):
    assert read(text) == meant and not any(getattr(action, "by_keys", None) for action in parse_line(text))


@pytest.mark.parametrize("text", ["в 5 и 6", "привет", "a1 and", "hint and undo", "καλημέρα", "שלום", "1 и 2"])
def test_chat_in_other_scripts_is_no_move(text):
    with pytest.raises(Unreadable):
        parse_line(text)
    assert not is_shaped_like_a_move(text)


@pytest.mark.parametrize(
    ("board", "line", "played"),
    [
        ("1237", "с1 в1", ["c1 d1"]),
        ("1372", "с1 в1", ["c1 b1"]),
        ("123756123/1281", "с1 в1; с2 в2", ["c1 d1"]),  # the second is legal only by its look
    ],
)
def test_the_board_settles_which_reading_was_meant(board, line, played):
    turn = take_turn(game_on(board), parse_line(line))
    assert [set(action.cells) for action in turn.applied] == [set(read_play(each).cells) for each in played]


@pytest.mark.parametrize("confirmed", [False, True])
def test_two_legal_readings_are_never_guessed(confirmed):
    turn = take_turn(game_on("17371"), parse_line("с1 в1"), confirmed=confirmed)
    assert not turn.applied and isinstance(turn.refusal, TwoReadings)
    assert list(map(str, turn.refusal.readings)) == ["c1 b1", "c1 d1"]


@given(st.lists(st.from_regex(r"[a-lA-L][0-9]{1,6}", fullmatch=True), min_size=1, max_size=5).map(" ".join))
def test_a_plain_line_reads_as_it_does_when_it_has_to_be_cleaned(text):
    def outcome(line):
        try:
            return parse_line(line)
        except Unreadable as refusal:
            return refusal.cause

    assert outcome(text) == outcome(f"`{text}`")
