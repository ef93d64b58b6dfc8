"""What both games' ratings and dailies share: a ladder of seven rungs, and the seeds that are tried on it."""

from collections.abc import Sequence
from hashlib import sha256

_SEED_BYTES = 6


def share_of(results: list[bool]) -> float:
    return sum(results) / len(results) if results else 0.0


def rung_of(share: float, edges: Sequence[float]) -> int:
    """Rates a share from 1 (Monday) to 7 (Sunday). `edges` are the six shares between the rungs."""
    return 1 + sum(share < edge for edge in edges)


def candidate_seed(seed: int, number: int) -> int:
    """Derives a candidate's seed by hashing, so that one day's sheet says nothing about `seed`."""
    return int.from_bytes(sha256(f"{seed}:daily:{number}".encode()).digest()[:_SEED_BYTES])
