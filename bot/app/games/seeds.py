"""Random seeds and ids. The engine itself only ever follows a seed."""

import secrets
import time


def fresh_seed() -> int:
    """Returns a random seed, too large to find by trying seeds against a first sheet."""
    return secrets.randbits(62)


def fresh_id() -> int:
    """Returns a new id, made of the time and a random part."""
    # Not a counter: buttons outlive a database, and must never point at a stranger's game in the next one.
    return time.time_ns() // 1_000_000 << 20 | secrets.randbits(20)
