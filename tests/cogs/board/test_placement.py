"""The tables that choose where a board goes."""

import itertools

import pytest

from bot.cogs.board.placement import (
    Destination,
    Occasion,
    Telling,
    Trigger,
    TurnOutcome,
    Visibility,
    Way,
    answer_to,
    destination_for,
    ways_for,
)

UPDATE, REPLY, EDIT, POST = Way


@pytest.mark.parametrize(
    ("occasion", "visibility", "ways"),
    [
        (Occasion.PRESS, Visibility.OLD, (UPDATE, EDIT, POST)),
        (Occasion.PRESS, Visibility.ABSENT, (UPDATE, POST)),
        (Occasion.COMMAND, Visibility.IN_VIEW, (REPLY, POST, EDIT)),
        (Occasion.ANSWERED_QUESTION, Visibility.IN_VIEW, (EDIT, REPLY, POST)),
        (Occasion.ANSWERED_QUESTION, Visibility.BURIED, (REPLY, POST, EDIT)),
        (Occasion.TYPED_MOVE, Visibility.IN_VIEW, (EDIT, POST)),
        (Occasion.TYPED_MOVE, Visibility.BURIED, (POST, EDIT)),
        (Occasion.TYPED_MOVE, Visibility.ABSENT, (POST,)),
        (Occasion.TYPED_BOARD, Visibility.IN_VIEW, (POST, EDIT)),
        (Occasion.PLAYED_ELSEWHERE, Visibility.BURIED, (EDIT, POST)),
        (Occasion.PLAYED_ELSEWHERE, Visibility.OLD, (POST, EDIT)),
        (Occasion.PLAYED_ELSEWHERE, Visibility.ABSENT, ()),
        (Occasion.ENDED_ELSEWHERE, Visibility.OLD, (EDIT,)),
    ],
)
def test_the_ways_of_showing_a_live_board(occasion, visibility, ways):
    assert ways_for(occasion, visibility) == ways


def test_a_board_that_is_here_can_always_be_edited_and_an_absent_one_never():
    for occasion, visibility in itertools.product(Occasion, Visibility):
        assert (EDIT in ways_for(occasion, visibility)) == (visibility is not Visibility.ABSENT)


def test_a_private_game_in_a_server_never_gets_a_new_public_board():
    destinations = {destination_for(trigger, has_live_board=False) for trigger in Trigger}
    assert Destination.NEW_LIVE_BOARD not in destinations and Destination.QUESTION_AS_OUTLINE not in destinations


@pytest.mark.parametrize("on_pad", [False, True])
def test_every_problem_is_told_and_every_change_is_shown(on_pad):
    for outcome in TurnOutcome:
        shows_board, telling = answer_to(outcome, on_pad=on_pad)
        assert (telling is Telling.NOTHING) == (outcome is TurnOutcome.DONE)
        assert shows_board or (
            outcome in (TurnOutcome.ASKS, TurnOutcome.REFUSED) and telling is not Telling.ON_THE_BOARD
        )
