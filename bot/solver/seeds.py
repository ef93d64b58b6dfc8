"""The seeds that are tried for a daily."""

from hashlib import sha256

_SEED_BYTES = 6


def candidate_seed(seed: int, number: int) -> int:
    """Derives a candidate's seed by hashing, so that one day's sheet says nothing about `seed`."""
    return int.from_bytes(sha256(f"{seed}:daily:{number}".encode()).digest()[:_SEED_BYTES])
