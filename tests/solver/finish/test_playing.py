"""A game played as a puzzle, and the words for its wrong moves."""

from random import Random

import pytest

from bot.app.present.misses import finish_missed, why_missed
from bot.game.actions import Match
from bot.game.history import Game, final_line
from bot.game.snapshot import dump_game, load_game
from bot.solver.finish.playing import explain, is_first_try, is_solved, puzzle_turn
from bot.solver.finish.puzzles import LEVELS, deal_puzzle
from tests.solver.finish.support import Brute


@pytest.mark.parametrize("level", LEVELS)
def test_random_moves_are_judged_as_brute_force_says_and_end_in_a_solve(level):
    chance = Random(level)
    for number in range(3):
        puzzle = deal_puzzle(level, 11, number)
        brute, game, log, has_missed = Brute(puzzle.setup), Game.start(puzzle.setup), [], False
        while not is_solved(game):
            board = game.position.board
            move = Match(board.cells(chance.choice(list(game.rules.moves(board))).indexes))
            is_right = bool(brute.clears(game.played(move).position.board))
            turn = puzzle_turn(game, [move], 60)
            game, log, has_missed = load_game(dump_game(turn.game)), [*log, *turn.applied], has_missed or not is_right
            assert game == turn.game and (game.missed is None) == is_right and is_first_try(game) != has_missed
            if not is_right:
                miss = explain(game, 60).miss
                assert game.position.board == board and miss.marked
                assert move.cells[0].label in str(why_missed(miss, board))
                assert miss.better.cells[-1].label in str(finish_missed(miss, board, 1))
                blocking = getattr(miss.reason, "in_the_way", ())
                assert all(cell.label in str(why_missed(miss, board)).partition(":")[2] for cell in blocking)
        assert final_line(log) == game.plays
