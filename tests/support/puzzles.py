"""Puzzles that a test has chosen."""

from types import SimpleNamespace

from bot.game.actions import Match
from bot.game.board import Board
from bot.game.typed_board import parse_board
from bot.solver.finish.judging import find_finish, judge
from bot.solver.finish.puzzles import puzzle_setup

BOARD = "1189955"  # taking the two 1s leaves the 8 alone
WRONG, RIGHT = "a1 b1", "a1 c1; d1 e1; f1 g1"


def setup_of(board):
    return puzzle_setup(Board.of(parse_board(board)))


def stock_with(app, board=BOARD):
    """Makes every puzzle that board. Returns the levels that are asked for."""
    levels = []

    async def take(level):
        levels.append(level)
        return SimpleNamespace(setup=setup_of(board))

    app.puzzle_stock.take = take
    return levels


def solution_of(game):
    return "; ".join(map(str, find_finish(game.setup, game.position, 60)))


def wrong_moves(game):
    board = game.position.board
    moves = (Match(board.cells(move.indexes)) for move in game.rules.moves(board))
    return [move for move in moves if judge(game.setup, game.position, move, 60)]
