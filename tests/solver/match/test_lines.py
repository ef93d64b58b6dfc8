import pytest
from hypothesis import given, settings

from bot.game.advice import Verdict
from bot.game.deal import deal
from bot.solver.budget import Budget
from bot.solver.match import lines, search, stretch, thin
from bot.solver.match.lines import any_line, best_line
from bot.solver.match.sheet import ADD, MOST_DIGITS, to_plays
from tests.solver.match.support import brute_best, brute_verdict, clears, dealt, game_on, scattered, small_games
from tests.solver.support import AMPLE, ticks


def check_against_brute_force(game):
    board, adds = game.position.board, game.position.adds_left
    found = any_line(board.digits, adds, Budget(AMPLE))
    assert found.verdict is brute_verdict(board.digits, adds)
    if found.clears:
        steps, proved = best_line(board.digits, found.steps, Budget(AMPLE))
        assert proved
        assert (steps.count(ADD), len(steps) - steps.count(ADD)) == brute_best(board.digits, adds)
        assert clears(game, to_plays(board, found.steps))
        assert clears(game, to_plays(board, steps))
    return found.verdict


def check_games_of_every_verdict():
    games = [scattered(seed, 13, 45) for seed in range(150)] + [scattered(seed, 6, 27, adds=1) for seed in range(150)]
    assert set(map(check_against_brute_force, games)) == {Verdict.CLEAR, Verdict.ADD_FIRST, Verdict.DEAD}


@settings(max_examples=400)
@given(small_games)
def test_verdicts_and_best_lines_equal_brute_force(game):
    check_against_brute_force(game)


def test_restarting_and_forgetting_change_no_answer(monkeypatch):
    for name, value in {"_RUN_NODES": 0, "_MEMORY": 60, "_WEIGH_EVERY": 16}.items():
        monkeypatch.setattr(search, name, value)
    monkeypatch.setattr(stretch, "_OPEN_ADDS", 1)
    check_games_of_every_verdict()


def test_thinning_changes_no_answer(monkeypatch):
    monkeypatch.setattr(lines, "_LARGE_DIGITS", 3)
    for name, value in {"_THIN_DIGITS": 3, "_FRESH_ROWS": 1, "_WINDOW_ROWS": 2, "_WINDOW_DIGITS": 2}.items():
        monkeypatch.setattr(thin, name, value)
    check_games_of_every_verdict()


@pytest.mark.parametrize("limit", [0, 5, 40, 300])
def test_a_best_line_cut_short_still_clears_and_claims_no_proof(limit):
    game = dealt(1)
    board = game.position.board
    steps, proved = best_line(board.digits, any_line(board.digits, 4, Budget(AMPLE)).steps, ticks(limit))
    assert clears(game, to_plays(board, steps))
    assert not proved


@pytest.mark.parametrize(("cells", "adds"), [(150, 1), (500, 1), (3000, 1), (3000, 4), (2 * MOST_DIGITS, 1)])
def test_a_large_sheet_is_cleared_in_few_nodes(cells, adds):
    game = game_on(deal(cells + adds, "large", cells), adds)
    found = any_line(game.position.board.digits, adds, ticks(40 * cells))
    assert clears(game, to_plays(game.position.board, found.steps))


def test_a_huge_sheet_with_an_odd_sum_and_no_adds_is_dead():
    assert any_line(b"\2" * 2 * MOST_DIGITS + b"\1", 0, ticks(0)).verdict is Verdict.DEAD


def test_a_huge_sheet_with_no_move_is_dead_only_without_adds():
    cells = b"\6\7\6\7\6\7\6\7\6\x08\x09\x08\x09\x08\x09\x08\x09\x08" * 100
    assert any_line(cells, 0, Budget(AMPLE)) == (Verdict.DEAD, [])
    assert any_line(cells, 1, Budget(AMPLE)) == (Verdict.UNKNOWN, [ADD])


@pytest.mark.parametrize("cells", [35, 1000, 2 * MOST_DIGITS])
def test_without_time_there_is_still_a_legal_move(cells):
    game = game_on(deal(1, "large", cells), 1)
    found = any_line(game.position.board.digits, 1, ticks(0))
    assert found.verdict is Verdict.UNKNOWN
    assert game.played(*to_plays(game.position.board, found.steps)).position.moves == 1
