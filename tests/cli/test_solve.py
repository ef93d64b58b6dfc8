import io
import json
import subprocess
import sys
import threading

import pytest

from bot.cli import main
from bot.cli import solve as command
from bot.game.notation import parse_line
from tests.solver.match.support import clears, dealt, game_on


@pytest.fixture
def solve(monkeypatch, capsys):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        return main(["solve", *arguments]), *capsys.readouterr()

    return run


def line_of(answer):
    return [play for move in answer["moves"] for play in parse_line(move)]


def test_the_default_output_is_a_numbered_line(solve):
    status, out, err = solve("442", "--best", "--adds", "1")
    assert (status, err) == (0, "")
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "Number Match, 1 add left: 442",
        "It can be cleared.",
        "1. a1 b1 c1 4 + 4 + 2",
        "1 move, 0 adds, score 163. This is the best line: proved.",
    ]


def test_json_names_every_cell_and_replays(solve):
    answer = json.loads(solve("4425", "--json", "--best")[1])
    assert list(answer) == ["verdict", "moves", "optimal", "ms"]
    assert (answer["moves"][:2], answer["optimal"]) == (["a1 b1 c1", "add"], True)
    assert clears(game_on("4425", 4), line_of(answer))


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("5", "4 adds left: 5"),
        ("5 0", "0 adds left: 5"),
        ("5\t1", "1 add left: 5"),
        ("3..791827/45 2", "2 adds left: 3..791827/45"),
        ("3,7 1", "1 add left: 37"),
        ("4 4 3 0", "0 adds left: 443"),
        ("4 4 2", "4 adds left: 442"),
        ("3 7 ", "4 adds left: 37"),
        ("3, 3", "4 adds left: 33"),
        ("123456789 45", "4 adds left: 123456789/45"),
        ("123456789/ 4", "4 adds left: 123456789/4"),
    ],
)
def test_a_line_may_end_with_its_adds_or_with_more_cells(solve, line, heading):
    assert solve(stdin=line)[1].splitlines()[0] == f"Number Match, {heading}"


@pytest.mark.parametrize("adds", ["9", "-1"])
def test_impossible_adds_are_refused(solve, adds):
    assert solve(stdin=f"37 {adds}") == (2, "", f"numbermatch: line 1: A sheet has 0 to 4 adds, not {adds}.\n")


def test_a_bad_line_is_named_and_loses_no_later_one(solve):
    status, out, err = solve("--json", "--adds", "0", stdin="37\n3x\n\n5\n5 1\n")
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer["verdict"] for answer in answers] == ["clear", "unknown", "dead", "add_first"]
    assert "`x`" in answers[1]["error"]
    assert (status, err) == (2, f"numbermatch: line 2: {answers[1]['error']}\n")


def test_with_no_input_a_seed_or_classic_solves_that_start(solve):
    assert clears(dealt(7), line_of(json.loads(solve("--seed", "7", "--json")[1])))
    assert "score 28. This is the best line: proved." in solve("--game", "classic", "--best")[1]


def test_no_time_means_unknown(solve):
    assert "Could not tell" in solve("--seed", "7", "--time", "0")[1]


@pytest.mark.parametrize(
    "arguments", [(), ("3x",), ("37", "--adds", "5"), *(("37", "--time", time) for time in ("-1", "nan", "inf", "x"))]
)
def test_an_error_is_one_line_and_status_2(solve, arguments):
    status, out, err = solve(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_long_search_reports_its_latest_news(monkeypatch):
    reported = threading.Event()

    class Listener(io.StringIO):
        def write(self, text):
            if "of 30 s] Best so far" in text:
                reported.set()

    monkeypatch.setattr(sys, "stderr", Listener())
    monkeypatch.setattr(command, "_PROGRESS_SECONDS", 0.01)
    with command._reporting(30) as progress:
        progress("Best so far")
        assert reported.wait(60)


def test_each_answer_is_flushed_before_the_next_line_is_read():
    arguments = [sys.executable, "-m", "bot", "solve", "--json"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # The first line is shorter than a byte order mark, which must not be waited for.
        for line, verdict in ((b"5\n", "add_first"), (b"\xff\n", "unknown"), (b"5 0\n", "dead")):
            process.stdin.write(line)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["verdict"] == verdict
