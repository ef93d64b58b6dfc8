from collections import Counter
from random import Random

import pytest

from bot.game.actions import Match
from bot.game.errors import Illegal
from bot.game.notation import read_cell, read_play
from bot.game.registry import new_setup
from bot.game.rules import Level, Position
from bot.solver.budget import OutOfTimeError
from bot.solver.finish.judging import CannotMeet, Stranded, find_finish, judge, tempting_move
from bot.solver.finish.puzzles import deal_puzzles
from bot.solver.reasons import NoPartner, NoSplit
from tests.solver.finish.support import Brute
from tests.solver.match.support import dealt, game_on, scattered
from tests.solver.support import AMPLE


def misses_from(setup):
    """Checks the verdict on every move of every position that still clears, and yields those that lose."""
    brute = Brute(setup)
    start = brute.rules.sheet()
    finish = find_finish(setup, start, AMPLE)
    assert (finish is not None) == bool(brute.clears(start.board))
    assert finish is None or not brute.after(start.board, finish).digits
    for board in filter(brute.clears, brute.futures(start.board)):
        for cells, after in brute.moves(board).items():
            miss = judge(setup, Position(board), Match(tuple(cells)), AMPLE)
            assert (miss is None) == bool(brute.clears(after))
            if miss:
                brute.check(board, miss)
                yield miss


def test_every_reason_in_dealt_puzzles_is_true():
    puzzles = [puzzle for level in range(1, 6) for puzzle in deal_puzzles(level, 3, 5, AMPLE)]
    misses = [miss for puzzle in puzzles for miss in misses_from(puzzle.setup)]
    assert {type(miss.reason) for miss in misses} == {NoPartner, NoSplit, CannotMeet, Stranded}
    assert any(miss.too_early for miss in misses)
    assert any(isinstance(miss.reason, CannotMeet) and miss.reason.in_the_way for miss in misses)


def test_every_reason_is_true_where_there_are_several_solutions():
    assert sum(len(list(misses_from(scattered(seed, 12, 36).setup))) for seed in range(80)) > 50


def test_every_reason_in_doodle_digits_is_true():
    reasons = Counter()
    for seed in range(60):
        chance = Random(seed)
        cells = bytearray(27)
        for place, digit in zip(chance.sample(range(27), 10), [1, 9, 1, 1, 2, 8, 2, 2, 5, 5], strict=True):
            cells[place] = digit
        setup = new_setup("modern", chance.choice(list(Level)), seed=seed, digits=bytes(cells))
        reasons.update(type(miss.reason) for miss in misses_from(setup))
    assert reasons[CannotMeet] > 10


def test_a_miss_names_the_digit_that_was_needed_and_what_for():
    game = game_on("911333", 0)
    miss = judge(game.setup, game.position, read_play("c1 b1"), AMPLE)
    assert miss.reason == NoPartner(read_cell("a1"), 9)
    assert (str(miss.played), miss.needed, str(miss.better)) == ("b1 c1", (read_cell("b1"),), "a1 b1")


def test_what_is_no_move_is_refused_and_no_verdict_is_guessed():
    game = game_on("44222", 0)
    with pytest.raises(Illegal):
        judge(game.setup, game.position, read_play("b1 c1"), AMPLE)
    with pytest.raises(OutOfTimeError):
        judge(game.setup, game.position, read_play("a1 c1"), 0)


def test_the_tempting_move_is_the_plainest_that_loses():
    game = game_on("44222", 4)
    miss = tempting_move(game.setup, game.position, AMPLE)
    assert str(miss.played) == "a1 b1"
    Brute(game.setup).check(game.position.board, miss)


@pytest.mark.parametrize("game", [game_on("3773", 0), game_on("3774", 1), dealt(1)], ids=["safe", "lost", "large"])
def test_nothing_tempts_unless_a_small_finish_can_be_lost(game):
    assert tempting_move(game.setup, game.position, AMPLE) is None
