"""Why the application refuses something. The rules' own causes are in `bot.game`."""

from enum import StrEnum, auto

from bot.game.errors import Refusal
from translation import Text


class Cause(StrEnum):
    """A front end reads this, never the sentence, to add its own way forward, such as a command to use."""

    # Games
    NO_GAME = auto()
    PRIVATE_GAME = auto()
    PRIVATE_LESSON = auto()
    NO_SHARED_GAME = auto()
    GAME_GONE = auto()
    GAME_OVER = auto()
    NOT_YOUR_GAME = auto()
    TOO_MANY_GAMES = auto()
    OLD_QUESTION = auto()
    OUT_OF_DATE = auto()

    # Duels
    DUEL_GONE = auto()
    NOT_YOUR_DUEL = auto()
    OPPONENT_ERASED = auto()

    # The host
    NOT_SAVED = auto()
    MAYBE_SAVED = auto()


class StorageUnavailable(Refusal):
    """The database is locked, full or away. The message is for the player, and `detail` for the host."""

    def __init__(self, message: Text, detail: str, *, cause: Cause = Cause.NOT_SAVED) -> None:
        super().__init__(message, cause=cause)
        self.detail = detail


class OutOfDate(Refusal):
    """The player was looking at a board that has since changed, and needs to see the present one."""

    def __init__(self, message: Text) -> None:
        super().__init__(message, cause=Cause.OUT_OF_DATE)
