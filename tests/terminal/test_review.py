"""Par, the review and Try from here, line by line and on the full screen."""

from dataclasses import replace

import pytest

from bot.game.errors import Refusal
from bot.game.line import Line
from bot.solver.interface import solve
from bot.terminal import keyboard, review
from tests.support.games import after, game_on
from tests.terminal.support import ENTER, LEFT, RIGHT

STUCK = ("--board", "1189955", "--adds", "0", "--seed", "1")
MISTAKE = "f1 g1; d1 e1; a1 b1"


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    for name in ("QUICK_PAR_SECONDS", "PAR_SECONDS", "LEAD_SECONDS"):
        monkeypatch.setattr(review, name, 120)


def assert_in_order(said, *parts):
    for part in parts:
        assert part in said
        said = said.partition(part)[2]


def test_a_cleared_sheet_is_compared_with_par_and_can_be_reviewed_from_the_next(sitting):
    said = sitting(["a1 b1; c1 d1", "add", "review"], "--board", "1144", attended=False)
    assert_in_order(said, "Best possible: no adds, 1 move", "Type `review`", "move 1, A1 B1, broke up A1 B1 C1 D1")


def test_either_line_is_stepped_through(sitting):
    words = ["review", "first", "next", "other", "last", "back", "best", "why", "b3 c4", "leave"]
    assert_in_order(
        sitting([MISTAKE, *words], *STUCK, attended=False),
        "At move 3 you could have finished",
        "for the 8 at C1.",
        "Your moves · Move 1 of 3 · F1 G1",
        "Your moves · Move 2 of 3 · D1 E1",
        "Better moves · Move 2 of 3 · D1 E1",
        "The sheet is cleared.",
        "Better moves · Move 3 of 3 · A1 C1",
        "Best solution · Move 1 of 3",
        "At move 3 you could have finished",
        "In a review, type: next",
        "Stuck: no moves",
    )


def test_practice_is_saved_apart_and_the_players_own_game_waits(sitting):
    said = sitting([MISTAKE, "review", "last", "try", "back", "try", "undo", "leave"], *STUCK)
    assert_in_order(
        said, "There is nothing to try here.", "This is only practice", "Nothing to undo.", "Stuck: no moves"
    )
    sitting(["review", "last", "back", "try"], *STUCK)
    assert_in_order(sitting(["a1 c1", "review"]), " 1 1 1 8 · · · ·", "You cleared it with no Add")
    assert "Stuck: no moves" in sitting([], *STUCK)


def test_a_missed_run_is_tried_and_judged_at_once(sitting):
    said = sitting(
        ["a1 b1; c1 d1; e1 f1", "review", "try", "e1 f1", "undo", "a1 d1"], "--board", "114455", attended=False
    )
    assert_in_order(said, "Find the run of 4 digits", "That was not it", "You found it!")


def test_a_hint_says_which_move_tempts(sitting):
    assert "A1 B1 is tempting, but it would leave the 8 at C1" in sitting(["hint"], "--board", "118", attended=False)


def test_a_sheet_in_play_has_no_review(sitting):
    assert "still being played" in sitting(["a1 b1", "review"], "--board", "1144", attended=False)


def forgetting_its_first_step(game):
    return replace(game, anchor=game.earlier_positions()[-2], steps=game.steps[1:])


def test_a_sheet_is_reviewed_as_long_as_undo_remembers_its_start():
    first = after(game_on("3746"), "a1 b1; c1 d1")
    with pytest.raises(Refusal, match="keeps its last 300 steps"):
        review.line_to_review(forgetting_its_first_step(first))
    game = first
    line = solve(game.setup, game.position, 120).line
    for play in line:
        game = game.played(play)
    assert review.line_to_review(forgetting_its_first_step(game)) == Line.of(game.setup, 2, line)


async def test_taking_back_the_key_that_left_a_practice_game_keeps_the_players_own(playing, monkeypatch):
    monkeypatch.setattr(keyboard, "english_by_word", lambda language: {"mehr": "add"})
    async with playing("1189955", adds=0) as terminal:
        await terminal.press(MISTAKE + ENTER, "V Review")
        own = terminal.session.game
        await terminal.press("v", "you could have finished")
        await terminal.press(LEFT + "t", "This is only practice")
        await terminal.press("mehr", "Move: mehr")
        assert terminal.session.is_practice and terminal.session.saves.game("match") == own


async def test_the_full_screen_marks_both_moves_steps_and_tries_again(playing):
    async with playing("1189955", adds=0) as terminal:
        await terminal.press(MISTAKE + ENTER, "V Review")
        shown = await terminal.press("v", "you could have finished")
        assert "<1><1>*8*" in shown
        await terminal.press(LEFT, "(9)(9)")
        await terminal.press("o", "*9**9*")
        await terminal.press(RIGHT * 2, "All crossed out!")
        await terminal.press("b", "Best solution · Move 1")
        await terminal.press("wt", "Cross out")
        await terminal.press("a1 c1" + ENTER, "Solved")
        await terminal.press("m", "Stuck: no moves")
        await terminal.press("review" + ENTER, "you could have finished")
        await terminal.press("\x1b", "Stuck: no moves")
