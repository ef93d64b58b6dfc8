"""Boards and moves from files and pipes, as people save them."""

import codecs
import io
import json
import sys
from pathlib import Path

import pytest

from bot.cli import main

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no last line end": lambda text: text.rstrip().encode(),
    "cp1252 in a comment": lambda text: "# José\n".encode("cp1252") + text.encode(),
}
each_way_of_saving = pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        return main(arguments), *capsys.readouterr()

    return run


@each_way_of_saving
def test_boards_are_solved_from_a_pipe_or_a_file(run, saved, tmp_path):
    text = "3 · 7\n494 1\n"
    clean = run("solve", stdin=text.encode())
    assert clean[1].count("It can be cleared") == 2
    (tmp_path / "boards.txt").write_bytes(saved(text))
    assert (
        run("solve", stdin=saved(text)) == run("solve", "-", stdin=saved(text)) == run("solve", "boards.txt") == clean
    )


@each_way_of_saving
def test_moves_are_played_from_a_pipe(run, saved):
    start, text = ("play", "--board", "375519", "--seed", "1"), "a1 b1\nc1 d1\n"
    assert run(*start, stdin=saved(text)) == run(*start, stdin=text.encode())
    assert json.loads(run(*start, "--json", stdin=saved(text))[1].splitlines()[-1])["rows"] == {"1": "....19"}


@each_way_of_saving
def test_play_and_render_take_a_file_as_one_board(run, saved, tmp_path):
    data = saved("3··791827\n45\n")
    (tmp_path / "sheet").write_bytes(data)
    assert json.loads(run("play", "--json", "--board", "sheet")[1])["rows"] == {"1": "3..791827", "2": "45"}
    for board, name in (("sheet", "file.png"), ("-", "piped.png"), ("3..791827/45", "typed.png")):
        assert run("render", board, "-o", name, stdin=data)[0] == 0
    assert len({picture.read_bytes() for picture in tmp_path.glob("*.png")}) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_an_encoding_that_cannot_be_told_is_named_as_the_cause(run, encoding):
    status, out, err = run("solve", stdin="3·7".encode(encoding))
    assert (status, out) == (2, "") and "Save it as UTF-8" in err


def test_a_board_is_never_mistaken_for_a_file_of_that_name(run, tmp_path):
    (tmp_path / "37").write_text("55")
    assert run("solve", "37")[1].startswith("Number Match, 4 adds left: 37\n")


@pytest.mark.parametrize(("name", "cause"), [("gone.txt", "Cannot read gone.txt"), ("empty.txt", "no board in")])
def test_a_missing_or_empty_file_is_named(run, tmp_path, name, cause):
    (tmp_path / "empty.txt").touch()
    status, _, err = run("solve", name)
    assert status == 2 and cause in err


def test_one_sheet_with_a_row_on_each_line_gets_its_answers_and_a_note(run):
    status, out, err = run("solve", "--json", stdin=b"373737375\n5\n")
    assert (status, len(out.splitlines())) == (0, 2)
    assert err.endswith("as one sheet, run: numbermatch solve 373737375/5\n")
    assert run("solve", "--json", stdin=b"37\n55\n")[2] == ""


@pytest.mark.parametrize("mode", [(), ("--json",)])
@pytest.mark.parametrize(
    ("board", "game", "end"), [("4425", "match", "Sheet cleared"), ("1324", "classic", "Cleared! You win")]
)
def test_what_solve_prints_can_be_played(run, mode, board, game, end):
    steps = run("solve", board, "--game", game)[1]
    out = run("play", "--board", board, "--game", game, *mode, stdin=steps.encode())[1]
    assert end in out and "can't read" not in out and '"ok": false' not in out


@pytest.mark.parametrize("start", [("solve", "37"), ("render", "37", "-o", "a.png"), ("play", "--board", "37")])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--game match --level pro", "numbermatch: --level does nothing here: Number Match has no levels.\n"),
        ("--game classic --adds 2", "numbermatch: --adds does nothing here: Doodle Digits has no limit on adds.\n"),
        (
            "--game classic --seed 3",
            "numbermatch: --seed does nothing here: nothing in Doodle Digits: Classic is dealt at random.\n",
        ),
        ("--game random --seed 3", ""),
        ("--game classic --level pro", ""),
        ("--adds 2", ""),
    ],
)
def test_an_option_that_does_nothing_gets_a_note(run, start, options, said):
    status, _, err = run(*start, *options.split())
    assert (status, err) == (0, said)


def test_a_lines_adds_get_a_note_in_a_game_without_a_limit(run):
    status, _, err = run("solve", "--game", "modern", stdin=b"37\n55 2\n")
    assert status == 0 and err.startswith("numbermatch: line 2: the last number") and err.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("play --json", 0), ("solve --game classic", 0), ("solve", 2), ("render - -o a.png", 2), ("play --board -", 2)],
)
def test_a_closed_standard_input_counts_as_empty(arguments, expected, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", None)
    assert main(arguments.split()) == expected


def test_render_does_not_write_over_the_file_that_it_read(run):
    Path("sheet.txt").write_text("3791")
    status, _, err = run("render", "sheet.txt", "-o", "./sheet.txt")
    assert (status, Path("sheet.txt").read_text()) == (2, "3791") and "another name" in err


def test_web_takes_a_file_for_its_board(run):
    assert run("web", "--no-open", "--board", "missing.txt")[2].startswith("numbermatch: Cannot read missing.txt")
