"""How a write can lose a race."""


class Conflict(Exception):
    """Someone else wrote first. Read again, and decide again."""
