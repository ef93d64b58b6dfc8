"""A failure that both the player and the host need to hear of."""

from bot.game.errors import Refusal


class StorageUnavailable(Refusal):
    """The database is locked, full or away. The message is for the player, and `cause` for the host."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause
