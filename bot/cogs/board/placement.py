"""Whether a live board is edited or posted again, by why it is shown and where it is. Nothing here does any I/O."""

from enum import Enum, auto


class ShowReason(Enum):
    """Why the live board is being shown."""

    PRESS = auto()  # one of its own controls was used
    COMMAND = auto()
    ANSWERED_QUESTION = auto()
    TYPED_MOVE = auto()
    TYPED_BOARD = auto()  # the player typed the word that asks for it
    PLAYED_ELSEWHERE = auto()  # on a pad, or in a browser
    STARTED_ELSEWHERE = auto()
    ENDED_ELSEWHERE = auto()


class Visibility(Enum):
    """Where the live board is, as seen from this channel."""

    IN_VIEW = auto()
    BURIED = auto()  # under other messages
    OLD = auto()  # Discord limits edits to it
    ABSENT = auto()


class Way(Enum):
    """A way of getting the live board to Discord."""

    UPDATE = auto()  # answer the interaction by replacing its message
    REPLY = auto()  # answer the interaction with a new message
    EDIT = auto()  # edit the live board through its channel
    POST = auto()  # send a new message to the channel


_UPDATE, _REPLY, _EDIT, _POST = Way

# For each reason: the ways while the board can stay, the ways once it should move down, and when it should.
_WAYS: dict[ShowReason, tuple[tuple[Way, ...], tuple[Way, ...], set[Visibility]]] = {
    ShowReason.PRESS: ((_UPDATE, _EDIT, _POST), (), set()),
    ShowReason.COMMAND: ((), (_REPLY, _POST, _EDIT), set(Visibility)),
    ShowReason.ANSWERED_QUESTION: ((_EDIT, _REPLY, _POST), (_REPLY, _POST, _EDIT), {Visibility.BURIED, Visibility.OLD}),
    ShowReason.TYPED_MOVE: ((_EDIT, _POST), (_POST, _EDIT), {Visibility.BURIED, Visibility.OLD}),
    ShowReason.TYPED_BOARD: ((), (_POST, _EDIT), set(Visibility)),
    ShowReason.PLAYED_ELSEWHERE: ((_EDIT, _POST), (_POST, _EDIT), {Visibility.OLD}),
    ShowReason.STARTED_ELSEWHERE: ((_EDIT, _POST), (), set()),
    ShowReason.ENDED_ELSEWHERE: ((_EDIT,), (), set()),
}

ELSEWHERE = (ShowReason.PLAYED_ELSEWHERE, ShowReason.ENDED_ELSEWHERE)  # nobody is waiting for these
ALWAYS_POSTED = (ShowReason.COMMAND, ShowReason.TYPED_BOARD)


def ways_for(reason: ShowReason, visibility: Visibility) -> tuple[Way, ...]:
    """Returns the ways of showing the live board, best first."""
    staying, moving_down, moves_when = _WAYS[reason]
    ways = moving_down if visibility in moves_when else staying
    if visibility is not Visibility.ABSENT:
        return ways
    return () if reason in ELSEWHERE else tuple(way for way in ways if way is not Way.EDIT)
