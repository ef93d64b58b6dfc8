"""Par for a Doodle Digits start, and how hard it is: the share of random games that clear within a few adds.

Within the par's own adds, as in Number Match, half of all starts would share the top rating.
"""

from collections.abc import Iterator
from random import Random

from bot.game.actions import Add
from bot.game.advice import Par
from bot.game.registry import rules_for
from bot.game.rules import Setup
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import ADD, Junction, Phase, Tree
from bot.solver.ladder import rung_of, share_of

PLAYOUTS = 200
PLAYOUT_ADDS = 4
RUNG_SHARES = (0.6, 0.4, 0.2, 0.08, 0.02, 0.004)


def find_par(setup: Setup, budget: Budget) -> Par | None:
    """Finds and rates the best clear, or returns None. A Random game's par knows the digits to come."""
    tree = Tree(setup, rules_for(setup).sheet(), peek=True)
    results = list(_playouts(tree, budget.share(0.4)))
    found = search(tree, budget)
    if not found.line:
        return None
    adds = found.line.count(Add())
    share = share_of(results)
    return Par(found.line, adds, len(found.line) - adds, tree.ceiling, found.optimal, share, difficulty(share))


def difficulty(share: float) -> int:
    return rung_of(share, RUNG_SHARES)


def _playouts(tree: Tree, budget: Budget) -> Iterator[bool]:
    """Yields whether each random game clears, adding only when stuck, until the budget or `PLAYOUTS` ends."""
    chance = Random(1).random
    for _ in range(PLAYOUTS):
        phase: Phase | None = tree.root
        while phase:
            if budget.spent:
                return
            field = tree.field(phase)
            live = field.start
            while pairs := sorted(set(field.pairs(live))):
                if budget.spent:
                    return
                live ^= pairs[int(chance() * len(pairs))]
            phase = tree.after(Junction(phase, (live, None), ADD)) if live and phase.start.adds < PLAYOUT_ADDS else None
        yield not live
