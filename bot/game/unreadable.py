"""Why typed text is not a move or a board."""

from enum import StrEnum, auto

from bot.game.errors import Unreadable
from translation import later


class Flaw(StrEnum):
    """The `cause` of an `Unreadable`."""

    TOO_LONG = auto()
    EMPTY = auto()
    WRONG_ENCODING = auto()
    STRAY_TEXT = auto()

    # Moves
    NO_SUCH_COLUMN = auto()
    TOO_FEW_CELLS = auto()
    NO_STEPS = auto()

    # Boards
    WRONG_ROW_LENGTH = auto()
    MAYBE_ROW_NUMBERS = auto()


def require_decoded(text: str) -> None:
    """Refuses text that shows the traces of an encoding that could not be read."""
    if "\ufffd" in text or "\0" in text:
        message = later("That text is in an encoding that I can't read. Save it as UTF-8.")
        raise Unreadable(message, cause=Flaw.WRONG_ENCODING)
