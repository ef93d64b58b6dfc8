"""Why something a player asked for was not done. Every message is written for the player."""


class Refusal(Exception):
    """Nothing changed, and `str(refusal)` says why."""


class NotYet(Refusal):
    """Asking again at `until` will work."""

    def __init__(self, message: str, until: float) -> None:
        super().__init__(message)
        self.until = until


class Unreadable(Refusal):
    """The text is not a move, a word or a board."""


class Illegal(Refusal):
    """The rules do not allow it."""
