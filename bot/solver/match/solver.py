"""Number Match's solver, as the rest of the program sees it."""

from collections.abc import Iterator
from random import Random

from bot.game.advice import Advice, Par, Verdict
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.registry import rules_for
from bot.game.rules import Position, Setup
from bot.game.stars import Best
from bot.solver.budget import Budget
from bot.solver.interface import Progress, RandomClear, Solution, Solver
from bot.solver.match.advice import advise
from bot.solver.match.daily import find_daily_sheet
from bot.solver.match.lines import any_line, best_line
from bot.solver.match.par import find_best, find_par
from bot.solver.match.random_games import random_games
from bot.solver.match.sheet import to_plays


class MatchSolver(Solver):
    def advise(self, game: Game, seconds: float) -> Advice:
        return advise(game, Budget(seconds))

    def solve(
        self, setup: Setup, position: Position, seconds: float, *, best: bool, progress: Progress | None
    ) -> Solution:
        board, budget = position.board, Budget(seconds)
        if not board.digits:
            return Solution(Verdict.CLEAR, (), optimal=True)
        found = any_line(board.digits, position.adds_left or 0, budget)
        if not found.clears:
            return Solution(found.verdict, (), optimal=False)
        steps, proved = best_line(board.digits, found.steps, budget, progress) if best else (found.steps, False)
        return Solution(found.verdict, to_plays(board, steps), proved)

    def find_par(self, setup: Setup, stage: int, seconds: float) -> Par | None:
        return find_par(setup, stage, Budget(seconds))

    def find_best(self, setup: Setup, par: Par, budget: Budget) -> Best:
        return find_best(setup, par, budget)

    def random_games(self, setup: Setup, chance: Random) -> Iterator[RandomClear | None]:
        return random_games(rules_for(setup).sheet().board, setup.adds or 0, chance)

    def find_daily(self, game: GameType, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
        return find_daily_sheet(seed, weekday, Budget(seconds))
