"""Boards with a chosen number of adds, and a solver that a busy machine cannot hurry."""

from bot.app.analysis import hints, pars, reviews
from bot.records import Kind
from tests.support.games import game_on
from tests.support.hosting import actor


def give_ample_time(monkeypatch):
    """For boards so small that every search ends by itself."""
    monkeypatch.setattr(hints, "HINT_SECONDS", 60)
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 60)
    for name in ("_THOROUGH_SECONDS", "_QUICK_SECONDS", "_PATIENCE_SECONDS"):
        monkeypatch.setattr(pars, name, 60)


async def board_of(hosted, digits, **options):
    await hosted.app.starter.start(actor(), Kind.SOLO, game_on(digits, **options).setup, ranked=False)
    return (await hosted.standin.slash("board")).last
