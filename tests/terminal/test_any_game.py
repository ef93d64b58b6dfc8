"""The terminal knows games only through the registry, and words only through `translation`."""

import json
from typing import ClassVar

import pytest

from bot.game.descriptions.game_type import GameType
from bot.game.registry import default_game, registered
from bot.terminal.controller import Controller
from bot.terminal.frame import frame
from bot.terminal.grid import Span
from bot.terminal.hot_keys import hot_keys
from bot.terminal.json_lines import play_json
from bot.terminal.saves import Saves
from bot.terminal.session import Session
from tests.support.games import game_on
from tests.support.languages import GREEK
from translation import later, speaking


class Tiny(GameType):
    """Has no levels, no help and no tutorial."""

    key = "tiny"
    name = goal = later("Tiny")
    rules = default_game().rules
    variants: ClassVar = {"tiny": name}
    adds = 1

    def first_sheet(self, variant, seed):
        return bytes([3, 7, 9, 1])


@pytest.fixture
def controller(tmp_path):
    return Controller(Session(Saves(tmp_path), game_on("3791").setup, "match", None))


@pytest.fixture
def greek(made_up_languages):
    with speaking(GREEK):
        yield


def screen(controller):
    keys = [Span(key.label) for key in hot_keys(controller, quit_game=print) if key.listed]
    return "\n".join("".join(span.text for span in line) for line in frame(controller, keys, 80, 24))


def test_a_new_game_is_in_the_menu_and_is_played_and_saved(controller):
    with registered(Tiny()):
        controller.offer_games()
        controller.choose([str(choice.label) for choice in controller.menu.choices].index("Tiny"))
        controller.session.welcome()
        controller.play_line("a1 b1")
        assert "Tiny" in screen(controller) and controller.session.step is None
        assert controller.session.saves.game("tiny").position.score == 2


def test_a_new_game_is_on_the_command_line(sitting):
    with registered(Tiny()):
        said = sitting(["tutorial", "a1 b1"], "--game", "tiny", attended=False)
    assert "no tutorial" in said and " 1 · · 9 1" in said


def test_json_stays_in_english(greek, capsys):
    play_json(game_on("3791"), ["a1"])
    assert "A move needs two cells, like `b3 c4`." in json.loads(capsys.readouterr().out.splitlines()[-1])["message"]
