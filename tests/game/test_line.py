"""A line's steps, and the practice games that start on one."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.errors import Illegal
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.snapshot import dump_game, load_game, sheet_key
from tests.support.games import after, game_on, histories


def first_sheet(games):
    games = [game for game in games if game.position.stage == 1]
    return games, Line.of(games[0].setup, 1, [game.last.play for game in games[1:]])


@given(histories(50))
def test_each_step_is_the_position_that_play_reached(history):
    games, line = first_sheet(history)
    assert [line.position(count) for count in range(len(line) + 1)] == [game.position for game in games]
    assert [line.game(count).last for count in range(len(line) + 1)] == [game.last for game in games]


@given(histories(50), st.integers(0, 50))
def test_practice_is_stored_undone_and_restarted_to_its_own_start(history, count):
    games, line = first_sheet(history)
    count %= len(games)
    game = line.practice(count)
    rest = list(line)[count:]
    for play in rest:
        game = load_game(dump_game(game.played(play)))
    assert game.position == games[-1].position
    assert Line.on_stage(game.setup, game.origin, rest, 1).texts == line.texts
    assert sheet_key(game.setup, 1) == sheet_key(games[0].setup, 1)
    if rest and not game.position.ending:
        assert game.undone(99).position == game.restarted().position == games[count].position
        with pytest.raises(Illegal, match="Nothing to undo"):
            game.undone(99).undone()


def test_practice_on_a_later_stage_has_that_sheet_and_not_the_seed_of_the_next():
    game = after(game_on("37"), "a1 b1; add")
    line = Line.on_stage(game.setup, None, parse_line("a1 b1; add"), 2)
    practice = line.practice(1)
    assert practice.position == replace(game.position, stage=1, score=0)
    assert practice.setup.one_sheet and practice.setup.seed != game.setup.seed
    assert sheet_key(practice.setup, 1) == sheet_key(game.setup, 2)


def test_an_ordinary_game_is_saved_as_it_always_was():
    assert "origin" not in dump_game(game_on("37"))
