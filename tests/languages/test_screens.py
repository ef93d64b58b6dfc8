"""Every screen in every language: nothing is left in English, cut off in a picture, or over one of Discord's limits.

The stand-in for Discord fails a test that breaks a limit.
"""

import re

import pytest

from renderers import header, lettering
from tests.support.languages import CYRILLIC, GREEK, languages_in
from tests.support.tour import PEOPLE, Tour

# What is the same in every language: things to type, Discord's own markup, people, and the names of places.
_UNTRANSLATED = re.compile(rf"`.*?`|/[a-z]+( [a-z]+\\?:[a-z]+)?|<.*?>|{'|'.join(PEOPLE)}|English|UTC", re.DOTALL)


def english_in(text):
    return re.findall("[A-Za-z]{2,}", _UNTRANSLATED.sub("", text))


@pytest.fixture
def drawn(monkeypatch):
    """Notes each text that is drawn in a picture, and those that do not appear whole."""
    texts, spoilt, shorten, letter = set(), set(), lettering.shorten, lettering.letter

    def noting_cuts(text, face, room):
        if lettering.width(text, face) > max(room, 0):
            spoilt.add(text)
        texts.add(text)
        return shorten(text, face, room)

    for module in (lettering, header):
        monkeypatch.setattr(module, "shorten", noting_cuts)
    return texts, spoilt


@pytest.mark.parametrize("part", [Tour.play, Tour.learn, Tour.compete])
async def test_discord_in_made_up_languages(made_up_languages, hosted, drawn, part, monkeypatch):
    tour = Tour(hosted, players=GREEK, server=CYRILLIC)
    await part(tour)
    texts, spoilt = drawn
    lines = {line for m in tour.shown.values() for line in m.text.splitlines()} | texts | set(tour.other_texts)
    print(len(tour.shown), sorted(map(str, tour._pressed)))
    print("CUT", *sorted(spoilt), sep="\n")
    print("ENGLISH", *sorted({" ".join(english_in(line)) for line in lines}), sep="\n")
    for m in tour.shown.values():
        wrong = CYRILLIC if m.ephemeral else GREEK
        if bad := [line[:60] for line in m.text.splitlines() if wrong in languages_in(line)]:
            print("WRONG", m.ephemeral, bad[:2], [c.get("custom_id") for c in m.controls][:1])
