"""The full-screen game, played by the bytes that a terminal sends."""

import os
import re
import select
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.data_structures import Size

from bot.game.registry import default_game, variant_name, variants_and_levels
from bot.terminal.controller import Controller
from bot.terminal.frame import frame
from bot.terminal.grid import NARROWEST, Span
from bot.terminal.saves import Saves
from bot.terminal.session import Session
from tests.support.games import histories
from tests.terminal.support import DOWN, END, ENTER, LEFT, RIGHT, TAB, UP
from translation import speaking


async def test_a_sheet_is_cleared_by_keys(playing):
    async with playing("3..7494") as terminal:
        await terminal.press(ENTER, "[(3)]")
        await terminal.press(RIGHT * 3 + ENTER, "Score 4")
        await terminal.press("z", "Undid 1 step")
        await terminal.press(LEFT * 3 + ENTER + TAB + ENTER, "No moves left")
        await terminal.press("a", "Adds 3")
        await terminal.press("h", "On track for a full clear")
        await terminal.press("g1 h1; f1 i1; e1 a2" + ENTER, "Stage 2")


async def test_a_game_and_its_undo_resume_after_quitting(playing):
    async with playing("3791") as terminal:
        await terminal.press("b1 a1" + ENTER, "Score 2")
    async with playing("55") as terminal:
        await terminal.press("", "Score 2")
        await terminal.press("z", "Score 0")


@pytest.mark.parametrize("slowly", [False, True])
async def test_a_cell_in_column_a_or_h_can_be_typed(playing, slowly):
    async with playing("3......72") as terminal:
        await terminal.press(*(("a", "Adds 3") if slowly else ("a1", "Move: a1")))
        assert "Adds 4" in await terminal.press("1" * slowly + " h1" + ENTER, "Score 8")
        await terminal.press("z", "Score 0")
        await terminal.press(*(("h", "Hint:") if slowly else ("h1", "Move: h1")))
        assert "Hint:" not in await terminal.press("1" * slowly + " a1" + ENTER, "Score 8")
        await terminal.press("add" + ENTER, "Adds 3")


@pytest.mark.parametrize("slowly", [False, True])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1a 2b", "A1 B2 · 3 + 7"),
        ("2B 1A", "3 + 7"),
        ("а1 в2", "A1 B2 · 3 + 7"),
        ("help", "Arrows move"),
        ("Help", "Arrows move"),
        ("hint", "Hint:"),
        ("add", "Adds 3"),
        ("undo", "Undid 1 step"),
        ("restart", "Go"),
        ("new", "Which game?"),
        ("tutorial", "Which tutorial?"),
        ("skip", "You are not in a tutorial"),
        ("what", "I can't read what"),
    ],
)
async def test_what_is_typed_is_what_is_done(playing, line, expected, slowly):
    async with playing("3.5528.../.7") as terminal:
        await terminal.press("c1 d1" + ENTER, "Score 2")
        if slowly:
            await terminal.type_slowly(line)
        else:
            terminal.keyboard.send_text(line)
        typed = await terminal.press("", f"Move: {line}")
        assert "Adds 4" in typed and "Hint:" not in typed
        assert "Move:" not in await terminal.press(ENTER, expected)


@pytest.mark.parametrize("move", ["d1 e1", "1d 1e"])
async def test_a_hot_key_stands_when_a_move_follows_it(playing, move):
    async with playing("12437") as terminal:
        await terminal.press("a", "Adds 3")
        assert "Adds 3" in await terminal.press(move + ENTER, "Score 2")


async def test_a_hint_stays_visible_while_its_move_is_typed(playing):
    async with playing("....37") as terminal:
        assert "[*3*] *7*" in await terminal.press("h", "Hint: E1 F1")
        assert "Hint: E1 F1" in await terminal.press("e1 f", "Move: e1 f")


async def test_the_offer_to_get_back_on_track_has_a_key(playing):
    async with playing("1189955", adds=0) as terminal:
        await terminal.press("f1 g1; d1 e1; a1 b1" + ENTER, "Stuck")
        await terminal.press("h", "U Undo 1 step to get back on track")
        assert "Score 4" in await terminal.press("u", "Undid 1 step")


def test_starting_loads_no_database_or_server():
    code = "import sys, bot.cli.play, bot.terminal.screen; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "bot.app.present.game" in loaded and not {"sqlalchemy", "aiohttp", "discord", "PIL"} & set(loaded)


async def test_a_tutorial_is_skipped_and_left_by_typing(playing):
    async with playing("3791", welcome=True) as terminal:
        await terminal.press("skip", "Move: skip")
        await terminal.press(ENTER, "Step 2 of")
        assert "Step 2 of" in await terminal.press("leave", "Move: leave")
        await terminal.press(ENTER, "Stage 1")


async def test_a_won_game_offers_no_move_and_refuses_a_hint(playing):
    async with playing("37", "modern") as terminal:
        won = await terminal.press("b1 a1" + ENTER, "You win")
        assert "N New" in won and "A Add" not in won
        await terminal.press("h", "That game is over")


async def test_the_mouse_picks_cells_and_presses_commands(playing):
    async with playing("9468") as terminal:
        await terminal.click("4    6", "Picked B1")
        await terminal.click("6   ", "Score 2")
        await terminal.click("R Restart", "Go")
        assert "Score 2" in await terminal.click("No", "Score")
        await terminal.press("ry", "Score 0")


