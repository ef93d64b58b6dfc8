"""The search that finds: best first over the junctions, each phase annealed, in rounds of growing effort.

Until it has a clear to show, it heads for the smallest field at almost any price. After that it weighs the price too.

Annealing crosses as much of one field as pairs can. A legal pair stays legal while both its digits are live. So any
pair of a line can be taken back, together with the few that relied on it, and the field played out differently from
there. A change is kept unless it leaves more digits.
"""

from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush, nsmallest
from itertools import count
from random import Random

from bot.game.doodle_digits import BONUS_PENALTY
from bot.solver.doodle.field import Field, kinds
from bot.solver.doodle.tree import ADD, NO_CEILING, Junction, Phase, Trail, Tree, Work

_MAX_ROUND = 10  # later rounds are no longer than this one, which bounds the memory
_MAX_QUEUED = 100_000  # junctions times the digits of the root
_BONUSES_TRIED = 24
_JUNCTION_WORK = 12
_FIRST_LENGTH, _LENGTH_GROWTH = 20, 2**0.75  # roughly, the phases in a round
_FIRST_EFFORT, _EFFORT_GROWTH = 0.6, 2**0.25  # annealing steps for each digit of a phase
_ROOT_EFFORT = 4  # times as much, since every later phase depends on it
_FIRST_GREED, _GREEDS = 30, (4, 8)  # the price that a round would pay to have one digit fewer
_ENDS_PER_PHASE = 6
_ADDS_PER_END = 3

_Option = tuple[int, int, Junction]  # the total that a junction leads to, and how many digits it leaves to deal with

Chance = Callable[[], float]
_Crossings = list[tuple[int, int]]  # each pair, and the crossed cells that it relies on

_KEEP_WORSE = 0.35  # the chance of keeping a change that leaves one more pair of digits
_PAUSE_EVERY = 8
_CELLS_PER_WORK = 20


def scout(tree: Tree) -> Work:
    """Searches without end, and records each better clear in the tree."""
    random = Random(1)
    for number in count():
        growth = min(number, _MAX_ROUND)
        greed = _GREEDS[number % len(_GREEDS)] if tree.ceiling < NO_CEILING else _FIRST_GREED
        length, effort = _FIRST_LENGTH * _LENGTH_GROWTH**growth, _FIRST_EFFORT * _EFFORT_GROWTH**growth
        yield from _round(tree, length, effort, greed, random)


def _round(tree: Tree, length: float, effort: float, greed: int, random: Random) -> Work:
    size = len(tree.root.start.board.live) + 100
    allowance, most = length * size, _MAX_QUEUED // size
    queue: list[tuple[int, int, Junction]] = []
    order, seen = count(), set()
    phase: Phase | None = tree.root
    while allowance > 0:
        if phase and phase.total < tree.ceiling and (key := _rough_key(tree, phase)) not in seen:
            seen.add(key)
            field = tree.field(phase)
            digits = field.start.bit_count()
            allowance -= digits + 10
            steps = int(effort * digits * (_ROOT_EFFORT if phase is tree.root and tree.best else 1))
            ends = yield from anneal(field, steps, _ENDS_PER_PHASE, random.random)
            tree.record(phase, ends[0])
            for total, left, junction in (*_adds(tree, phase, ends), *_bonuses(tree, phase, field, ends[0], random)):
                if total < tree.ceiling:
                    heappush(queue, (total + greed * left, next(order), junction))
            if len(queue) > 2 * most:
                queue = nsmallest(most, queue)
        yield _JUNCTION_WORK
        if not queue:
            return
        phase = tree.after(heappop(queue)[2])


def _rough_key(tree: Tree, phase: Phase) -> int:
    """Returns a key that is equal for phases that differ only in how near the next bonus is."""
    return hash((kinds(phase.start.board.digits), phase.start.drawn, tree.rules.bonuses(phase.start)))


def _adds(tree: Tree, phase: Phase, ends: list[Trail]) -> Iterator[_Option]:
    """Yields the places to Add. Adding a pair or two early costs little, and puts the copy in other columns."""
    if not tree.is_blind:
        for end in ends:
            trail: Trail | None = end
            for _ in range(_ADDS_PER_END):
                if trail:
                    left = trail[0].bit_count()
                    yield phase.total + left, left, Junction(phase, trail, ADD)
                    trail = trail[1]


def _bonuses(tree: Tree, phase: Phase, field: Field, end: Trail, random: Random) -> Iterator[_Option]:
    live = end[0]
    if 0 < live.bit_count() <= tree.bonus_from(phase):
        options = sorted(set(tree.bonus_field(phase).pairs(live)))
        for cells in random.sample(options, min(len(options), _BONUSES_TRIED)):
            left = digits_left(field, live ^ cells, random.random)
            yield phase.total + BONUS_PENALTY, left, Junction(phase, end, cells)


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
        avoided = taken_back & -taken_back if chance() < 0.5 else taken_back & taken_back - 1
        after = _play_out(field, live | undone, changed, avoided, chance)
        left = after.bit_count()
        if left < worst and after not in ends:
            ends[after] = changed
            if len(ends) > 2 * wanted:
                ends = {end: ends[end] for end in sorted(ends, key=int.bit_count)[:wanted]}
                worst = max(map(int.bit_count, ends))
        if left <= count or chance() < _KEEP_WORSE ** ((left - count) // 2):
            line, live, count = changed, after, left
    return [_trail(field.start, ends[end]) for end in sorted(ends, key=int.bit_count)[:wanted]]


def digits_left(field: Field, live: int, chance: Chance) -> int:
    """Counts the digits that are left after one random playout."""
    return _play_out(field, live, [], 0, chance).bit_count()


def _play_out(field: Field, live: int, line: _Crossings, avoided: int, chance: Chance) -> int:
    """Crosses pairs at random, on to `line`, and returns what is left. The avoided cell is crossed last, if at all."""
    while pairs := field.pairs(live):
        if avoided:
            pairs = [pair for pair in pairs if not pair & avoided] or pairs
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
