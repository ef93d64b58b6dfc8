import pytest

from bot.app.analysis.reviews import Reviews
from renderers import header, lettering
from tests.support.transcript import Transcript


class Lettered:
    """Notes each text that is fitted into a picture, and those that do not appear whole."""

    def __init__(self, monkeypatch):
        self.texts, self.spoilt = set(), set()
        self._shorten = lettering.shorten
        for module in (lettering, header):
            monkeypatch.setattr(module, "shorten", self._noting)

    def _noting(self, text, face, room):
        self.texts.add(text)
        lacks_a_letter = not all(map(lettering.can_draw, "".join(text.split())))
        if lacks_a_letter or lettering.width(text, face) > max(room, 0):
            self.spoilt.add(text)
        return self._shorten(text, face, room)


@pytest.fixture
def lettered(monkeypatch):
    return Lettered(monkeypatch)


@pytest.fixture
def replays_in_this_process(monkeypatch):
    """A solver's process has no made-up language, so it would word a review's steps in English."""

    async def replayed(_reviews, _actor, replay, *arguments, **_options):
        return replay(*arguments, 60)

    monkeypatch.setattr(Reviews, "replayed", replayed)


@pytest.fixture
def transcript(monkeypatch):
    return Transcript(monkeypatch)