async def test_two_ends_that_fit_two_moves_ask_which(playing):
    async with playing("4......../24......9") as terminal:
        await terminal.press(ENTER + DOWN + RIGHT + ENTER, "Which one?")
        await terminal.press(DOWN + ENTER, "4 + 2 + 4 · +")


@pytest.mark.parametrize(("language", "word"), [("fr", "annuler"), ("es", "añadir"), ("de", "nachlegen")])
async def test_a_languages_own_word_takes_back_the_hot_key_that_it_starts_with(playing, language, word):
    with speaking(language):
        async with playing("3791") as terminal:
            await terminal.press(word, f" {word}")
            assert terminal.session.game.turn == 0


async def test_a_long_board_scrolls_and_follows_a_resize(playing):
    async with playing("1234" * 90, "classic") as terminal:
        shown = await terminal.press("", "↓")
        assert " 40 " not in shown and re.search(r"↓ \d+ rows", shown)
        assert "↓" not in await terminal.press(END, " 40 [")
        terminal.size = Size(rows=9, columns=NARROWEST)
        await terminal.press("\x1b[<64;2;2M", " 39 [")  # the wheel


async def test_the_grid_stays_still_as_the_header_changes(playing):
    async with playing("3791", "classic", "advanced") as terminal:
        letters = next(line for line in terminal.lines if "A    B" in line)
        before = terminal.lines.index(letters)
        await terminal.press("b1 a1" + ENTER, "move 1")
        assert terminal.lines.index(letters) == before


async def test_a_losing_add_asks_first(playing):
    async with playing("12" * 751, "classic") as terminal:
        await terminal.press("a", "Y Yes")
        await terminal.press(ENTER, "next Add would")
        await terminal.press("ay", "the game is lost")
        await terminal.press(ENTER, "Which game?")


async def test_all_ten_variants_open_and_the_first_game_is_still_there(playing):
    async with playing("3791") as terminal:
        await terminal.press("b1 a1" + ENTER, "Score 2")
        for variant in variants_and_levels()[1:]:
            await terminal.press("n" + DOWN + ENTER, f"Doodle Digits · {variant_name(*variant)}")
        await terminal.press("n" + UP * 9 + ENTER, "Carry on")
        await terminal.press(ENTER, "Score 2")


async def test_the_tutorial_opens_on_the_first_run_resumes_and_then_stays_away(playing):
    async with playing("3791", welcome=True) as terminal:
        await terminal.press(RIGHT + ENTER + RIGHT + ENTER, "Right!")
    async with playing("3791", welcome=True) as terminal:
        for lesson in default_game().lessons[1:]:
            await terminal.press("", str(lesson.title))
            line = "; ".join(task.answer for task in lesson.tasks)
            await terminal.press(f"/{line}{ENTER}", "Press Enter")
            terminal.keyboard.send_text(ENTER)
        await terminal.press("", "Stage 1")
    async with playing("3791", welcome=True) as terminal:
        await terminal.press("", "Stage 1")


async def test_a_bonus_is_spent_by_keys(playing):
    async with playing("3791", "classic") as terminal:
        await terminal.press("x", "You have no bonus")
        await terminal.press("t" + ENTER + "sss", "Spend yours")
        await terminal.press("x" + ENTER + TAB + ENTER, "Right! Bonus")


@settings(max_examples=60)
@given(histories(15), st.integers(1, 90), st.integers(1, 30), st.sampled_from(["game", "menu", "help", "lesson"]))
def test_every_frame_fits_its_window_and_shows_the_cursor(tmp_path_factory, games, width, height, showing):
    session = Session(Saves(tmp_path_factory.mktemp("saves")), games[-1].setup, "match", games[-1])
    controller = Controller(session)
    if showing == "menu":
        controller.offer_games()
    elif showing == "help":
        controller.help_from = 999
    elif showing == "lesson":
        session.learn(session.game_type.key)
    lines = frame(controller, [Span("Q Quit")], width, height)
    assert len(lines) <= height and all(sum(len(span.text) for span in line) <= max(width, 4) for line in lines)
    if width >= NARROWEST and height >= 8 and showing != "help" and session.board.game.position.board.digits:
        assert any("cursor" in span.style for line in lines for span in line)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_at_a_real_terminal_no_color_leaves_the_marks_and_drops_the_colours(tmp_path, no_color):
    ours, theirs = pytest.importorskip("pty").openpty()
    environ = {"TERM": "xterm", "HOME": str(tmp_path), "NO_COLOR": no_color, "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "bot", "play", "--board", "3791"]
    process, drawn = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environ), b""
    try:
        for expected, key in ((b"Quit", b"\r"), (b"(3)", b"q"), (b"Saved.", b"")):
            while expected not in drawn:
                assert select.select([ours], [], [], 30)[0], drawn
                drawn += os.read(ours, 4096)
            os.write(ours, key)
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert bool(re.search(rb"\x1b\[[\d;]*\b[349]\d\b[\d;]*m", drawn)) != bool(no_color)


async def test_a_row_is_asked_for_though_r_is_a_hot_key(playing):
    async with playing("379155") as terminal:
        await terminal.press("c1 d1" + ENTER, "9 + 1")
        await terminal.press("row 1" + ENTER, "Row 1: A1 is 3, B1 is 7, E1 is 5")
        await terminal.press("look e1" + ENTER, "Left: B1 is 7")
