"""The search that finds: best first over the turns, each leg annealed, in rounds of growing effort.

Until it has a clear to show, it heads for the smallest field at almost any price. After that it weighs the price too.
"""

from collections.abc import Iterator
from heapq import heappop, heappush, nsmallest
from itertools import count
from random import Random

from bot.game.doodle_digits import BONUS_PENALTY
from bot.solver.doodle.anneal import anneal, digits_left
from bot.solver.doodle.field import Field, kinds
from bot.solver.doodle.tree import ADD, NO_CEILING, Junction, Leg, Trail, Tree, Work

_MAX_ROUND = 10  # later rounds are no longer than this one, which bounds the memory
_MAX_QUEUED = 100_000  # turns times the digits of the root
_BONUSES_TRIED = 24
_TURN_WORK = 12
_FIRST_LENGTH, _LENGTH_GROWTH = 20, 2**0.75  # roughly, the legs in a round
_FIRST_EFFORT, _EFFORT_GROWTH = 0.6, 2**0.25  # annealing steps for each digit of a leg
_ROOT_EFFORT = 4  # times as much, since every later leg depends on it
_FIRST_GREED, _GREEDS = 30, (4, 8)  # the price that a round would pay to have one digit fewer
_ENDS_PER_LEG = 6
_ADDS_PER_END = 3

_Option = tuple[int, int, Junction]  # the total that a turn leads to, and how many digits it leaves to deal with


def scout(tree: Tree) -> Work:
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
    leg: Leg | None = tree.root
    while allowance > 0:
        if leg and leg.total < tree.ceiling and (key := _likeness(tree, leg)) not in seen:
            seen.add(key)
            field = tree.field(leg)
            digits = field.start.bit_count()
            allowance -= digits + 10
            steps = int(effort * digits * (_ROOT_EFFORT if leg is tree.root and tree.best else 1))
            ends = yield from anneal(field, steps, _ENDS_PER_LEG, random.random)
            tree.record(leg, ends[0])
            for total, left, turn in (*_adds(tree, leg, ends), *_bonuses(tree, leg, field, ends[0], random)):
                if total < tree.ceiling:
                    heappush(queue, (total + greed * left, next(order), turn))
            if len(queue) > 2 * most:
                queue = nsmallest(most, queue)
        yield _TURN_WORK
        if not queue:
            return
        leg = tree.after(heappop(queue)[2])


def _likeness(tree: Tree, leg: Leg) -> int:
    """Returns a key that is equal for legs that differ only in how near the next bonus is."""
    return hash((kinds(leg.start.board.digits), leg.start.drawn, tree.rules.bonuses(leg.start)))


def _adds(tree: Tree, leg: Leg, ends: list[Trail]) -> Iterator[_Option]:
    """Yields the places to Add. Adding a pair or two early costs little, and puts the copy in other columns."""
    if not tree.is_blind:
        for end in ends:
            trail: Trail | None = end
            for _ in range(_ADDS_PER_END):
                if trail:
                    left = trail[0].bit_count()
                    yield leg.total + left, left, Junction(leg, trail, ADD)
                    trail = trail[1]


def _bonuses(tree: Tree, leg: Leg, field: Field, end: Trail, random: Random) -> Iterator[_Option]:
    live = end[0]
    if 0 < live.bit_count() <= tree.bonus_from(leg):
        options = sorted(set(tree.bonus_field(leg).pairs(live)))
        for cells in random.sample(options, min(len(options), _BONUSES_TRIED)):
            yield leg.total + BONUS_PENALTY, digits_left(field, live ^ cells, random.random), Junction(leg, end, cells)
