"""The pictures that the tour of Discord does not meet: nothing in them is left in English or cut off."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.app.analysis.review_views import Track
from bot.app.modes.solo import SoloMode
from bot.app.present import result_tables
from bot.app.present.board_view import board_view
from bot.app.present.game import GameReport, game_panel
from bot.cogs.board.replay_drawing import draw_replay
from bot.game.actions import Add
from bot.game.advice import Advice, Verdict
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import game_types
from bot.game.turns import Turn
from bot.records import GameRecord, Kind, Preferences
from renderers.image import board_png
from renderers.results import stats_png, table_png
from renderers.tables import StatsView, TableRow, TableView
from renderers.view import Banner, Stat
from tests.support.contests import CLEAR
from tests.support.games import after, game_on
from tests.support.languages import CYRILLIC, GREEK, assert_translated
from translation import _, current_language, languages, ngettext, speaking


def draw_hints():
    long_board, [match] = "/".join(["198765432"] * 120), parse_line("a1 b1")
    advice = [Advice(verdict, play) for verdict in Verdict for play in (None, Add(), match)]
    for game in (game_on("198765432"), game_on(long_board), game_on(long_board, "random", "advanced")):
        for each in (*advice, Advice(Verdict.CLEAR, match, score=1248)):
            board_png(board_view(game.advised(each), Preferences(one_column=True)))


def draw_endings():
    full_field = game_on("/".join(["123456789"] * 170), "modern", "beginner")
    for game in (game_on("98", adds=0), after(game_on("1928"), CLEAR), full_field, full_field.played(Add())):
        view = board_view(game)
        board_png(view)
        record = GameRecord(1, Kind.SOLO, 1, None, 1, game, ranked=False, created_at=0, updated_at=0, ended_at=1)
        board_png(game_panel(GameReport(record, SoloMode(), Turn(game))).board.picture(Preferences()))
    beaten = Banner(_("Stage {stage} cleared!", stage=12), "", _("Your first cleared board. Well done!"))
    board_png(replace(view, banner=beaten))


def draw_replays():
    line = Line.of(game_on("1928").setup, 1, parse_line(CLEAR))
    for track in Track:
        draw_replay(line, Preferences(), str(track.label), current_language(), seconds=1)


def draw_stats():
    duels = ngettext("{won} of {played}, {count} drawn", "{won} of {played}, {count} drawn", 3, won=12, played=20)
    for trend in (_("{change} better", change=1.5), _("{change} worse", change=1.5)):
        stats_png(StatsView("alice", "alice", "", (Stat(_("Duels won"), duels), Stat(_("7-day trend"), trend)) * 2))


def draw_tables():
    bests = [SimpleNamespace(hinted=ended, ended_at=ended or None, stage=12, score=12345) for ended in (False, True)]
    for game_type in game_types():
        layout = result_tables.best_scores(game_type)
        rows = tuple(TableRow(1, "alice", "alice", layout.cells(best), you=True) for best in bests)
        for footer in (
            _("Equal moves: the quicker player wins"),
            _("First place was won under the old rules"),
            _("Ranked by the old rules"),
        ):
            table_png(TableView("", "", columns=layout.columns, rows=rows, footer_right=footer))


def draw_rare_pictures():
    for draw in (draw_hints, draw_endings, draw_replays, draw_stats, draw_tables):
        draw()


@pytest.mark.parametrize("language", [GREEK, CYRILLIC])
def test_rare_pictures_in_made_up_languages(made_up_languages, lettered, language):
    with speaking(language):
        draw_rare_pictures()
    assert_translated(lettered.texts)
    assert lettered.spoilt == set()


@pytest.mark.parametrize("language", languages())
def test_rare_pictures_in_a_real_language(lettered, language):
    with speaking(language):
        draw_rare_pictures()
    assert lettered.spoilt == set()
