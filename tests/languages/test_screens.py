"""Every screen in every language: nothing is left in English, cut off in a picture, or over one of Discord's limits.

The stand-in for Discord fails any test that breaks a limit. Set PICTURES to a folder to keep what is drawn.
"""

import io
import json
import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.app.play.moments import ended_banner, with_banner
from bot.app.views import result_tables
from bot.app.views.board_view import board_view
from bot.cli import main
from bot.cogs.board.button_state import Press
from bot.contest.results import Criterion
from bot.game.actions import Add
from bot.game.advice import Advice, Verdict
from bot.game.notation import parse_line
from bot.game.registry import game_types
from bot.records import GameRecord, Kind, Preferences
from bot.storage.schema import games
from renderers import header, lettering
from renderers.image import board_png
from renderers.results import stats_png, table_png
from renderers.tables import StatsView, TableRow, TableView
from renderers.view import Banner, Caption, Stat
from tests.support.contests import CLEAR, clear_daily, moment, plant
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.languages import CYRILLIC, GREEK, assert_translated, languages_in
from tests.support.loopback.protocol import objects_in
from tests.support.pages import served, start_on
from tests.support.tour import Tour
from translation import _, languages, own_name, speaking

_DISCORD_LOCALES = {"es": "es-419", "pt_BR": "pt-BR"}
# The fields of the page's messages that only its scripts read.
_UNSHOWN = {
    "type",
    "kind",
    "style",
    "send",
    "theme",
    "language",
    "tone",
    "route",
    "result",
    "mode",
    "id",
    "key",
    "icon",
}


class Pictures:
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
def pictures(monkeypatch):
    return Pictures(monkeypatch)


