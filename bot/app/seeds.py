"""Where chance enters: the engine itself only ever follows a seed."""

import secrets


def fresh_seed() -> int:
    """Too large to find by trying seeds against a first sheet."""
    return secrets.randbits(62)
