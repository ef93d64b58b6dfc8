"""Every screen of the terminal: nothing is left in English, or lost from a window of the usual size."""

import io
import re
import sys
from functools import partial
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.game.actions import Cell
from bot.game.registry import taught_games
from bot.terminal.controller import Controller
from bot.terminal.frame import frame
from bot.terminal.grid import Span
from bot.terminal.hot_keys import hot_keys
from bot.terminal.saves import Saves
from bot.terminal.session import Session, hinted
from tests.support.contests import CLEAR
from tests.support.games import game_on
from tests.support.languages import GREEK, TRANSLATIONS, assert_translated, languages_in
from tests.support.puzzles import wrong_moves
from tests.support.transcript import written_in
from translation import Markup, marked_up, speaking

COLUMNS, LINES = 80, 24


def screens(folder):
    """Yields the controller at each screen of the full-screen game."""

    def playing(name, *board, **options):
        return Controller(Session(Saves(folder / name), game_on(*board, **options).setup, "match", None))

    yield from a_game_and_its_review(playing("slip", "1189955", adds=0))
    yield from the_menus(playing("fork", "4......../24......9"))
    yield playing("long", "12" * 751, "modern", "pro")
    won = playing("won", "37", "modern")
    won.play_line("a1 b1")
    yield won
    yield from a_puzzle(playing("puzzle", "37"))
    yield from the_lessons(playing("lessons", "37"))


def a_game_and_its_review(controller):
    yield controller
    for line in ("hint", "f1 g1; d1 e1; a1 b1"):
        controller.play_line(line)
        yield controller
        if asked := controller.thinking_about:
            controller.show_hint(asked, hinted(asked))
            yield controller
    controller.ask_for_review()
    yield controller
    controller.show_review(controller.reviewing, controller.reviewing())
    yield controller
    for step in (partial(controller.session.review.follow, "other"), controller.practise, controller.leave):
        step()
        yield controller


def a_puzzle(controller):
    with patch("bot.terminal.puzzles.fresh_seed", return_value=1):
        controller.next_puzzle()
    yield controller
    controller.play_line(str(wrong_moves(controller.session.game)[0]))
    yield controller
    controller.show_solution()
    while not controller.session.game.position.ending:
        yield controller
        controller.enter()
    yield controller


def the_menus(controller):
    for cell in (Cell(1, 0), Cell(2, 1)):
        controller.touch(cell)
        yield controller
    controller.enter()
    controller.play_line("restart")
    yield controller
    for step in (controller.escape, controller.offer_games, controller.enter, controller.offer_tutorials):
        step()
        yield controller
    controller.escape()
    controller.show_help()
    for _page in range(5):
        yield controller
        controller.move(LINES - 4)


def the_lessons(controller):
    for game in taught_games():
        controller.session.learn(game.key)
        for lesson in game.lessons:
            controller.toggle_bonus()
            for task in lesson.tasks:
                for line in ("a1 a1", task.answer):
                    yield controller
                    controller.play_line(line)
            yield controller
            controller.next_lesson()


def text_of(controller, columns=COLUMNS):
    """Returns the screen's words, once it has checked that all of them fit."""
    keys = [key.label for key in hot_keys(controller, quit_game=print) if key.listed]
    lines = ["".join(span.text for span in line) for line in frame(controller, [*map(Span, keys)], columns, LINES)]
    assert max(map(len, lines)) <= columns
    text = " ".join(lines)
    if columns == COLUMNS:
        told = [] if controller.is_covered else [*controller.session.lines(), *controller.session.warnings()]
        choices = [str(choice.label) for choice in controller.menu.choices] if controller.menu else []
        assert [each for each in (*keys, *told, *choices) if _squeezed(each) not in _squeezed(text)] == []
    return text


def _squeezed(text):
    return re.sub(r"[\s`]", "", text)


def test_the_full_screen_game_in_a_made_up_language(made_up_languages, transcript, tmp_path):
    with speaking(GREEK), marked_up(Markup(quotes="“{}”")):
        assert_translated(map(text_of, screens(tmp_path)))
        assert_translated([text_of(next(screens(tmp_path)), columns=20)])
    drawing = (f"bot/terminal/{name}.py" for name in ("frame", "grid", "hot_keys", "controller"))
    assert transcript.unsaid(written_in(*drawing)) == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_full_screen_game_fits_in_a_real_language(language, tmp_path):
    with speaking(language):
        assert len({*map(text_of, screens(tmp_path))}) > 50


def test_the_plain_game_follows_the_system(made_up_languages, monkeypatch, capsys):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "el_GR.UTF-8")
    playing = ["help", "a1 c1", "a1 b1", "αναίρεση", "add", "row 1", "look a1", "restart", "x", "skip", CLEAR]
    reviewing = ["review", "next", "other", "best", "x", "first", "try", "leave"]
    lines = [*playing, *reviewing, "tutorial", "hint", "skip", "leave", "new", "quit"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    assert main(["play", "--board", "1928"]) == 0
    said = capsys.readouterr().out
    assert languages_in(said) == {GREEK}
    typed_words = r"(?m): [a-z][a-zN0-9, ]+\.$"  # a list of them, at the end of a line
    assert_translated([re.sub(typed_words, "", said)])
