"""`numbermatch play --json`."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.registry import variants_and_levels
from bot.terminal.json_lines import play_json
from tests.support.games import game_on


@pytest.fixture
def play(sitting):
    def run(lines, *arguments):
        return [json.loads(line) for line in sitting(lines, "--json", *arguments, attended=False).splitlines()]

    return run


def test_the_documented_answer(play):
    assert play(["a2 b2", "a1 b1"], "--board", "379182736/55......./45")[-1] == {
        "ok": True,
        "message": "3 + 7: 2 points",
        "rows": {"1": "..9182736", "3": "45"},
        "score": 14,
        "stage": 1,
        "adds_left": 4,
        "bonuses": 0,
        "warning": False,
        "status": "playing",
    }


def test_a_partly_refused_line_keeps_what_applied_and_says_why(play):
    state = play(["a1 b1; c1 d1; e1 f1"], "--board", "371255")[-1]
    assert (state["ok"], state["rows"]) == (False, {"1": "..1255"}) and "they make 3, not 10" in state["message"]


@pytest.mark.parametrize(
    ("board", "adds", "hint"),
    [
        ("37", "0", {"cells": ["a1", "b1"], "verdict": "clear"}),
        ("494", "1", {"cells": [], "verdict": "add_first"}),
        ("12", "0", {"cells": [], "verdict": "dead"}),
    ],
)
def test_only_the_answer_to_a_hint_has_one(play, board, adds, hint):
    states = play(["hint", "board"], "--board", board, "--adds", adds)
    assert [state.get("hint") for state in states] == [None, hint, None]


def test_nothing_asks_for_confirmation(play):
    assert play(["a1 b1", "restart"], "--board", "3755")[-1]["score"] == 0
    start, lost, after = play(["add", "undo"], "--game", "classic", "--board", "12" * 751)
    assert (start["warning"], start["adds_left"], lost["ok"], lost["status"]) == (True, None, True, "lost")
    assert not after["ok"]


def test_a_finished_game_refuses_a_hint(play):
    _, won, asked = play(["a1 b1; hint", "hint"], "--game", "modern", "--board", "37")
    assert (won["ok"], asked["ok"]) == (True, False) and "That game is over." in asked["message"]
    assert "hint" not in won and "hint" not in asked


def test_a_comment_is_answered_and_changes_nothing(play):
    states = play(["# c1 d1", "a1 b1  # then c1 d1"], "--board", "3755")
    assert [(state["ok"], state["rows"]["1"]) for state in states] == [(True, "3755"), (True, "3755"), (True, "..55")]


def test_stuck_and_won(play):
    assert play([], "--board", "12", "--adds", "0")[0]["status"] == "stuck"
    assert play(["a1 b1"], "--game", "modern", "--board", "37")[1]["status"] == "won"


@pytest.mark.parametrize(("variant", "level"), variants_and_levels())
def test_a_seed_fixes_each_variant(play, variant, level):
    arguments = ["--game", variant, "--seed", "5", *(["--level", level] if level else [])]
    first = play(["add"], *arguments)
    assert first == play(["add"], *arguments) and len(first[1]["rows"]) > len(first[0]["rows"])


@settings(max_examples=60)
@given(st.lists(st.text(max_size=12) | st.text("ab12 ;+\r\u2028", max_size=8), max_size=5))
def test_any_line_gets_exactly_one_answer(lines):
    with redirect_stdout(io.StringIO()) as out:
        play_json(game_on("3755"), lines)
    assert len([json.loads(line) for line in out.getvalue().splitlines()]) == len(lines) + 1


def test_each_answer_arrives_before_the_next_line_is_sent_and_nothing_is_saved(tmp_path):
    command = [sys.executable, "-m", "bot", "play", "--json", "--board", "3755"]
    home = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=home) as process:
        answers = [json.loads(process.stdout.readline())]
        for line in (b"\xff\xfd\n", b"a1 b1\r\n"):
            process.stdin.write(line)
            process.stdin.flush()
            answers.append(json.loads(process.stdout.readline()))
    assert [(each["ok"], each["score"]) for each in answers] == [(True, 0), (False, 0), (True, 2)]
    assert process.returncode == 0 and not list(tmp_path.iterdir())


def test_a_query_is_answered_in_the_message(play):
    answer = play(["row 1"], "--board", "3.7")[1]
    assert answer["ok"] and answer["message"] == "Row 1: A1 is 3, C1 is 7."
