"""A hint with its reason: when few digits are left, the move that tempts, and the digits that it would leave."""

from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import and_

from bot.game.actions import Cell, Match
from bot.game.advice import Advice, Trap
from bot.game.doodle_digits import DoodleDigits
from bot.game.history import Game
from bot.game.number_match import NumberMatch
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.finish.endgame import Endgame
from bot.solver.finish.judging import Miss, tempting_move
from bot.solver.interface import advise
from bot.solver.reasons import NoPartner

_REASON_SHARE = 0.3  # of the hint's time, and on top of it


def explained_hint(game: Game, seconds: float) -> Advice:
    """Finds a hint. If it leads to a clear with no Add, it also names a move that would lose that clear."""
    advice = advise(game, seconds)
    if advice.adds != 0 or not isinstance(game.rules, NumberMatch | DoodleDigits):
        return advice
    budget = Budget(seconds * _REASON_SHARE)
    miss = tempting_move(game.setup, game.position, budget.left * 0.7)
    # In Doodle Digits the hint may count on a bonus, and so be the very move that loses a clear without one.
    if miss is None or not isinstance(advice.play, Match) or set(advice.play.cells) == set(miss.played.cells):
        return advice
    return replace(advice, trap=Trap(miss.played.cells, _stranded(game, miss, budget)))


def _stranded(game: Game, miss: Miss, budget: Budget) -> tuple[Cell, ...]:
    """Returns digits that no play can cross after the move, if any are found in time."""
    if isinstance(miss.reason, NoPartner):
        return miss.marked
    with suppress(OutOfTimeError):
        endgame = Endgame.of(game.rules, game.position.board, budget)
        reached = endgame.lines(endgame.start ^ endgame.bits(miss.played.cells), endgame.moves)
        return endgame.cells(reduce(and_, (live for live, _line in reached)))
    return ()
