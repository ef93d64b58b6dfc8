from random import Random

import pytest
from hypothesis import given, settings

from bot.game.actions import Add
from bot.solver.budget import OutOfTimeError
from bot.solver.match.sheet import ADD, MOST_DIGITS, Sheet, to_plays
from tests.solver.match.support import matches, scattered
from tests.solver.support import seeds


@settings(max_examples=120)
@given(seeds)
def test_moves_and_points_equal_the_engines_through_a_random_game(seed):
    chance, game = Random(seed), scattered(seed, 40, 90, adds=1)
    start, steps = game.position.board, []
    board, sheet = start, Sheet(start.digits)
    live, played = sheet.full, []
    while live:
        assert sheet.cells_left(live) == game.position.board.digits
        ours = {frozenset(map(board.cell, sheet.step(move))): move for move in sheet.moves(live)}
        legal = matches(game)
        assert ours.keys() == {frozenset(match.cells) for match in legal}
        for match in legal:
            assert sheet.points(live, ours[frozenset(match.cells)]) == game.rules.play(game.position, match)[1].points
        if game.position.adds_left and (not legal or chance.random() < 0.1):
            game, sheet = game.played(Add()), sheet.after_add(live)
            board, live = game.position.board, sheet.full
            steps.append(ADD)
        elif legal:
            match = chance.choice(legal)
            game, move = game.played(match), ours[frozenset(match.cells)]
            live ^= move
            steps.append(sheet.step(move))
        else:
            break
        played.append(game.last.play)
    assert [sorted(str(play).split()) for play in to_plays(start, steps)] == [
        sorted(str(play).split()) for play in played
    ]


def test_a_sheet_too_large_for_memory_ends_the_search():
    with pytest.raises(OutOfTimeError):
        Sheet(b"\1" * (MOST_DIGITS + 1))
