from fractions import Fraction

import pytest

from bot.game.board import Board
from bot.game.notation import read_plays
from bot.game.typed_board import parse_board
from bot.solver.budget import OutOfTimeError
from bot.solver.finish.puzzles import deal_puzzle, deal_puzzles, themes
from tests.solver.finish.support import Brute
from tests.solver.support import AMPLE


@pytest.mark.parametrize(
    ("level", "over", "up_to", "most_digits"),
    [
        (1, "1/4", "1/2", 8),
        (2, "1/10", "1/4", 12),
        (3, "1/30", "1/10", 14),
        (4, "1/200", "1/30", 16),
        (5, "0", "1/200", 18),
    ],
)
def test_a_puzzle_has_one_solution_a_losing_first_move_and_its_levels_chance(level, over, up_to, most_digits):
    puzzles = deal_puzzles(level, 7, 8, AMPLE)
    assert len({puzzle.board for puzzle in puzzles}) == 8
    for puzzle in puzzles:
        brute, board = Brute(puzzle.setup), puzzle.board
        assert board == brute.rules.sheet().board == Board.of(parse_board(str(board)))
        assert brute.clears(board) == {frozenset(frozenset(move.cells) for move in puzzle.solution)}
        assert not brute.after(board, puzzle.solution).digits
        assert not all(map(brute.clears, brute.moves(board).values()))
        assert Fraction(over) < brute.chance(board) == puzzle.chance <= Fraction(up_to)
        assert (puzzle.level, len(board.live) <= most_digits) == (level, True)


def test_a_seed_deals_the_same_puzzles_everywhere():
    assert [str(deal_puzzle(level, 1).board) for level in (1, 5)] == [
        "...7..9.9/32......./17......",
        "79659382./.39....../.52..8.../.691.7.3",
    ]
    assert deal_puzzles(2, 1, 3, AMPLE)[2] == deal_puzzle(2, 1, 2) != deal_puzzle(2, 2, 2)


def test_too_little_time_deals_nothing_rather_than_another_puzzle():
    with pytest.raises(OutOfTimeError):
        deal_puzzles(1, 1, 1, 0)


@pytest.mark.parametrize(
    ("board", "line", "expected"),
    [
        ("3773", "a1 b1; c1 d1", []),
        ("532", "a1 c1", ["run a1 b1 c1"]),
        (".......34/....3...", "i1 e2", ["run i1 h1 e2", "row_link i1 h1 e2"]),
        ("3......../.....7...", "a1 f2", ["row_link a1 f2"]),
        ("3......../....55.../.7.......", "e2 f2; b3 a1", ["emptied_row a1 b3"]),
        ("3......../....55.../7........", "e2 f2; a1 a3", []),  # in line from the start
        ("3......../....55.../..7......", "a1 c3; e2 f2", []),
        ("44222", "a1 c1; d1 e1", ["run a1 b1 c1", "passed_pair a1 b1"]),
    ],
)
def test_themes_name_the_ideas_in_a_puzzle(board, line, expected):
    found = themes(Board.of(parse_board(board)), read_plays(line))
    assert [" ".join(map(str, (theme.idea, *theme.cells))) for theme in found] == expected
