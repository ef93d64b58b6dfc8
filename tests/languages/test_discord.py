"""Every screen of Discord: nothing is left in English, cut off in a picture, or over one of Discord's limits.

The tour is taken once, in the made-up languages, and what it saw is then reworded and redrawn in each real one.
Set PICTURES to a folder to keep the pictures.
"""

import os
import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest

from renderers.image import board_png
from renderers.month_picture import month_png
from renderers.results import stats_png, table_png
from tests.support.languages import (
    CYRILLIC,
    GREEK,
    REAL_FOLDER,
    TRANSLATIONS,
    assert_translated,
    catalogues_in,
    languages_in,
)
from tests.support.loopback.limits import check_message, check_modal
from tests.support.loopback.protocol import Component
from tests.support.tour import FIRST_DAY, SERVERS_CHANNELS, Tour
from tests.support.transcript import written_in
from tools.catalogues.extraction import limit_of
from translation import day_and_month, month_and_year, month_name, own_name, speaking

_DRAWN_IN = {
    board_png: "board.panel_card",
    month_png: "board.calendar_card",
    table_png: "messaging.result_cards",
    stats_png: "messaging.result_cards",
}
# A typed move has no private answer, so its player is answered in public. A menu of languages names each in its own.
_IN_EITHER_LANGUAGE = re.compile(rf"^⚠️ \*\*|^\*\*(alice|bob)\*\*: |{own_name(CYRILLIC)}")


@pytest.fixture
def standin(standin, monkeypatch):
    monkeypatch.setattr(type(standin), "env", standin.env | {"WEB_URL": "http://127.0.0.1:8080"})
    monkeypatch.setattr("bot.app.load.gate.ACTIONS_PER_MINUTE", 10_000)
    return standin


@pytest.fixture
def drawn(monkeypatch):
    """The view of each picture that the bot draws, with the function that draws it."""
    pictures = {}

    def noting(draw, view):
        pictures[view] = draw
        return draw(view)

    for draw, module in _DRAWN_IN.items():
        monkeypatch.setattr(f"bot.cogs.{module}.{draw.__name__}", partial(noting, draw))
    return pictures


@pytest.mark.usefixtures("made_up_languages", "replays_in_this_process")
async def test_every_screen_in_every_language(transcript, hosted, drawn, lettered):
    tour = Tour(hosted)
    await tour.take()
    messages = tour.messages.values()
    assert transcript.unsaid(is_on_a_control) == [], "The tour must come to every button, menu and dialog."
    assert set(drawn.values()) == set(_DRAWN_IN)

    assert_translated([*(message.text for message in messages), *tour.other_texts, *lettered.texts])
    assert {line for message in messages for line in lines_for_the_wrong_reader(message)} == set()
    assert lettered.spoilt == set()

    note_dates(transcript)
    for language in TRANSLATIONS:
        lettered.texts.clear()
        with catalogues_in(REAL_FOLDER), speaking(language):
            for message in messages:
                # The bot cuts text and alt text to fit, so only the controls can be too long.
                if rows := [each for each in message.components if each["type"] == Component.ROW]:
                    check_message(replace(message, components=transcript.reworded(rows)))
            for dialog in tour.dialogs:
                check_modal(transcript.reworded(dialog))
            keep(language, [draw(transcript.reworded(view)) for view, draw in drawn.items()])
        made_up = {GREEK} if language == "ru" else {GREEK, CYRILLIC}
        assert {text for text in lettered.texts if languages_in(text) & made_up} == set()
        assert lettered.spoilt == set(), language


def is_on_a_control(message):
    return limit_of(message) and written_in("bot/cogs")(message)


def lines_for_the_wrong_reader(message):
    is_the_servers = message.channel.name in SERVERS_CHANNELS and not message.ephemeral
    wrong = GREEK if is_the_servers else CYRILLIC
    return [
        line
        for line in message.text.splitlines()
        if wrong in languages_in(line) and not _IN_EITHER_LANGUAGE.search(line)
    ]


def note_dates(transcript):
    for language in (GREEK, CYRILLIC):
        for days in range(-62, 31):
            for words in (day_and_month, month_name, month_and_year):
                date = partial(words, FIRST_DAY + timedelta(days))
                with speaking(language):
                    transcript.note(date(), date)


def keep(language, pictures):
    if folder := os.environ.get("PICTURES"):
        Path(folder, language).mkdir(parents=True, exist_ok=True)
        for number, picture in enumerate(pictures):
            Path(folder, language, f"{number:03}.png").write_bytes(picture)
