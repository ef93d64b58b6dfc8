"""How a write can lose a race."""


class Conflict(Exception):
    """Another writer changed the same rows first. The caller should read them again and retry."""
