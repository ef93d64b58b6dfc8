import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.actions import Add
from bot.game.advice import Advice, Par, Plan, Verdict
from bot.game.board import digits_to_text
from bot.game.deal import deal
from bot.game.errors import Illegal
from bot.game.history import UNDO_DEPTH, final_line
from bot.game.notation import parse_line
from bot.game.picking import match_for
from bot.game.snapshot import NewerFormat, dump_game, dump_par, load_game, load_par
from tests.support.games import after, game_on, histories


@given(histories(), st.integers(1, 50))
def test_undo_restores_the_position_and_the_credits(games, steps):
    games = [game for game in games if not game.position.ending]
    undone, earlier = games[-1].undone(steps), games[max(0, len(games) - 1 - steps)]
    assert (undone.position, undone.steps, undone.credits) == (earlier.position, earlier.steps, earlier.credits)
    assert undone.matches == games[-1].matches
    assert games[-1].earlier_positions() == [game.position for game in games[-2::-1]]


@given(histories())
def test_a_saved_game_loads_as_it_was(games):
    line = tuple(game.last.play for game in games[1:])
    advised = games[0].advised(Advice(Verdict.CLEAR, line[0], 1, 30, 2, Plan(games[0].position, line)))
    for game in (games[0], games[-1], advised):
        assert load_game(dump_game(game)) == game
    par = Par(line, 1, 14, 200, True)
    assert load_par(dump_par(par)) == par


def test_a_save_from_a_later_release_is_refused():
    with pytest.raises(NewerFormat):
        load_game(json.dumps(json.loads(dump_game(game_on("37"))) | {"format": 2}))


def test_format_1_stays_readable():
    saved = (
        '{"format":1,"setup":{"variant":"match","level":null,"seed":1,"digits":"379155","adds":4,"one_sheet":false'
        '},"position":{"board":["..91559155",[1,2],3],"adds_left":3,"score":2,"stage":1,"moves":1,"adds":1,"drawn"'
        ':0,"bonuses_spent":0,"ending":null},"anchor":{"board":["379155",[1],2],"adds_left":4,"score":0,"stage":1,'
        '"moves":0,"adds":0,"drawn":0,"bonuses_spent":0,"ending":null},"steps":[["a1 b1",7],["add",7]],"last":{"ce'
        'lls":[],"digits":[],"shape":"line","points":0,"bonus":false,"rows_gone":[],"added":4,"cleared":null},"tur'
        'n":2,"sheet":0,"matches":1,"hints":0,"reviewed":0,"advice":null,"plan":null,"credits":{"7":[1,2]}}'
    )
    game = load_game(saved)
    assert (game.position.board.rows(), game.position.score, game.credits) == ({1: "..9155915", 2: "5"}, 2, {7: (1, 2)})
    assert str(game.undone(2).position.board) == "379155"


def test_undo_steps_back_across_a_cleared_sheet():
    cleared = after(game_on("37"), "a1 b1")
    assert cleared.undone().position == game_on("37").position
    assert (cleared.sheet, cleared.undone().sheet) == (1, 2)


def test_restart_deals_the_same_stages_again():
    cleared = after(game_on("37"), "a1 b1")
    assert cleared.restarted().position.score == 0
    assert after(cleared.restarted(), "a1 b1").position == cleared.position


def test_a_long_game_keeps_a_bounded_past():
    game, positions = game_on("1" * 2000, "classic", "pro"), []
    for _ in range(900):
        positions.append(game.position)
        game = game.played(match_for(game.position.board, next(game.rules.moves(game.position.board))))
    assert UNDO_DEPTH <= len(game.steps) < 2 * UNDO_DEPTH
    assert game.undone(UNDO_DEPTH).position == positions[-UNDO_DEPTH]
    with pytest.raises(Illegal, match="no further"):
        game.undone(900).undone()


def test_the_hint_mark_survives_undo_and_restart():
    hinted = game_on("3791").advised(Advice(Verdict.ADD_FIRST, Add()))
    assert after(hinted, "a1 b1").undone().restarted().hints == 1
    assert after(hinted, "a1 b1").advice is None


def test_going_back_to_a_reviewed_sheet_counts_as_a_hint():
    reviewed = replace(after(game_on("37"), "a1 b1"), reviewed=1)
    assert (after(reviewed, "add").undone().hints, reviewed.undone().hints, reviewed.restarted().hints) == (0, 1, 1)


def test_the_final_line_leaves_out_what_was_taken_back():
    assert final_line(parse_line("add; restart; a1 b1; add; c1 d1; undo 2; e1 f1")) == parse_line("a1 b1; e1 f1")


def test_a_seed_deals_the_same_digits_for_ever():
    assert digits_to_text(deal(1, "sheet2", 35)) == "94682694572675687735965781294721443"


@given(st.integers(), st.integers(0, 100), st.integers(0, 100))
def test_a_stream_can_be_entered_anywhere(seed, skip, count):
    assert deal(seed, "adds", count, skip) == deal(seed, "adds", skip + count)[skip:]


def test_digits_are_dealt_evenly():
    counts = Counter(deal(0, "field", 90_000))
    assert set(counts) == set(range(1, 10)) and all(9600 < count < 10_400 for count in counts.values())
