"""Par for a Doodle Digits start, and how hard it is: the share of random games that clear within a few adds.

Within the par's own adds, as in Number Match, half of all starts would share the top rating.
"""

from collections.abc import Iterator
from random import Random

from bot.game.actions import Add
from bot.game.advice import Par
from bot.game.doodle_digits import CLASSIC
from bot.game.notation import read_plays
from bot.game.registry import fixed_start_in, rules_for
from bot.game.rules import Level, Setup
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


def _par(moves: str, *, share: float) -> Par:
    line = read_plays(moves)
    adds = line.count(Add())
    matches = len(line) - adds
    return Par(line, adds, matches, score=2 * matches, proved=True, share=share, difficulty=difficulty(share))


# Proving these takes seconds that a first game does not have. `find_par` gave them, and a test has it prove them again.
_OPENING = (
    "a1 a2; i1 i2; add; c3 c4; g3 g4; g2 g5; h3 h4; a4 a5; e4 e5; i4 i5; b5 b6; d5 d6; b2 c2; h1 d2; b3 d3; f3 i3; "
    "e3 b4; e2 e6"
)
_PARS: dict[Level | None, Par] = {
    Level.BEGINNER: _par(
        "e2 f3; i1 a2; b2 b3; a1 i3; g2 h3; b1 g3; c2 d3; h1 d2; c1 e3; d1 c3; e1 a3; g1 f2; f1 h2; add; i2 a4",
        share=0.475,
    ),
    Level.ADVANCED: _par(f"{_OPENING}; b1 c6; c1 a6; d1 h5; e1 f5; g1 f2; f1 h2; a3 d4; f4 c5", share=0.005),
    Level.PRO: _par(f"{_OPENING}; g1 f2; f1 h2; e1 a3; f4 c5; d4 f5; d1 h5; c1 a6; b1 c6", share=0.0),
}


def classic_par(setup: Setup) -> Par | None:
    """Returns the known par if the game has Classic's start and Adds, under whatever name."""
    return _PARS[setup.level] if fixed_start_in(setup) == CLASSIC else None
