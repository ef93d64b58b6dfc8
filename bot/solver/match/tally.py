"""What the digits alone say about a clear, wherever they stand.

A tally is one number: a bit for each digit whose count is odd, and above those the counts of 1 to 4. Larger digits
are taken to be plentiful, which can only make a position look better than it is.

A digit weighs its value, up to 5, so no move takes more than `MOVE_WEIGHT`. What a move takes less is its waste.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

MOVE_WEIGHT = 10
IMPOSSIBLE = 1 << 29  # more waste than any line has

_SMALL = range(1, 5)
_ODD_BITS = 10
_COUNT_BITS = 16  # the largest board, doubled four times, has 48,000 digits
_ODD_DIGITS = sum(1 << digit for digit in range(1, 10, 2))
_MOST_TENS = 8  # more tens than this always include some whose digits pair off instead

WEIGHT = tuple(min(digit, 5) for digit in range(10))
COUNT = tuple(1 << _ODD_BITS + _COUNT_BITS * (digit - 1) if digit in _SMALL else 0 for digit in range(10))


def counts_and_odds(digits: bytes) -> tuple[int, int]:
    """Splits a tally in two. Crossing these digits out of another leaves `(tally - counts) ^ odds`."""
    counts = odds = 0
    for digit in digits:
        counts += COUNT[digit]
        odds ^= 1 << digit
    return counts, odds


def tally_of(digits: bytes) -> int:
    return sum(counts_and_odds(digits))


def weight_of(digits: bytes) -> int:
    return sum(map(WEIGHT.__getitem__, digits))


def odd_large_digits(tally: int) -> list[int]:
    return [digit for digit in range(5, 10) if tally >> digit & 1]


def least_waste(tally: int) -> int:
    """Returns a lower bound on waste.

    A large digit left over from its pairs goes into a wasteful ten, or costs more still by being copied.
    """
    return sum(digit - WEIGHT[digit] for digit in odd_large_digits(tally))


def can_split(tally: int) -> bool:
    """Returns False only if the digits cannot be split into equal pairs and tens."""
    return (tally & _ODD_DIGITS).bit_count() % 2 == 0 and _splits(tally, _MOST_TENS)


def splits_exactly(digits: bytes) -> bool:
    """Says whether the digits split into equal pairs and tens. It is too slow for a search to prune with."""
    tens = [Counter(ten) for ten in sorted(_sums(10, 9), key=len)]

    @cache
    def splits(left: bytes, most_tens: int) -> bool:
        counts = Counter(left)
        odd = max((digit for digit, count in counts.items() if count % 2), default=None)
        if odd is None or not most_tens or not can_split(tally_of(left)):
            return odd is None
        rests = (counts - ten for ten in tens if ten[odd] % 2 and ten <= counts)
        return any(splits(bytes(sorted(rest.elements())), most_tens - 1) for rest in rests)

    return splits(bytes(sorted(digits)), _MOST_TENS)


@lru_cache(1 << 12)
def _splits(tally: int, tens: int) -> bool:
    odds = tally & (1 << _ODD_BITS) - 1
    if not odds or not tens:
        return not odds
    ones, twos, threes, fours = _small_counts(tally)
    for (one, two, three, four), counts, flips in _tens_with(odds.bit_length() - 1):
        is_there = one <= ones and two <= twos and three <= threes and four <= fours
        if is_there and _splits((tally - counts) ^ flips, tens - 1):
            return True
    return False


def _small_counts(tally: int) -> list[int]:
    return [tally // COUNT[digit] & (1 << _COUNT_BITS) - 1 for digit in _SMALL]


@cache
def _tens_with(digit: int) -> list[tuple[list[int], int, int]]:
    """Returns the tens that take an odd number of this digit, the shortest first."""
    parts = [counts_and_odds(ten) for ten in sorted(_sums(10, 9), key=len) if ten.count(digit) % 2]
    return [(_small_counts(counts), counts, odds) for counts, odds in parts]


def _sums(total: int, largest: int) -> Iterator[bytes]:
    if not total:
        yield b""
    for digit in range(min(total, largest), 0, -1):
        for rest in _sums(total - digit, digit):
            yield bytes([digit]) + rest
