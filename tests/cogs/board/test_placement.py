"""The tables that choose where a board goes."""

import itertools

import pytest

from bot.cogs.board.placement import (
    Occasion,
    Origin,
    Outcome,
    Place,
    Standing,
    Telling,
    Way,
    answer_to,
    place_for,
    ways_for,
)

UPDATE, REPLY, EDIT, POST = Way


@pytest.mark.parametrize(
    ("occasion", "standing", "ways"),
    [
        (Occasion.PRESS, Standing.OLD, (UPDATE, EDIT, POST)),
        (Occasion.PRESS, Standing.ABSENT, (UPDATE, POST)),
        (Occasion.COMMAND, Standing.IN_VIEW, (REPLY, POST, EDIT)),
        (Occasion.ANSWERED_QUESTION, Standing.IN_VIEW, (EDIT, REPLY, POST)),
        (Occasion.ANSWERED_QUESTION, Standing.BURIED, (REPLY, POST, EDIT)),
        (Occasion.TYPED_MOVE, Standing.IN_VIEW, (EDIT, POST)),
        (Occasion.TYPED_MOVE, Standing.BURIED, (POST, EDIT)),
        (Occasion.TYPED_MOVE, Standing.ABSENT, (POST,)),
        (Occasion.TYPED_BOARD, Standing.IN_VIEW, (POST, EDIT)),
        (Occasion.PLAYED_ELSEWHERE, Standing.BURIED, (EDIT, POST)),
        (Occasion.PLAYED_ELSEWHERE, Standing.OLD, (POST, EDIT)),
        (Occasion.PLAYED_ELSEWHERE, Standing.ABSENT, ()),
        (Occasion.ENDED_ELSEWHERE, Standing.OLD, (EDIT,)),
    ],
)
def test_the_ways_of_showing_a_live_board(occasion, standing, ways):
    assert ways_for(occasion, standing) == ways


def test_a_board_that_is_here_can_always_be_edited_and_an_absent_one_never():
    for occasion, standing in itertools.product(Occasion, Standing):
        assert (EDIT in ways_for(occasion, standing)) == (standing is not Standing.ABSENT)


def test_a_private_game_in_a_server_never_gets_a_new_public_board():
    places = {place_for(origin, has_live_board=False) for origin in Origin}
    assert Place.NEW_LIVE_BOARD not in places and Place.QUESTION_AS_OUTLINE not in places


@pytest.mark.parametrize("on_pad", [False, True])
def test_every_problem_is_told_and_every_change_is_shown(on_pad):
    for outcome in Outcome:
        shows_board, telling = answer_to(outcome, on_pad=on_pad)
        assert (telling is Telling.NOTHING) == (outcome is Outcome.DONE)
        assert shows_board or (outcome in (Outcome.ASKS, Outcome.REFUSED) and telling is not Telling.ON_THE_BOARD)
