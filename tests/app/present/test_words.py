"""In a language whose catalogue has no Latin letters, nothing about a board is left in English."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app.analysis.findings import lesson_text
from bot.app.present import narrate
from bot.app.present.board_view import board_view
from bot.app.present.help_topics import illustration
from bot.app.present.lesson import lesson_panel
from bot.game.actions import Add, Cell, Hint, Match, Restart, Undo
from bot.game.advice import Advice, Verdict
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import taught_games
from bot.game.turns import take_turn
from bot.game.tutorial import LessonStep
from bot.records import Preferences
from bot.solver.finish.lead import find_lead
from renderers.text import alt_text
from tests.support.games import game_on, histories
from tests.support.languages import GREEK, catalogues_in, languages_in
from translation import speaking

small = st.integers(0, 2)
cells = st.builds(Cell, st.integers(1, 6), st.integers(0, 8))
matches = st.builds(Match, st.lists(cells, min_size=2, max_size=3).map(tuple), st.booleans())


@pytest.fixture(autouse=True, scope="module")
def no_latin(made_up_folder):
    with catalogues_in(made_up_folder), speaking(GREEK):
        yield


def english_in(*texts):
    """Leaves out what a player would type, which is the same in every language."""
    text = re.sub("`.*?`", "", " ".join(map(str, texts)))
    assert languages_in(text) == {GREEK}
    return re.findall("[A-Za-z]{2,}", text)


@settings(max_examples=60)
@given(histories(), matches | st.sampled_from([Add(), Undo(2), Restart()]), st.sampled_from(Verdict), small)
def test_a_turn_its_hint_and_its_board(games, action, verdict, count):
    turn = take_turn(games[-1], [action])
    hinted = turn.game.advised(Advice(verdict, Add(), adds=count, undos=count))
    said = [narrate.headline(turn), *narrate.news(turn), *narrate.situation(turn.game), turn.refusal or ""]
    assert english_in(*said, narrate.hint_text(hinted), *(alt_text(board_view(g)) for g in (turn.game, hinted))) == []


@pytest.mark.parametrize("typed", ["add", "e1 f1; add", "a1 b1; c1 d1; e1 f1", "a1 d1; e1 f1", "a1 d1", "e1 f1"])
def test_a_review(typed):
    played = Line.of(game_on("114455").setup, 1, parse_line(typed))
    assert english_in(lesson_text(played, find_lead(played, 60))) == []


@pytest.mark.parametrize("game", taught_games(), ids=str)
def test_every_lesson_and_help_topic(game):
    for place in range(sum(len(lesson.tasks) for lesson in game.lessons)):
        start = LessonStep(game.key, place)
        for step in (start, start.attempt([Hint()]), start.attempt([Add()]), replace(start, solved=True)):
            panel = lesson_panel(step, Preferences(), has_moved=step.solved)
            said = panel.title, *panel.status.news, *(offer.label for offer in panel.offers)
            assert english_in(*said, step.nudge, step.task.nudge, alt_text(panel.board.picture(Preferences()))) == []
    for topic in game.topics:
        assert english_in(topic.heading, *topic.points, alt_text(illustration(game.key, topic, Preferences()))) == []
