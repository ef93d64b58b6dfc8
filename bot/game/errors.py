"""Why something a player asked for was not done. Every message is written for the player."""

from collections.abc import Iterable
from enum import StrEnum, auto

from bot.game.actions import Cell
from translation import Text


class Foul(StrEnum):
    """Why the rules refuse something, or ask before they do it."""

    # The cells that were named
    TOO_FEW_CELLS = auto()
    TOO_MANY_CELLS = auto()
    NAMED_TWICE = auto()
    NO_SUCH_CELL = auto()
    ROW_GONE = auto()
    CROSSED_OUT = auto()

    # Where they stand, and their digits
    NO_PARTNER = auto()
    NOT_IN_LINE = auto()
    NO_WRAPPING = auto()
    TWO_BENDS = auto()
    NOT_AT_THIS_LEVEL = auto()
    BLOCKED = auto()
    PARTLY_NAMED = auto()
    WRONG_DIGITS = auto()

    # The state of the game
    NO_BONUS = auto()
    NO_ADDS = auto()
    NOTHING_TO_UNDO = auto()
    SHEET_CLEARED = auto()
    FINISHED = auto()
    TOO_MANY_ACTIONS = auto()
    BAD_SETUP = auto()

    # Questions
    ADD_LOSES = auto()
    UNDOES_ANOTHER = auto()
    RESTART_ERASES = auto()
    TWO_READINGS = auto()


class Refusal(Exception):
    """A request that changed nothing. `str(refusal)` says why in the reader's language, and `cause` as data."""

    def __init__(self, message: Text = "", *, cause: StrEnum | None = None) -> None:
        super().__init__(str(message))
        self.message = message
        self.cause = cause

    def __str__(self) -> str:
        return str(self.message)


class NotYet(Refusal):
    """A request that came too early. Asking again at `until` will work."""

    def __init__(self, message: Text, until: float, *, cause: StrEnum | None = None) -> None:
        super().__init__(message, cause=cause)
        self.until = until


class Unreadable(Refusal):
    """The text is not a move, a word or a board."""


class Illegal(Refusal):
    """The rules do not allow it. A front end can mark the `cells` concerned, and those that are `in_the_way`."""

    def __init__(
        self,
        message: Text = "",
        *,
        cause: StrEnum | None = None,
        cells: Iterable[Cell] = (),
        in_the_way: Iterable[Cell] = (),
    ) -> None:
        super().__init__(message, cause=cause)
        self.cells = tuple(cells)
        self.in_the_way = tuple(in_the_way)
