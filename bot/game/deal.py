"""Seeds to digits. Part of the save format: a change here would change stored games."""

from hashlib import sha256
from math import ceil

_PER_BLOCK = 32  # 9**32 is so far below 2**256 that the remainders are even


def deal(seed: int, stream: str, count: int, skip: int = 0) -> bytes:
    """Returns `count` digits of an endless stream, after its first `skip`."""
    first, offset = divmod(skip, _PER_BLOCK)
    digits = bytearray()
    for block in range(first, first + ceil((offset + count) / _PER_BLOCK)):
        number = int.from_bytes(sha256(f"{seed}:{stream}:{block}".encode()).digest())
        for _ in range(_PER_BLOCK):
            number, digit = divmod(number, 9)
            digits.append(digit + 1)
    return bytes(digits[offset : offset + count])
