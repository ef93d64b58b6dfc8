"""Doodle Digits' solver, as the rest of the program sees it."""

from bot.game.advice import Advice, Par
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.rules import Position, Setup
from bot.solver.budget import Budget
from bot.solver.doodle.advice import advise
from bot.solver.doodle.best import clear_within, search
from bot.solver.doodle.classic import classic_par
from bot.solver.doodle.daily import find_daily_field
from bot.solver.doodle.par import find_par
from bot.solver.doodle.reasons import why_no_clear, why_no_par
from bot.solver.doodle.tree import Tree
from bot.solver.interface import Solver
from bot.solver.reasons import Reason
from bot.solver.solution import Progress, Solution


class DoodleSolver(Solver):
    def advise(self, game: Game, seconds: float) -> Advice:
        return advise(game, Budget(seconds))

    def solve(
        self, setup: Setup, position: Position, seconds: float, *, best: bool, progress: Progress | None
    ) -> Solution:
        return search(Tree(setup, position, peek=True), Budget(seconds), first=not best, progress=progress)

    def find_par(self, setup: Setup, stage: int, seconds: float) -> Par | None:
        return classic_par(setup) or find_par(setup, Budget(seconds))

    def proved_par(self, setup: Setup) -> Par | None:
        return classic_par(setup)

    def find_daily(self, game: GameType, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
        return find_daily_field(seed, weekday, seconds)

    def any_clear(self, setup: Setup, position: Position, budget: Budget) -> Solution:
        return clear_within(setup, position, None, budget)

    def clear_on_par(self, setup: Setup, par: Par, position: Position, budget: Budget) -> Solution:
        return clear_within(setup, position, par.score, budget)

    def why_no_clear(self, position: Position) -> Reason | None:
        return why_no_clear(position)

    def why_no_par(self, setup: Setup, par: Par, position: Position, budget: Budget) -> Reason | None:
        return why_no_par(setup, par, position, budget)
