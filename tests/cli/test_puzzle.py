import io
import json
import sys

import pytest

from bot.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        return main(arguments), *capsys.readouterr()

    return run


@pytest.mark.parametrize("level", range(1, 6))
def test_each_puzzle_replays_in_play(run, level):
    status, out, err = run("puzzle", "--level", str(level), "--seed", "5", "--count", "4", "--json")
    puzzles = [json.loads(line) for line in out.splitlines()]
    assert (status, err, len(puzzles)) == (0, "", 4)
    for puzzle in puzzles:
        assert (list(puzzle), puzzle["level"]) == (["board", "level", "chance", "moves"], level)
        _, out, _ = run("play", "--json", "--board", puzzle["board"], "--adds", "0", stdin="\n".join(puzzle["moves"]))
        states = [json.loads(line) for line in out.splitlines()]
        assert all(state["ok"] for state in states)
        assert [state["stage"] for state in states] == [1] * len(puzzle["moves"]) + [2]


def test_a_seed_fixes_the_puzzles_and_no_seed_does_not(run):
    assert run("puzzle", "--seed", "5", "--count", "3")[1].startswith(run("puzzle", "--seed", "5")[1])
    assert run("puzzle", "--count", "3")[1] != run("puzzle", "--count", "3")[1]


def test_the_plain_output_says_how_to_play_and_keeps_the_solution_back(run):
    puzzle, text = json.loads(run("puzzle", "--seed", "5", "--json")[1]), run("puzzle", "--seed", "5")[1]
    assert f"play --board {puzzle['board']} --adds 0" in text
    assert not any(move in text for move in puzzle["moves"])


@pytest.mark.parametrize("option", ["--level 0", "--level 6", "--level pro", "--count 0", "--count -1", "--seed x"])
def test_a_bad_option_is_named(run, option):
    status, out, err = run("puzzle", *option.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert option.split()[0] in err