def keep_pictures(tour):
    if folder := os.environ.get("PICTURES"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        files = {file.data: file.filename for message in tour.messages.values() for file in message.attachments}
        for number, (data, name) in enumerate(files.items()):
            Path(folder, f"{number:03}-{name}").write_bytes(data)


async def is_solo_board(hosted, message):
    for control in message.controls:
        name, _, arguments = control.get("custom_id", "").partition(":")
        if name == "again":
            return arguments.split(":")[2] == Kind.SOLO
        if name == "pad":
            return Press.read(arguments.split(":")[0]).game_id not in await shared_games(hosted)
    return False


async def shared_games(hosted):
    async with hosted.app.database.read() as connection:
        return set(await connection.scalars(select(games.c.id).where(games.c.kind == Kind.SHARED)))


async def test_discord_in_made_up_languages(made_up_languages, hosted, pictures):
    tour = Tour(hosted, players=GREEK, server=CYRILLIC)
    await tour.take()
    keep_pictures(tour)
    messages = tour.messages.values()
    assert len(messages) > 150 and len(pictures.texts) > 100
    assert_translated([*(message.text for message in messages), *tour.other_texts, *pictures.texts])
    assert pictures.spoilt == set()
    # A typed move has no private answer, so its refusal is on the board, in its player's language.
    # A menu of languages names each in its own.
    mixed = re.compile(rf"^⚠️ \*\*|{own_name(CYRILLIC)}")
    for_a_player = {message.id for message in messages if message.ephemeral or await is_solo_board(hosted, message)}
    for_the_wrong_reader = {
        line
        for message in messages
        for line in message.text.splitlines()
        if (CYRILLIC if message.id in for_a_player else GREEK) in languages_in(line) and not mixed.search(line)
    }
    assert for_the_wrong_reader == set()


@pytest.mark.parametrize("language", languages()[1:], ids="real_{}".format)
async def test_discord_in_a_translation(hosted, pictures, language):
    locale = _DISCORD_LOCALES.get(language, language)
    tour = Tour(hosted, players=locale, server=locale)
    await tour.take()
    keep_pictures(tour)
    assert not any("Start one with" in message.text for message in tour.messages.values())
    assert pictures.spoilt == set()


def draw_rare_pictures():
    """Draws the fullest of each kind, with the words that no short tour meets."""
    long_board = "/".join(["198765432"] * 120)
    for game in (game_on("198765432"), game_on(long_board), game_on(long_board, "random", "advanced")):
        advice = [Advice(verdict, play) for verdict in Verdict for play in (None, Add(), parse_line("a1 b1")[0])]
        for each in (*advice, Advice(Verdict.CLEAR, parse_line("a1 b1")[0], score=1248)):
            board_png(board_view(game.advised(each), Preferences(one_column=True)))
    full_field = game_on("/".join(["123456789"] * 170), "modern", "beginner")
    for game in (game_on("98", adds=0), full_field, full_field.played(Add())):
        view = board_view(game)
        board_png(view)
        record = GameRecord(1, Kind.SOLO, 1, None, 1, game, ranked=False, created_at=0, updated_at=0, ended_at=1)
        board_png(with_banner(view, record, ended_banner(record)))
    board_png(
        replace(view, banner=Banner(_("Stage {stage} cleared!", stage=12), "", _("You beat the best known par!")))
    )
    drawn = Stat(_("Duels won"), _("{won} of {played}, {drawn} drawn", won=12, played=20, drawn=3))
    stats_png(StatsView("alice", "alice", "", (drawn, Stat(_("7-day trend"), _("{change} better", change=1.5))) * 2))
    for game_type in game_types():
        layout = result_tables.best_scores(game_type)
        best = SimpleNamespace(hinted=False, ended_at=None, stage=12, score=12345)
        row = TableRow(1, "alice", "alice", layout.cells(best), you=True)
        for criterion in (Criterion.MOVES, Criterion.SCORE, Criterion.TIME):
            footer = Caption(note=result_tables.tiebreak_words(criterion))
            table_png(TableView("", "", columns=layout.columns, rows=(row,), footer_left=footer))


@pytest.mark.parametrize("language", [GREEK, CYRILLIC])
def test_rare_pictures_in_made_up_languages(made_up_languages, pictures, language):
    with speaking(language):
        draw_rare_pictures()
    assert_translated(pictures.texts)
    assert pictures.spoilt == set()


@pytest.mark.parametrize("language", languages(), ids="real_{}".format)
def test_rare_pictures_in_a_real_language(pictures, language):
    with speaking(language):
        draw_rare_pictures()
    assert pictures.spoilt == set()


def shown_on_the_page(value):
    if isinstance(value, dict):
        unshown = _UNSHOWN | {"name"} if "label" in value else _UNSHOWN  # a button's name is its typed word
        value = [item for key, item in value.items() if key not in unshown]
    if isinstance(value, list):
        return [text for item in value for text in shown_on_the_page(item)]
    return [re.sub(r"\{\w+\}", "", value)] if isinstance(value, str) else []


async def test_the_page_in_a_made_up_language(made_up_languages, hosted):
    app, alice = hosted.app, actor(locale=GREEK)
    hosted.clock.now = moment("2027-03-08 12:00")
    await plant(app)
    await clear_daily(app, alice)
    record = await start_on(app, alice, "1928")
    async with served(app) as visits:
        page = await visits.enter(link=await app.web_sessions.new_link(alice, record.id))
        for line in ("a1 c1", "hint", "add", "undo", CLEAR):
            await page.play(line)
        pressed, read = set(), 0
        while read < len(page.heard):
            nodes = objects_in(json.loads(page.heard[read]))
            requests = [node["send"] for node in nodes if "label" in node and node.get("send")]
            read += 1
            for request in requests:
                kind = request["type"], request.get("topic"), request.get("table")
                if kind not in pressed and request["type"] != "play":
                    pressed.add(kind)
                    await page.ask(**request)
    assert len(pressed) > 12
    assert_translated(shown_on_the_page([json.loads(message) for message in page.heard]))


async def test_the_page_follows_the_browser_until_it_knows_the_player(made_up_languages, hosted):
    async with served(hosted.app) as visits:
        async with visits.client.get(visits.address, headers={"Accept-Language": "ja, uk-UA;q=0.8, en;q=0.5"}) as index:
            assert 'lang="uk"' in await index.text()
        for locale, language in ((None, CYRILLIC), (GREEK, GREEK)):
            link = await hosted.app.web_sessions.new_link(actor(locale=locale), None)
            page = await visits.connect(**{"Accept-Language": "uk"})
            await page.socket.send_json({"type": "hello", "session": language * 32, "link": link})
            assert (await page.receive("welcome"))["language"] == language


def test_the_plain_terminal_follows_the_system(made_up_languages, monkeypatch, capsys):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "el_GR.UTF-8")
    lines = ["help", "a1 c1", "a1 b1", "αναίρεση", "add", "restart", "x", CLEAR, "tutorial", "hint", "quit"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    assert main(["play", "--board", "1928"]) == 0
    said = capsys.readouterr().out
    assert languages_in(said) == {GREEK}
    typed_words = r"(?m): [a-z][a-zN0-9, ]+\.$"  # a list of them, at the end of a line
    assert_translated([re.sub(typed_words, "", said)])
