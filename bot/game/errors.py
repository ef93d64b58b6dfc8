"""Why something a player asked for was not done. Every message is written for the player."""


class Refusal(Exception):
    """Nothing changed, and `str(refusal)` says why."""


class Unreadable(Refusal):
    """The text is not a move, a word or a board."""


class Illegal(Refusal):
    """The rules do not allow it."""
