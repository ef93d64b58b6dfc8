"""Races on puzzles that a test has chosen."""

from bot.app.races.puzzles import RacePuzzles
from bot.game.board import Board
from bot.game.typed_board import parse_board
from bot.solver.finish.puzzles import puzzle_setup
from tests.support.puzzles import BOARD


def deal_only(monkeypatch, board=BOARD):
    """Makes every puzzle of every race that board, so that only its number tells one from the next."""

    async def get(_self, _seed, _number):
        return puzzle_setup(Board.of(parse_board(board)))

    monkeypatch.setattr(RacePuzzles, "get", get)
    monkeypatch.setattr(RacePuzzles, "prepare", lambda *_: None)


async def run_clock(app, clock, seconds):
    clock.now += seconds
    await app.races.poll()
