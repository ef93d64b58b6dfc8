"""Where a board is shown, and how a problem is told. Each choice is a table of cases, and none does any I/O."""

from enum import Enum, auto
from typing import NamedTuple


class TurnOutcome(Enum):
    """How a request went."""

    DONE = auto()
    PARTLY_DONE = auto()  # a line was refused after some of it was played
    DONE_THEN_ASKS = auto()
    ASKS = auto()
    OUT_OF_DATE = auto()
    REFUSED = auto()


class Telling(Enum):
    NOTHING = auto()
    ON_THE_BOARD = auto()
    WHISPER = auto()
    QUESTION = auto()


class Answer(NamedTuple):
    shows_board: bool
    telling: Telling


_ANSWERS = {
    TurnOutcome.DONE: Answer(True, Telling.NOTHING),
    TurnOutcome.PARTLY_DONE: Answer(True, Telling.WHISPER),
    TurnOutcome.DONE_THEN_ASKS: Answer(True, Telling.QUESTION),
    TurnOutcome.ASKS: Answer(False, Telling.QUESTION),
    TurnOutcome.OUT_OF_DATE: Answer(True, Telling.WHISPER),
    TurnOutcome.REFUSED: Answer(False, Telling.WHISPER),
}
# A pad is private already, and must be drawn again to let go of its pick.
_ANSWERS_ON_A_PAD = _ANSWERS | {
    TurnOutcome.OUT_OF_DATE: Answer(True, Telling.ON_THE_BOARD),
    TurnOutcome.REFUSED: Answer(True, Telling.ON_THE_BOARD),
}


def answer_to(outcome: TurnOutcome, *, on_pad: bool) -> Answer:
    return (_ANSWERS_ON_A_PAD if on_pad else _ANSWERS)[outcome]


class Trigger(Enum):
    """What the player used."""

    COMMAND = auto()  # or a button that is on no board
    LIVE_BOARD = auto()  # the one that is kept up to date in a channel
    OTHER_BOARD = auto()  # a private one, or one that has been replaced
    QUESTION = auto()  # a message that only asked for a yes


class Destination(Enum):
    """What the answer to an interaction becomes."""

    NEW_LIVE_BOARD = auto()
    NEW_PRIVATE_BOARD = auto()
    LIVE_BOARD = auto()
    PRESSED_BOARD = auto()
    QUESTION_AS_BOARD = auto()
    QUESTION_AS_OUTLINE = auto()  # a line of text, since the live board shows the rest


# For each trigger: where the game has a live board, and where it has none (a daily or a duel outside a DM).
_DESTINATIONS = {
    Trigger.COMMAND: (Destination.NEW_LIVE_BOARD, Destination.NEW_PRIVATE_BOARD),
    Trigger.LIVE_BOARD: (Destination.LIVE_BOARD, Destination.LIVE_BOARD),
    Trigger.OTHER_BOARD: (Destination.PRESSED_BOARD, Destination.PRESSED_BOARD),
    Trigger.QUESTION: (Destination.QUESTION_AS_OUTLINE, Destination.QUESTION_AS_BOARD),
}


def destination_for(trigger: Trigger, *, has_live_board: bool) -> Destination:
    with_one, without = _DESTINATIONS[trigger]
    return with_one if has_live_board else without


class Occasion(Enum):
    """Why the live board is being shown."""

    PRESS = auto()  # one of its own controls was used
    COMMAND = auto()
    ANSWERED_QUESTION = auto()
    TYPED_MOVE = auto()
    TYPED_BOARD = auto()  # the player typed the word that asks for it
    PLAYED_ELSEWHERE = auto()  # on a pad, or in a browser
    ENDED_ELSEWHERE = auto()


class Visibility(Enum):
    """Where the live board is, as seen from this channel."""

    IN_VIEW = auto()
    BURIED = auto()  # under other messages
    OLD = auto()  # Discord rations edits to it
    ABSENT = auto()


class Way(Enum):
    UPDATE = auto()  # answer the interaction by replacing its message
    REPLY = auto()  # answer the interaction with a new message
    EDIT = auto()  # edit the live board through its channel
    POST = auto()  # send a new message to the channel


_UPDATE, _REPLY, _EDIT, _POST = Way

# For each occasion: the ways while the board can stay, the ways once it should move down, and when it should.
_WAYS: dict[Occasion, tuple[tuple[Way, ...], tuple[Way, ...], set[Visibility]]] = {
    Occasion.PRESS: ((_UPDATE, _EDIT, _POST), (), set()),
    Occasion.COMMAND: ((), (_REPLY, _POST, _EDIT), set(Visibility)),
    Occasion.ANSWERED_QUESTION: ((_EDIT, _REPLY, _POST), (_REPLY, _POST, _EDIT), {Visibility.BURIED, Visibility.OLD}),
    Occasion.TYPED_MOVE: ((_EDIT, _POST), (_POST, _EDIT), {Visibility.BURIED, Visibility.OLD}),
    Occasion.TYPED_BOARD: ((), (_POST, _EDIT), set(Visibility)),
    Occasion.PLAYED_ELSEWHERE: ((_EDIT, _POST), (_POST, _EDIT), {Visibility.OLD}),
    Occasion.ENDED_ELSEWHERE: ((_EDIT,), (), set()),
}

ELSEWHERE = (Occasion.PLAYED_ELSEWHERE, Occasion.ENDED_ELSEWHERE)  # nobody is waiting for these
ALWAYS_POSTED = (Occasion.COMMAND, Occasion.TYPED_BOARD)


def ways_for(occasion: Occasion, visibility: Visibility) -> tuple[Way, ...]:
    """Returns the ways of showing the live board, best first."""
    staying, moving_down, moves_when = _WAYS[occasion]
    ways = moving_down if visibility in moves_when else staying
    if visibility is not Visibility.ABSENT:
        return ways
    return () if occasion in ELSEWHERE else tuple(way for way in ways if way is not Way.EDIT)
