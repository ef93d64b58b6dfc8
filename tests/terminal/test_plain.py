"""The line-by-line game, and what is saved between sittings."""

import json

import pytest

from bot.game.registry import taught_games


def test_a_pipe_plays_line_by_line_and_saves_nothing(sitting, folder):
    said = sitting(["a1 c1", "what", "a1 b1", "restart"], "--board", "3791", attended=False)
    for part in ("B1 is in the way", "can't read `what`", "3 + 7 · +2", " 1 · · 9 1", "Restarted"):
        assert part in said
    assert not folder.exists()


def test_a_listener_hears_the_move_the_hint_and_each_cell(sitting):
    said = sitting(["a1 b1", "hint", "c1 d1"], "--plain", "spoken", "--game", "classic", "--board", "3791")
    parts = ("A1 B1 · 3 + 7", "Row 1: C1 is 9, D1 is 1.", "Hint: C1 D1 (9 + 1)", "You win")
    assert sorted(parts, key=said.index) == list(parts)


def test_a_listener_asks_for_part_of_the_board_in_a_game_and_in_a_lesson(sitting):
    said = sitting(["a1 b1", "column c", "tutorial", "look a1"], "--plain", "spoken", "--board", "3791")
    assert "Row 1 now: C1 is 9, D1 is 1.\n" in said and "> Column C: C1 is 9.\n> " in said
    assert "> A1 is 3. Right: B1 is 8.\n> " in said


def test_a_long_board_is_paged(sitting):
    assert "page 2 of 2" in sitting(["page 2"], "--board", "1234" * 100)


def test_restart_and_a_new_game_ask_first(sitting):
    sitting(["a1 a2", "restart", "n", "new", ""], "--game", "classic")
    assert "Score (lower wins) 2" in sitting(["restart", "y"])
    assert "Score (lower wins) 0" in sitting([])


def test_each_variant_keeps_its_own_game_and_a_chosen_board_replaces_none(sitting):
    sitting(["a1 a2"], "--game", "classic", "--level", "pro")
    sitting(["add"], "--game", "match")
    sitting(["a1 b1"], "--board", "3791")
    assert " 1 · · 9 1" in sitting([])
    assert "Adds 3" in sitting([], "--game", "match")
    assert "Undid 1 step" in sitting(["undo"], "--game", "classic", "--level", "pro")


def test_no_option_ends_another_game_and_the_same_options_resume_theirs(sitting):
    starts = [("--seed", "1"), ("--seed", "2"), ("--board", "3791"), ("--adds", "2")]
    for options in starts:
        assert "Nothing to undo" in sitting(["undo", "add"], *options)
    for options in starts:
        assert "Undid 1 step" in sitting(["undo"], *options)


@pytest.mark.parametrize("game", taught_games())
def test_the_tutorial_is_finished_by_typing(sitting, game):
    answers = [task.answer for lesson in game.lessons for task in lesson.tasks]
    sitting(["tutorial", answers[0]], "--game", game.default_variant)
    assert "You are ready" in sitting(["tutorial", *answers[1:]])


def _edited(**changes):
    return lambda data: json.dumps(json.loads(data) | changes).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:40],
        lambda _: b"",
        lambda _: b"\xff\0",
        lambda _: b"[]",
        _edited(steps=[]),
        _edited(format=99),
    ],
    ids=["cut short", "empty", "not text", "not a game", "inconsistent", "newer"],
)
def test_a_damaged_save_is_set_aside_every_time(sitting, folder, damage):
    for number in (1, 2):
        sitting(["add"])
        damaged = damage((folder / "match.json").read_bytes())
        (folder / "match.json").write_bytes(damaged)
        said = sitting([])
        assert "set aside" in said and "Adds 4" in said
        assert (folder / f"match.set-aside-{number}").read_bytes() == damaged


def test_a_save_that_an_editor_wrote_back_with_a_mark_still_opens(sitting, folder):
    sitting(["add"])
    (folder / "match.json").write_bytes((folder / "match.json").read_text().encode("utf-8-sig"))
    assert "Adds 3" in sitting([])


def test_play_goes_on_when_it_cannot_be_saved(sitting, folder):
    folder.write_text("in the way")
    said = sitting(["a1 b1"], "--board", "3791")
    assert "Not saved" in said and "Score 2" in said


@pytest.mark.parametrize("attended", [False, True])
def test_a_move_with_two_legal_readings_is_asked_about(sitting, attended):
    said = sitting(["с1 в1", "c1 d1"], "--board", "17371", attended=attended)
    assert "Did you mean C1 B1 or C1 D1?" in said and "C1 D1 · 3 + 7" in said and "Go ahead?" not in said
