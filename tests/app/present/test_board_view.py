from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from bot.app.present.board_view import board_view
from bot.game.actions import Add
from bot.game.notation import read_play
from bot.records import Preferences
from renderers.image import board_png
from renderers.view import Route, Spot
from tests.support.games import after, game_on, histories


@given(st.integers(1, 333), st.booleans())
def test_pages_cover_the_board_and_overlap_by_one_row(rows, one_column):
    game, preferences = game_on("1" * 9 * rows), Preferences(one_column=one_column)
    numbers = range(1, board_view(game, preferences).pages + 1)
    pages = [[row.number for row in board_view(game, preferences, page=page).rows] for page in numbers]
    assert (pages[0][0], pages[-1][-1]) == (1, rows)
    assert all(upper[-1] == lower[0] and len(lower) > 1 for upper, lower in pairwise(pages))
    assert max(map(len, pages)) == min(rows, 14 if one_column else 33)


def test_the_last_move_and_added_digits_are_marked():
    game = after(game_on("...689898/138989898"), "d1 b2")
    assert board_view(game).last_move.spots == (Spot(1, 3, 6), Spot(2, 0, 1), Spot(2, 1, 3))
    assert board_view(game).last_move.route is Route.HEADS
    assert [row.fresh_from for row in board_view(after(game_on("1234567"), "add")).rows] == [7, 0]


@given(histories(most_plays=25))
def test_any_game_can_be_drawn(games):
    assert board_png(board_view(games[-1])).startswith(b"\x89PNG")


def test_the_warning_does_not_run_on_into_the_last_play():
    caption = board_view(game_on("12" * 400, "modern").played(Add())).caption
    assert (caption.lead, caption.detail, caption.note) == ("Next Add loses", "", "The field would pass 3000 cells")


def test_a_bonus_shows_its_penalty_apart_from_the_digits_crossed():
    game = game_on("2934", "modern")
    game = replace(game, position=replace(game.position, moves=50)).played(read_play("bonus a1 b1"))
    assert board_view(game).caption.note == "+2 crossed, +20 penalty"
