"""Each reason that a review gives, against brute force."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.game.actions import Cell
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.solver import coach as coaching
from bot.solver import reasons
from bot.solver import review as reviewing
from bot.solver.coach import Goal, coach
from bot.solver.interface import find_par
from bot.solver.match.solver import why_add_is_needed
from tests.solver.doodle import support as doodle
from tests.solver.match import support as match
from tests.solver.support import AMPLE, played_at_random, seeds, ticks, unrated_par
from tests.support.games import game_on


def groups_with(digit, others):
    """Every set of the other digits' places that makes a move with it, wherever they stood."""
    for size in range(1, min(len(others), 9) + 1):
        for places in combinations(range(len(others)), size):
            chosen = [others[place] for place in places]
            if chosen == [digit] or digit + sum(chosen) == 10:
                yield places


@cache
def splits(digits):
    if not digits:
        return True
    *others, last = digits
    rests = {
        tuple(each for place, each in enumerate(others) if place not in taken) for taken in groups_with(last, others)
    }
    return any(map(splits, rests))


def has_partner(board, cell):
    others = list(board.live)
    others.remove(board.digit_at(cell))
    return any(groups_with(board.digit_at(cell), others))


def assert_true_of_the_digits(reason, board):
    assert match.brute_best(board.digits, 0) is None
    match reason:
        case reasons.OddSum(total):
            assert total == sum(board.live) and total % 2
        case reasons.NoPartner(cell, digit):
            assert board.digit_at(cell) == digit and not has_partner(board, cell)
        case _:
            assert reason == reasons.NoSplit() and not splits(tuple(sorted(board.live)))


def assert_true_of_the_mistake(mistake, par, before, after):
    position, finish = after.position, match.best_finish(after)
    match mistake.reason:
        case reasons.Stuck():
            assert not match.matches(after) and not position.adds_left and position.board.live
        case reasons.AddSpent(adds):
            assert before.position.adds == adds == par.adds == position.adds - 1
        case reasons.AddNeeded():
            assert finish is None or finish[0] > par.adds
        case reasons.MoreMoves(least, par_moves):
            assert finish[0] == par.adds and par.moves == par_moves < least <= finish[1]
        case None:
            assert mistake.goal is Goal.CLEAR and finish is None
        case reason:
            assert_true_of_the_digits(reason, position.board)
            assert position.adds == par.adds if mistake.goal is Goal.PAR else not position.adds_left
            assert not isinstance(reason, reasons.NoPartner) or has_partner(before.position.board, reason.cell)


def checked_mistakes(line, games):
    game = games[0]
    par = unrated_par(game)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(coaching, "_REASON_SECONDS", AMPLE)
        found = coach(Line.of(game.setup, 1, line), par, AMPLE)
    for mistake in found.mistakes:
        index, better = mistake.index, mistake.better
        assert_true_of_the_mistake(mistake, par, games[index], games[index + 1])
        assert better.cleared and better.texts[:index] == found.played.texts[:index] and better[index] != line[index]
        assert mistake.goal is Goal.CLEAR or (better.cleared.adds, better.cleared.moves) == (par.adds, par.moves)
    if found.obstacle == reasons.Stuck():
        assert not match.matches(game)
    elif found.obstacle:
        assert_true_of_the_digits(found.obstacle, game.position.board)
    return found.mistakes


@settings(max_examples=100)
@given(match.small_games, seeds)
def test_every_number_match_reason_is_true(game, seed):
    assume(match.best_finish(game))
    checked_mistakes(*played_at_random(game, seed, 99))


# An odd sum is never a mistake's reason: a move keeps the sum odd or even, and an Add makes it even.
@pytest.mark.parametrize(
    ("board", "adds", "typed", "goal", "reason"),
    [
        ("118", 0, "a1 b1", Goal.CLEAR, reasons.NoPartner(Cell(1, 2), 8)),
        (".331311", 1, "b1 c1", Goal.PAR, reasons.NoPartner(Cell(1, 4), 3)),
        ("22222", 1, "a1 b1", Goal.PAR, reasons.NoSplit()),
        ("3..4.9..4", 1, "add; a1 a2 b2", Goal.CLEAR, reasons.NoSplit()),
        ("9.2.9.2.", 1, "add; c1 c2; a1 b2", Goal.CLEAR, reasons.Stuck()),
        ("6.4", 1, "add", Goal.PAR, reasons.AddSpent(0)),
        (".1.1.21.9/181", 1, "i1 c2", Goal.PAR, reasons.AddNeeded()),
        ("1144", 0, "a1 b1", Goal.PAR, reasons.MoreMoves(2, 1)),
        (".1.1.21.9/181", 0, "i1 c2", Goal.CLEAR, None),
    ],
)
def test_each_kind_of_number_match_reason_is_given_and_true(board, adds, typed, goal, reason):
    games, line = [match.game_on(board, adds)], parse_line(typed)
    for play in line:
        games.append(games[-1].played(play))
    mistake = checked_mistakes(line, games)[-1]
    assert (mistake.goal, mistake.reason) == (goal, reason)


@settings(max_examples=300)
@given(st.text("111223345567789", min_size=1, max_size=9))
def test_the_digits_get_a_reason_exactly_when_they_do_not_split(digits):
    board = game_on(digits).position.board
    reason = why_add_is_needed(board)
    assert (reason is None) == splits(tuple(sorted(board.live)))
    if reason:
        assert_true_of_the_digits(reason, board)


@settings(max_examples=40)
@given(doodle.lines_to_review(most_live=6))
def test_no_doodle_digits_clear_scores_under_the_figure_given(drawn):
    score, line, games = drawn
    game = games[0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviewing, "Budget", ticks)
        patch.setattr(coaching, "Budget", lambda _seconds: ticks(200))
        par = replace(unrated_par(game), score=score)
        mistake = coach(Line.of(game.setup, 1, line), par, 3000).mistake()
    assume(mistake and mistake.reason)
    least, after = mistake.reason.least, games[mistake.index + 1].position
    assert least > mistake.reason.par_score == par.score
    assert doodle.brute_best(game.rules, after, least - 1) is None


def coached(game, typed, seconds=AMPLE):
    return coach(Line.of(game.setup, 1, parse_line(typed)), find_par(game.setup, 1, AMPLE), seconds)


def test_a_lost_field_blames_the_add_that_overfilled_it():
    found = coached(game_on("55", "modern", "pro"), "; ".join(["add"] * 11))
    assert [mistake.reason for mistake in found.mistakes] == [reasons.HigherScore(4, 2), reasons.FieldFull(3000)]
    assert found.mistake().goal is Goal.CLEAR and found.mistake(Goal.PAR).index == 0


def test_an_odd_sum_explains_why_par_takes_an_add():
    assert coached(game_on("377"), "a1 b1; add; c1 d1").obstacle == reasons.OddSum(17)


def test_a_slip_that_is_not_proved_gets_no_reason():
    [mistake] = coached(game_on("11899", adds=0), "a1 b1; d1 e1", seconds=0).mistakes
    assert not mistake.proved and mistake.reason is None
