"""Doodle Digits' solver: hints, and the searches as the rest of the program sees them."""

from collections.abc import Iterator
from random import Random

from bot.game.actions import Add, Play
from bot.game.advice import Advice, Par, Plan, Verdict
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.rules import Position, Setup
from bot.game.stars import Best
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.daily import find_daily_field
from bot.solver.doodle.par import classic_par, find_best, find_par
from bot.solver.doodle.random_games import random_games
from bot.solver.doodle.tree import NO_CEILING, Tree, line_to, match_of
from bot.solver.interface import Progress, RandomClear, Solution, Solver, verdict_of

_PAIRS_WEIGHED = 50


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

    def find_best(self, setup: Setup, par: Par, budget: Budget) -> Best:
        return find_best(setup, par, budget)

    def random_games(self, setup: Setup, chance: Random) -> Iterator[RandomClear | None]:
        return random_games(setup, chance)

    def find_daily(self, game: GameType, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
        return find_daily_field(seed, Budget(seconds))


def advise(game: Game, budget: Budget) -> Advice:
    """Returns the next step of the best clear found, or else the step with the best prospects."""
    if game.position.ending:
        return Advice(Verdict.DEAD if game.position.board.digits else Verdict.CLEAR, None)
    promised, score = _rest_of_plan(game)
    tree = Tree(game.setup, game.position, peek=False, ceiling=score)
    found = search(tree, budget)
    if line := found.line or promised:
        return Advice(verdict_of(line), line[0], line.count(Add()), tree.ceiling, plan=Plan(game.position, line))
    return Advice(found.verdict, _best_prospect(tree))


def _rest_of_plan(game: Game) -> tuple[tuple[Play, ...], int]:
    """Returns what is left of an earlier hint's clear, and its score, if the game is still on that line."""
    if plan := game.plan:
        rest, position = None, plan.start
        for index, play in enumerate(plan.line):
            if position == game.position:
                rest = plan.line[index:]
            position, _ = game.rules.play(position, play)
        if rest:
            return rest, position.score
    return (), NO_CEILING


def _best_prospect(tree: Tree) -> Play | None:
    """Returns a play that leads towards the fewest digits before the next Add, since those are what an Add costs."""
    if tree.deepest and (line := line_to(tree.root, tree.deepest)):
        return line[0]
    position, field = tree.root.start, tree.field(tree.root)
    pairs = field.pairs(field.start)
    bonus = not pairs
    if bonus:
        if not tree.rules.add_loses(position):
            return Add()
        if tree.rules.bonuses(position):
            pairs = tree.bonus_field(tree.root).pairs(field.start)
    opening = max(pairs[:_PAIRS_WEIGHED], key=lambda pair: len(field.pairs(field.start ^ pair)), default=None)
    return match_of(position.board, opening, bonus=bonus) if opening else None
