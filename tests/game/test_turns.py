"""A line of actions, and the words for what it did."""

from dataclasses import replace

import pytest

from bot.app.present import narrate, par_words
from bot.game.advice import Advice, Par, Verdict
from bot.game.errors import Foul
from bot.game.notation import parse_line
from bot.game.rules import ClearedSheet
from bot.game.turns import NeedsConfirmation, take_turn
from tests.support.games import after, game_on


def turn_of(game, line, **options):
    return take_turn(game, parse_line(line), **options)


@pytest.mark.parametrize(
    ("board", "line", "applied"),
    [
        ("12349", "a1 b1 c1 d1", ["a1 b1 c1 d1"]),
        ("37919", "a1 b1 c1 d1", ["a1 b1", "c1 d1"]),
        ("12349", "d1 a1", ["a1 b1 c1 d1"]),
        ("37919", "a1 b1; undo 9", ["a1 b1", "undo"]),
    ],
)
def test_actions_are_recorded_as_they_were_understood(board, line, applied):
    assert [str(action) for action in turn_of(game_on(board), line).applied] == applied


def test_a_batch_stops_at_the_first_refusal():
    turn = turn_of(game_on("379131554"), "a1 b1 c1 d1 e1 f1 g1 h1")
    assert turn.game.position.score == 4
    assert str(narrate.refusal_text(turn)) == (
        "Played 2 of 4. Stopped at E1 F1. E1 is 3 and F1 is 1: not equal, and they make 4, not 10. Not played: `g1 h1`."
    )


@pytest.mark.parametrize("line", ["; ".join(["add", "undo"] * 26), " ".join(["a1 b1"] * 51)])
def test_a_line_holds_fifty_actions(line):
    turn = turn_of(game_on("3791"), line)
    assert not turn.applied and "the most at once is 50" in str(narrate.refusal_text(turn))
    assert len(turn_of(game_on("3791"), "; ".join(["add", "undo"] * 25)).applied) == 50


@pytest.mark.parametrize("line", ["undo; " * 20, "add; undo; " * 20, "undo 2; add; " * 10])
def test_a_line_of_many_undos_replays_the_game_once(line, monkeypatch):
    moves = "; ".join(f"{letter}{row} {letter}{row + 1}" for letter in "abcdefg" for row in (1, 3, 5, 7))
    game = turn_of(game_on("1" * 80, "modern"), moves).game
    one_by_one = game
    for action in parse_line(line):
        one_by_one = take_turn(one_by_one, [action]).game
    plays, play = [], type(game.rules).play
    monkeypatch.setattr(type(game.rules), "play", lambda *arguments: plays.append(1) or play(*arguments))
    turn = turn_of(game, line)
    assert not turn.refusal and turn.game == one_by_one
    assert len(plays) <= len(game.steps) + 2 * line.count("add")


def test_undos_in_a_row_are_told_as_one():
    turn = turn_of(game_on("3791"), "add; undo; add; add; add; undo; undo 2")
    assert str(narrate.headline(turn)) == "Undid 3 steps"


def test_a_hint_counts_only_for_the_position_that_the_line_ends_on():
    assert turn_of(game_on("3791"), "a1 b1; hint").wants_hint
    assert not turn_of(game_on("3791"), "hint; a1 b1").wants_hint


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (game_on("12" * 751, "modern"), "add"),
        (after(game_on("3791"), "a1 b1"), "restart"),
        (game_on("3791").played(parse_line("a1 b1")[0], player=2), "undo"),
    ],
)
def test_what_cannot_be_taken_back_or_is_anothers_asks_first(game, line):
    assert isinstance(turn_of(game, line, player=1).refusal, NeedsConfirmation)
    assert turn_of(game, line, player=1, confirmed=True).applied


def test_a_restart_asks_first_even_when_undo_can_go_no_further():
    game = after(game_on("3791"), "a1 b1")
    assert isinstance(turn_of(replace(game, anchor=game.position, steps=()), "restart").refusal, NeedsConfirmation)
    assert turn_of(game.undone(), "restart").applied


@pytest.mark.parametrize("line", ["restart", "undo"])
def test_a_finished_game_is_refused_without_asking_first(line):
    won = after(game_on("37", "classic"), "a1 b1")
    assert turn_of(won, line, player=1).refusal.cause is Foul.FINISHED


def test_the_news():
    turn = turn_of(game_on("121212124/25....3"), "a2 g2")
    assert str(narrate.headline(turn)) == "A2 G2 · 2 + 5 + 3 · +17"
    assert list(map(str, narrate.news(turn))) == ["Row 2 gone."]
    assert list(map(str, narrate.situation(game_on("12")))) == ["No moves left: Add."]


@pytest.mark.parametrize(
    ("board", "cells", "printed"), [("1234", "a1 b1 c1 d1", "A1 D1"), ("4......../24", "a1 a2 b2", "A1 A2 B2")]
)
def test_a_hint_prints_every_cell_when_its_ends_would_name_another_move(board, cells, printed):
    game = game_on(board).advised(Advice(Verdict.CLEAR, parse_line(cells)[0], adds=0))
    assert str(narrate.hint_text(game)).startswith(f"Hint: {printed} (")


@pytest.mark.parametrize(
    ("adds", "moves", "verdict"),
    [
        (1, 14, "Best known!"),
        (1, 16, "Best known: 1 add, 14 moves"),
        (2, 12, "Best known: 1 add, 14 moves"),
        (0, 17, "A new best!"),
    ],
)
def test_a_clear_is_compared_with_par(adds, moves, verdict):
    said = par_words.against_par("match", Par((), 1, 14, 0, False), ClearedSheet(1, adds, moves, 0))
    assert str(said).startswith("You: ") and str(said).endswith(f"{moves} moves · {verdict}")
