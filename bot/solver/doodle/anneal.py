"""Crossing as much of one field as pairs can, by simulated annealing.

A legal pair stays legal while both its digits are live. So any pair of a line can be taken back, together with the
few that relied on it, and the field played out differently from there. A change is kept unless it leaves more digits.
"""

from collections.abc import Callable, Generator

from bot.solver.doodle.field import Field
from bot.solver.doodle.tree import Trail

Chance = Callable[[], float]
_Crossings = list[tuple[int, int]]  # each pair, and the crossed cells that it relies on

_WARMTH = 0.35  # the chance of keeping a change that leaves one more pair of digits
_PAUSE_EVERY = 8
_CELLS_PER_WORK = 20


def anneal(field: Field, steps: int, wanted: int, chance: Chance) -> Generator[int, None, list[Trail]]:
    """Returns up to `wanted` ways to play the field until no pair is left, the one with fewest digits first."""
    line: _Crossings = []
    live = _play_out(field, field.start, line, 0, chance)
    count = live.bit_count()
    ends = {live: line}
    worst = field.start.bit_count()  # an end is of interest if it leaves fewer than this
    work = _PAUSE_EVERY * (3 + field.start.bit_length() // _CELLS_PER_WORK)
    for step in range(steps):
        if not line or count < 2:
            break
        if step % _PAUSE_EVERY == 0:
            yield work
        place = int(chance() * len(line))
        undone = taken_back = line[place][0]
        changed = line[:place]
        for entry in line[place + 1 :]:
            if entry[1] & undone:
                undone |= entry[0]
            else:
                changed.append(entry)
        shunned = taken_back & -taken_back if chance() < 0.5 else taken_back & taken_back - 1
        after = _play_out(field, live | undone, changed, shunned, chance)
        left = after.bit_count()
        if left < worst and after not in ends:
            ends[after] = changed
            if len(ends) > 2 * wanted:
                ends = {end: ends[end] for end in sorted(ends, key=int.bit_count)[:wanted]}
                worst = max(map(int.bit_count, ends))
        if left <= count or chance() < _WARMTH ** ((left - count) // 2):
            line, live, count = changed, after, left
    return [_trail(field.start, ends[end]) for end in sorted(ends, key=int.bit_count)[:wanted]]


def digits_left(field: Field, live: int, chance: Chance) -> int:
    """Counts the digits that are left after one random playout."""
    return _play_out(field, live, [], 0, chance).bit_count()


def _play_out(field: Field, live: int, line: _Crossings, shunned: int, chance: Chance) -> int:
    """Crosses pairs at random, on to `line`, and returns what is left. The shunned cell is crossed last, if at all."""
    while pairs := field.pairs(live):
        if shunned:
            pairs = [pair for pair in pairs if not pair & shunned] or pairs
        if len(pairs) > 1:
            pairs.sort(key=lambda _: chance())
        for pair in pairs:
            if live & pair == pair:
                line.append((pair, field.gap(pair, live)))
                live ^= pair
    return live


def _trail(start: int, line: _Crossings) -> Trail:
    trail: Trail = (start, None)
    for pair, _ in line:
        trail = (trail[0] ^ pair, trail)
    return trail
