"""In a language whose catalogue has no Latin letters, nothing about a board is left in English."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app.analysis.findings import findings
from bot.app.learning.help_topics import illustration
from bot.app.learning.tutorial import Step
from bot.app.views import narrate
from bot.app.views.board_view import board_view
from bot.game.actions import Add, Hint, Match, Restart, Undo
from bot.game.advice import Advice, Par, Verdict
from bot.game.board import Cell
from bot.game.registry import taught_games
from bot.game.rules import ClearedSheet
from bot.game.turns import take_turn
from bot.records import Preferences
from bot.solver.review import Review, Slip
from renderers.text import alt_text
from tests.support.games import histories
from tests.support.languages import GREEK, catalogues_in, languages_in
from translation import speaking

small = st.integers(0, 2)
cells = st.builds(Cell, st.integers(1, 6), st.integers(0, 8))
matches = st.builds(Match, st.lists(cells, min_size=2, max_size=3).map(tuple), st.booleans())
pars = st.builds(Par, st.just(()), small, small, small, st.booleans(), st.just(0), st.integers(1, 7))
slips = st.none() | st.builds(Slip, st.just(0), st.just(Add()), st.just(Add()), st.booleans())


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


@settings(max_examples=40)
@given(histories(1), pars, st.none() | st.builds(ClearedSheet, small, small, small, small), slips, slips)
def test_a_review(games, par, cleared, clear_lost, par_lost):
    assert english_in(*findings(games[0].setup, 1, (), cleared, par, Review(clear_lost, par_lost, ()))) == []


@pytest.mark.parametrize("game", taught_games(), ids=str)
def test_every_lesson_and_help_topic(game):
    for place in range(sum(len(lesson.tasks) for lesson in game.lessons)):
        start = Step(game.key, place)
        for step in (start, start.attempt([Hint()]), start.attempt([Add()]), replace(start, solved=True)):
            assert (
                english_in(step.heading, *step.lines(), step.nudge, step.task.nudge, alt_text(step.view(Preferences())))
                == []
            )
    for topic in game.topics:
        assert english_in(topic.heading, *topic.points, alt_text(illustration(game.key, topic, Preferences()))) == []
