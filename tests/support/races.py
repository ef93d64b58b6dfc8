"""Races on puzzles that a test has chosen."""

from bot.app.races.puzzles import RacePuzzles
from tests.support.puzzles import BOARD, setup_of


def deal_only(monkeypatch, board=BOARD):
    """Makes every puzzle of every race that board, so that only its number tells one from the next."""

    async def get(_self, _seed, _number):
        return setup_of(board)

    monkeypatch.setattr(RacePuzzles, "get", get)
    monkeypatch.setattr(RacePuzzles, "prepare", lambda *_: None)


async def run_clock(app, clock, seconds):
    clock.now += seconds
    await app.races.poll()
