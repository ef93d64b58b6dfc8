"""Par for the Classic start, which never changes. Proving it takes seconds that a first game does not have.

`par.find_par` gave these, and a test has it prove them again.
"""

from bot.game.actions import Add
from bot.game.advice import Par
from bot.game.doodle_digits import CLASSIC
from bot.game.notation import read_plays
from bot.game.registry import fixed_start_in
from bot.game.rules import Level, Setup
from bot.solver.doodle.par import difficulty


def _par(moves: str, *, share: float) -> Par:
    line = read_plays(moves)
    adds = line.count(Add())
    matches = len(line) - adds
    return Par(line, adds, matches, score=2 * matches, proved=True, share=share, difficulty=difficulty(share))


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
    """Returns the par if the game has Classic's start and Adds, under whatever name."""
    return _PARS[setup.level] if fixed_start_in(setup) == CLASSIC else None
