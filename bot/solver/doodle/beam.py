"""The search that finds: a beam that keeps the states with most pairs, run again and again, wider each time."""

from collections.abc import Generator, Iterator
from heapq import nlargest, nsmallest
from operator import itemgetter

from bot.game.doodle_digits import BONUS_PENALTY
from bot.solver.doodle.tree import ADD, Leg, Trail, Tree, Turn, Work

MAX_BREADTH = 400_000  # width times cells, which bounds the memory
_FUTURE_COST = 0.5  # about how many more digits each one at the start of a leg goes on to add
_BRANCHES = 3  # pairs tried in each direction from a state, at the least
_PATIENCE = 40  # turns in a line, past which it is going round in circles
_SMALL_FIELD = 200
_LEGS = 0.5
_GROW = 2


def widening_beams(tree: Tree) -> Work:
    width = 1
    while width * max(len(tree.root.start.board.digits), _SMALL_FIELD) <= MAX_BREADTH:
        yield from _beam(tree, width)
        width *= _GROW


def _beam(tree: Tree, width: int) -> Work:
    legs = [tree.root]
    breadth = 1 + int(2 * width**_LEGS) if width > 1 else 1
    seen = {tree.root.key[0]}
    for _ in range(_PATIENCE):
        turns: list[tuple[float, Turn]] = []
        for leg in legs:
            if leg.total < tree.ceiling:
                ends = yield from _cross_pairs(tree, leg, max(1, width // len(legs)), 3 * breadth)
                turns += _turns(tree, leg, ends)
        legs = []
        for _, turn in sorted(turns, key=itemgetter(0)):
            if len(legs) == breadth:
                break
            yield 10
            if (next_leg := tree.after(turn)) and (key := next_leg.key[0]) not in seen:
                seen.add(key)
                legs.append(next_leg)


def _cross_pairs(tree: Tree, leg: Leg, width: int, wanted: int) -> Generator[int, None, list[Trail]]:
    """Returns the states with fewest digits left."""
    field = tree.field(leg)
    scale = 1 + len(leg.start.board.digits) // _SMALL_FIELD
    branches = _BRANCHES + width.bit_length() - 1
    layer: list[Trail] = [(field.start, None)]
    ends: list[Trail] = []
    while layer:
        tree.record(leg, layer[0])
        ends = (layer + ends)[:wanted]
        children: dict[int, Trail] = {}
        ranked = []
        for trail in layer:
            live, before = trail[0], len(children)
            for pair in field.pairs(live, branches):
                if (child := live ^ pair) not in children:
                    children[child] = trail
                    ranked.append((field.mobility(child), -child))
            yield (1 + len(children) - before) * scale
        layer = [
            (-child, children[-child])
            for _, child in nlargest(max(width, wanted) if ranked and max(ranked)[0] == 0 else width, ranked)
        ]
    return ends


def _turns(tree: Tree, leg: Leg, ends: list[Trail]) -> Iterator[tuple[float, Turn]]:
    """The turns worth taking from these states, each with a guess at the final score."""
    bonus_from = tree.bonus_from(leg)
    bonuses = tree.bonus_field(leg) if bonus_from else None
    field = tree.field(leg)
    for trail in ends:
        live = trail[0]
        count = live.bit_count()
        if not tree.is_blind and live and leg.total + count < tree.ceiling:
            yield leg.total + count + _FUTURE_COST * 2 * count, Turn(leg, trail, ADD)
        if bonuses and count <= bonus_from:
            for cells in nsmallest(3, set(bonuses.pairs(live, 20)), key=lambda cells: -field.mobility(live ^ cells)):
                yield (
                    leg.total + BONUS_PENALTY + 2 * (count - 2 - 2 * field.mobility(live ^ cells)),
                    Turn(leg, trail, cells),
                )
