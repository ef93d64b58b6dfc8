"""Boards with a chosen number of adds, and a solver that a busy machine cannot hurry."""

from bot.app.analysis import hints, pars, reviews
from tests.support.searches import start


def give_ample_time(monkeypatch):
    """For boards so small that every search ends by itself."""
    monkeypatch.setattr(hints, "HINT_SECONDS", 60)
    monkeypatch.setattr(reviews, "LEAD_SECONDS", 60)
    for name in ("_THOROUGH_SECONDS", "_QUICK_SECONDS", "_PATIENCE_SECONDS"):
        monkeypatch.setattr(pars, name, 60)


async def board_of(hosted, digits, **options):
    await start(hosted.app, digits, **options)
    return (await hosted.standin.slash("board")).last
