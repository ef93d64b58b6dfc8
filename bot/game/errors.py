"""Why something a player asked for was not done. Every message is written for the player."""

from enum import StrEnum

from translation import Text


class Refusal(Exception):
    """Nothing changed. `str(refusal)` says why in the reader's language, and `cause` says it as data."""

    def __init__(self, message: Text = "", *, cause: StrEnum | None = None) -> None:
        super().__init__(str(message))
        self.message = message
        self.cause = cause

    def __str__(self) -> str:
        return str(self.message)


class NotYet(Refusal):
    """Asking again at `until` will work."""

    def __init__(self, message: Text, until: float, *, cause: StrEnum | None = None) -> None:
        super().__init__(message, cause=cause)
        self.until = until


class Unreadable(Refusal):
    """The text is not a move, a word or a board."""


class Illegal(Refusal):
    """The rules do not allow it."""
