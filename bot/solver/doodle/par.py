"""Par for a Doodle Digits start, and how hard it is: the share of random games that clear within the par's adds."""

from collections.abc import Iterator
from random import Random

from bot.game.actions import Add
from bot.game.advice import Par
from bot.game.rules import Setup
from bot.game.variants import rules_for
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import ADD, Leg, Tree, Turn

PLAYOUTS = 1000
RUNG_SHARES = (0.2, 0.1, 0.05, 0.025, 0.012, 0.004)


def find_par(setup: Setup, seconds: float) -> Par | None:
    """None when no clear was found. A Random game's par knows the digits to come."""
    budget = Budget(seconds)
    tree = Tree(setup, rules_for(setup).sheet(), peek=True)
    found = search(tree, budget.share(0.85))
    if not found.line:
        return None
    adds = found.line.count(Add())
    results = list(playouts(tree, adds, budget))
    share = sum(results) / len(results) if results else 0.0
    return Par(found.line, adds, len(found.line) - adds, tree.ceiling, found.optimal, share, difficulty(share))


def difficulty(share: float) -> int:
    return 1 + sum(share < edge for edge in RUNG_SHARES)


def playouts(tree: Tree, adds: int, budget: Budget) -> Iterator[bool]:
    """Whether each random game clears, adding only when stuck. Ends with the budget, or after `PLAYOUTS`."""
    chance = Random(1).random
    for _ in range(PLAYOUTS):
        leg: Leg | None = tree.root
        while leg:
            field = tree.field(leg)
            live = field.start
            while pairs := sorted(set(field.pairs(live))):
                if budget.spent:
                    return
                live ^= pairs[int(chance() * len(pairs))]
            leg = tree.after(Turn(leg, (live, None), ADD)) if live and leg.start.adds < adds else None
        yield not live
