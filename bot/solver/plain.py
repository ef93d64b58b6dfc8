"""A solver that knows only the `Rules` interface. It is slow, and serves any game until that has one of its own."""

from collections.abc import Iterator
from itertools import count
from random import Random

from bot.game.actions import Add, Play
from bot.game.advice import Advice, Par, Verdict
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.picking import match_for
from bot.game.registry import game_of, new_setup, rules_for
from bot.game.rules import ClearedSheet, Position, Rules, Setup
from bot.game.stars import Best
from bot.solver.budget import Budget
from bot.solver.interface import Plays, Progress, RandomClear, Solution, Solver, candidate_seed, verdict_of

_MOST_POSITIONS = 20_000  # keeps a search well inside a worker's memory
_MOST_ADDS = 2  # from the position that is asked about, where the rules set no limit
_MOST_RANDOM_PLAYS = 200


class _Search:
    """Tries every play, depth first."""

    def __init__(self, setup: Setup, start: Position, budget: Budget) -> None:
        self._rules, self._start, self._budget = rules_for(setup), start, budget
        self._skipped_adds = False
        self.complete = False  # every line has been tried

    def clears(self) -> Iterator[tuple[Plays, ClearedSheet]]:
        seen = {self._start}
        waiting: list[tuple[Position, Plays]] = [(self._start, ())]
        while waiting:
            position, line = waiting.pop()
            for play in reversed(self._plays(position)):
                if self._budget.spent or len(seen) > _MOST_POSITIONS:
                    return
                after, effect = self._rules.play(position, play)
                if effect.cleared:
                    yield (*line, play), effect.cleared
                elif after not in seen:
                    seen.add(after)
                    waiting.append((after, (*line, play)))
        self.complete = not self._skipped_adds

    def solution(self, line: Plays) -> Solution:
        """Returns the answer, given the clear that was chosen, which is empty if there was none."""
        if line:
            return Solution(verdict_of(line), line, optimal=self.complete)
        return Solution(Verdict.DEAD if self.complete else Verdict.UNKNOWN, (), optimal=False)

    def _plays(self, position: Position) -> list[Play]:
        plays = _legal_plays(self._rules, position)
        if position.adds_left is None and position.adds - self._start.adds >= _MOST_ADDS:
            self._skipped_adds = True
            return [play for play in plays if play != Add()]
        return plays


class PlainSolver(Solver):
    """Solves any game by trying every play. It spends no bonuses."""

    def advise(self, game: Game, seconds: float) -> Advice:
        found = self._any_clear(game.setup, game.position, Budget(seconds))
        plays = found.line or _legal_plays(game.rules, game.position)
        return Advice(found.verdict, plays[0] if plays else None)

    def solve(
        self, setup: Setup, position: Position, seconds: float, *, best: bool, progress: Progress | None
    ) -> Solution:
        if not position.board.digits:
            return Solution(Verdict.CLEAR, (), optimal=True)
        if not best:
            return self._any_clear(setup, position, Budget(seconds))
        search, game = _Search(setup, position, Budget(seconds)), game_of(setup.variant)
        cheapest = min(search.clears(), key=lambda clear: game.cost(clear[1]), default=None)
        return search.solution(cheapest[0] if cheapest else ())

    def find_par(self, setup: Setup, stage: int, seconds: float) -> Par | None:
        rules = rules_for(setup)
        found = self.solve(setup, rules.sheet(stage), seconds, best=True, progress=None)
        if not found.line:
            return None
        adds = found.line.count(Add())
        score = sum(effect.points for _, effect in rules.follow(rules.sheet(stage), found.line))
        return Par(found.line, adds, len(found.line) - adds, score, found.optimal)

    def find_best(self, setup: Setup, par: Par, budget: Budget) -> Best:
        search = _Search(setup, rules_for(setup).sheet(), budget)
        clears = [Best.of(setup, par.line), *(Best.of(setup, line) for line, _ in search.clears())]
        return min(clears, key=lambda clear: clear.number)._replace(proved=search.complete)

    def random_games(self, setup: Setup, chance: Random) -> Iterator[RandomClear | None]:
        while True:
            yield _random_game(setup, chance)

    def find_daily(self, game: GameType, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
        assert game.daily
        budget, numbers = Budget(seconds), count()
        while True:
            budget.check()
            candidate = candidate_seed(seed, next(numbers))
            setup = new_setup(game.daily.variant, game.daily.level, seed=candidate, one_sheet=True)
            if par := self.find_par(setup, 1, budget.left / 4):
                return setup, par

    def _any_clear(self, setup: Setup, position: Position, budget: Budget) -> Solution:
        search = _Search(setup, position, budget)
        return search.solution(next((line for line, _ in search.clears()), ()))


def _random_game(setup: Setup, chance: Random) -> RandomClear | None:
    rules = rules_for(setup)
    position = rules.sheet()
    line: list[Play] = []
    while len(line) < _MOST_RANDOM_PLAYS and (plays := _legal_plays(rules, position)):
        choices = [play for play in plays if play != Add()] or plays
        line.append(choices[int(chance.random() * len(choices))])
        position, effect = rules.play(position, line[-1])
        if effect.cleared:
            return RandomClear(Best.of(setup, line).number, lambda: tuple(line))
    return None


def _legal_plays(rules: Rules, position: Position) -> list[Play]:
    if position.ending:
        return []
    board = position.board
    plays: list[Play] = [match_for(board, move) for move in rules.moves(board)]
    if position.adds_left != 0 and not rules.add_loses(position):
        plays.append(Add())
    return plays
