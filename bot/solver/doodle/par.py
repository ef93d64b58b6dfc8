"""Par for a Doodle Digits start: its lowest score, which is also its lowest number."""

from bot.game.actions import Add
from bot.game.advice import Par, Verdict
from bot.game.doodle_digits import CLASSIC
from bot.game.notation import read_plays
from bot.game.registry import fixed_start_in, rules_for
from bot.game.rules import Level, Setup
from bot.game.stars import Best
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import Tree
from bot.solver.interface import Plays


def find_par(setup: Setup, budget: Budget) -> Par | None:
    """Finds the best clear, or returns None. A Random game's par knows the digits to come."""
    found = search(Tree(setup, rules_for(setup).sheet(), peek=True), budget)
    return par_of(Best.of(setup, found.line, proved=found.optimal)) if found.line else None


def par_of(best: Best) -> Par:
    adds = best.line.count(Add())
    return Par(best.line, adds, len(best.line) - adds, best.number, best.proved)


def find_best(setup: Setup, par: Par, budget: Budget) -> Best:
    if par.proved:
        return Best.of(setup, par.line, proved=True)
    return improve(setup, par.line, budget)


def improve(setup: Setup, line: Plays, budget: Budget) -> Best:
    """Returns a clear that scores less than this one, if one is found, and otherwise this one."""
    tree = Tree(setup, rules_for(setup).sheet(), peek=True, ceiling=Best.of(setup, line).number)
    found = search(tree, budget)
    return Best.of(setup, found.line or line, proved=found.optimal or found.verdict is Verdict.DEAD)


def _known_par(moves: str) -> Par:
    line = read_plays(moves)
    return par_of(Best(2 * (len(line) - line.count(Add())), line, proved=True))


# Proving these takes seconds that a first game does not have. `find_par` gave them, and a test has it prove them again.
_OPENING = (
    "a1 a2; i1 i2; add; c3 c4; g3 g4; g2 g5; h3 h4; a4 a5; e4 e5; i4 i5; b5 b6; d5 d6; b2 c2; h1 d2; b3 d3; f3 i3; "
    "e3 b4; e2 e6"
)
_PARS: dict[Level | None, Par] = {
    Level.BEGINNER: _known_par(
        "e2 f3; i1 a2; b2 b3; a1 i3; g2 h3; b1 g3; c2 d3; h1 d2; c1 e3; d1 c3; e1 a3; g1 f2; f1 h2; add; i2 a4"
    ),
    Level.ADVANCED: _known_par(f"{_OPENING}; b1 c6; c1 a6; d1 h5; e1 f5; g1 f2; f1 h2; a3 d4; f4 c5"),
    Level.PRO: _known_par(f"{_OPENING}; g1 f2; f1 h2; e1 a3; f4 c5; d4 f5; d1 h5; c1 a6; b1 c6"),
}


def classic_par(setup: Setup) -> Par | None:
    """Returns the known par if the game has Classic's start and Adds, under whatever name."""
    return _PARS[setup.level] if fixed_start_in(setup) == CLASSIC else None
