"""Puzzles in the terminal."""

import time
from types import SimpleNamespace

import pytest

from bot.game.board import Board
from bot.game.typed_board import parse_board
from bot.solver.finish.puzzles import puzzle_setup
from tests.support.puzzles import BOARD, RIGHT, WRONG
from tests.terminal.support import ENTER


@pytest.fixture(autouse=True)
def one_puzzle(monkeypatch):
    setup = puzzle_setup(Board.of(parse_board(BOARD)))
    monkeypatch.setattr("bot.terminal.puzzles.deal_puzzle", lambda level, _: SimpleNamespace(setup=setup, level=level))


def test_a_miss_is_explained_and_rated_once(sitting):
    said = sitting(["puzzle", "hint", WRONG, "solution", RIGHT, "puzzle", RIGHT, "leave"], "--board", "3791")
    parts = ("no Add, Undo", "the 8 at C1 has no partner left", "(-122)", "1 1 8!9", "Solution: A1 B1 C1", "Solved.")
    assert sorted(parts, key=said.index) == list(parts)
    assert "Rating 939 (+61)" in said and " 1 3 7 9 1" in said.split("Solved.")[-1]


def test_a_first_try_waits_for_the_next_sitting(sitting):
    sitting(["puzzle", "f1 g1"])
    assert " 1 1 1 8 9 9 · ·" in sitting(["puzzle"])


def test_a_missed_finish_comes_back_after_a_few_days(sitting, monkeypatch):
    sitting([f"f1 g1; d1 e1; {WRONG}"], "--board", BOARD, "--adds", "0")
    assert "From your game" not in sitting(["puzzle", RIGHT, "puzzle"])
    monkeypatch.setattr("bot.terminal.puzzles.time", SimpleNamespace(time=lambda: time.time() + 4 * 86400))
    said = sitting(["puzzle", RIGHT, "puzzle", "a1 c1", "puzzle", RIGHT, "puzzle"])
    assert said.count("From your game") == 1 and "not rated" in said


async def test_typing_the_word_puzzle_loses_no_finish_though_p_is_a_hot_key(playing, monkeypatch):
    async with playing(BOARD, adds=0) as terminal:
        await terminal.press(f"f1 g1; d1 e1; {WRONG}{ENTER}", "Stuck")
        monkeypatch.setattr("bot.terminal.puzzles.time", SimpleNamespace(time=lambda: time.time() + 4 * 86400))
        await terminal.press(f"p/{RIGHT}{ENTER}", "Solved")
        await terminal.press("puzzle", "Move: puzzle")
        await terminal.press(ENTER, "From your game")
