"""A hint's reason: the tempting move, and the digits that it would leave."""

import json

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.app.present.misses import why_not_tempting
from bot.game.actions import Match
from bot.game.snapshot import dump_game, load_game
from bot.solver.hints import explained_hint
from tests.solver.support import AMPLE
from tests.support.games import game_on


def hinted(board, variant="match"):
    game = game_on(board, variant, **({"adds": 1} if variant == "match" else {}))
    return game.advised(explained_hint(game, AMPLE))


def ends_of(game):
    """Yields the live cells at the end of every line with no Add."""
    board = game.position.board
    moves = list(game.rules.moves(board))
    if not moves:
        yield {board.cell(index) for index, digit in enumerate(board.digits) if digit}
    for move in moves:
        if len(move.indexes) == len(board.live):
            yield set()
        else:
            yield from ends_of(game.played(Match(board.cells(move.indexes))))


def test_it_names_the_tempting_move_and_what_that_would_leave():
    assert str(why_not_tempting(hinted("118"))) == "A1 B1 is tempting, but it would leave the 8 at C1 behind."


def test_it_names_none_if_every_move_clears_or_an_add_is_needed():
    assert [why_not_tempting(hinted(board)) for board in ("3755", "1187")] == ["", ""]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["118", "226", "19", "55", "1.1", "37", "244", "9.1"]), min_size=1, max_size=3))
def test_the_move_loses_the_clear_and_no_play_crosses_those_digits(parts):
    game = hinted("".join(parts))
    assume(trap := game.advice.trap)
    assert set() in ends_of(game) and game.advice.play != Match(trap.cells)
    assert all(left and left >= set(trap.stranded) for left in ends_of(game.played(Match(trap.cells))))


def test_it_is_stored_and_a_hint_stored_without_one_still_loads():
    game = hinted("118")
    assert load_game(dump_game(game)) == game and game.advice.trap
    released = json.loads(dump_game(game))
    del released["advice"]["trap"]
    assert load_game(json.dumps(released)).advice.trap is None
