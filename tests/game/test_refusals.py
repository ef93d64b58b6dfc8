"""A refusal says why as data: its cause, the cells concerned, and those in the way."""

import pickle
from itertools import combinations

import pytest
from hypothesis import given, settings

from bot.game.actions import Match
from bot.game.errors import Foul
from bot.game.notation import parse_line
from bot.game.turns import take_turn
from tests.support.games import game_on, histories


def names(cells):
    return " ".join(map(str, cells))


@pytest.mark.parametrize(
    ("game", "line", "cause", "cells", "in_the_way"),
    [
        (game_on("727"), "a1 c1", Foul.BLOCKED, "a1 c1", "b1"),
        (game_on("799997"), "a1 f1", Foul.BLOCKED, "a1 f1", "b1 c1 d1 e1"),
        (game_on("12349"), "a1 b1 d1", Foul.PARTLY_NAMED, "a1 b1 d1", "c1"),
        (game_on("727"), "a1 b1", Foul.WRONG_DIGITS, "a1 b1", ""),
        (game_on("727"), "a1 b1 c1", Foul.WRONG_DIGITS, "a1 b1 c1", ""),
        (game_on("121212123/789898989"), "i1 a2", Foul.NO_WRAPPING, "i1 a2", ""),
        (game_on("121212123/789898989/121"), "a1 b3", Foul.NOT_IN_LINE, "a1 b3", ""),
        (game_on("7.7"), "a1 b1", Foul.CROSSED_OUT, "b1", ""),
        (game_on("727"), "a1 a5", Foul.NO_SUCH_CELL, "a5", ""),
        (game_on("727"), "a1 e1", Foul.NO_SUCH_CELL, "e1", ""),
        (game_on("37......./12"), "a1 b1; a1 a2", Foul.ROW_GONE, "a1", ""),
        (game_on("727"), "a1 a1", Foul.NAMED_TWICE, "a1", ""),
        (game_on("727"), "bonus a1 b1", Foul.NO_BONUS, "", ""),
        (game_on("727", adds=0), "add", Foul.NO_ADDS, "", ""),
        (game_on("727"), "undo", Foul.NOTHING_TO_UNDO, "", ""),
        (game_on("37"), "a1 b1; add", Foul.SHEET_CLEARED, "", ""),
        (game_on("72471", "classic", "pro"), "a1 d1", Foul.BLOCKED, "a1 d1", "b1 c1"),
        (game_on("712121212/47", "classic", "pro"), "a1 b2", Foul.NOT_AT_THIS_LEVEL, "a1 b2", ""),
        (game_on("127", "classic"), "a1 b1 c1", Foul.TOO_MANY_CELLS, "a1 b1 c1", ""),
        (game_on("37", "classic"), "a1 b1; add", Foul.FINISHED, "", ""),
    ],
)
def test_a_refusal_names_its_cause_and_its_cells(game, line, cause, cells, in_the_way):
    refusal = take_turn(game, parse_line(line)).refusal
    assert (refusal.cause, names(refusal.cells), names(refusal.in_the_way)) == (cause, cells, in_the_way)


def test_a_refusal_survives_the_trip_from_a_solver_process():
    refusal = take_turn(game_on("727"), parse_line("a1 c1")).refusal
    copy = pickle.loads(pickle.dumps(refusal))
    assert (str(copy), copy.cause, copy.in_the_way) == (str(refusal), refusal.cause, refusal.in_the_way)


@settings(max_examples=25)
@given(histories())
def test_only_live_cells_that_were_not_named_are_ever_in_the_way(games):
    board = games[-1].position.board
    live = [board.cell(index) for index, digit in enumerate(board.digits) if digit][:15]
    for ends in combinations(live, 2):
        if refusal := take_turn(games[-1], [Match(ends)]).refusal:
            assert isinstance(refusal.cause, Foul) and refusal.cells == ends
            assert bool(refusal.in_the_way) == (refusal.cause is Foul.BLOCKED)
            assert all(board.digit_at(cell) and cell not in ends for cell in refusal.in_the_way)
