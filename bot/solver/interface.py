"""What every game's solver can do, and the searches that pick the right solver for a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from pkgutil import resolve_name
from random import Random
from typing import NamedTuple

from bot.game.actions import Add, Play
from bot.game.advice import Advice, Par, Verdict
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.registry import game_of, game_type
from bot.game.rules import Position, Setup
from bot.game.stars import Best
from bot.solver.budget import Budget

Plays = tuple[Play, ...]
Progress = Callable[[str], None]

HINT_SECONDS = 1.0

_SEED_BYTES = 6


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Plays  # clears the sheet; empty when no clear was found
    optimal: bool  # proved to be the best line


class RandomClear(NamedTuple):
    number: int
    line: Callable[[], Plays]  # worked out on demand, since naming the cells takes longer than the game


def verdict_of(line: Plays) -> Verdict:
    """Returns the verdict that goes with a clearing line."""
    return Verdict.ADD_FIRST if line[:1] == (Add(),) else Verdict.CLEAR


def candidate_seed(seed: int, number: int) -> int:
    """Derives one of the seeds that are tried for a daily. It is hashed, so that a sheet says nothing about `seed`."""
    return int.from_bytes(sha256(f"{seed}:daily:{number}".encode()).digest()[:_SEED_BYTES])


class Solver(ABC):
    """One game's searches. Every method returns within its time, with the best that it has found."""

    @abstractmethod
    def advise(self, game: Game, seconds: float) -> Advice:
        """Finds a hint."""

    @abstractmethod
    def solve(
        self, setup: Setup, position: Position, seconds: float, *, best: bool, progress: Progress | None
    ) -> Solution:
        """Finds a line that clears the sheet: the first that turns up, or with `best` the cheapest."""

    @abstractmethod
    def find_par(self, setup: Setup, stage: int, seconds: float) -> Par | None:
        """Finds a sheet's best line. Returns None if no clear was found."""

    def proved_par(self, setup: Setup) -> Par | None:
        """Returns the first sheet's par if it is known with no search."""
        return None

    @abstractmethod
    def find_best(self, setup: Setup, par: Par, budget: Budget) -> Best:
        """Finds the first sheet's lowest number, starting from the par's line."""

    @abstractmethod
    def random_games(self, setup: Setup, chance: Random) -> Iterator[RandomClear | None]:
        """Plays the first sheet again and again: any move, and Add only when stuck. None is a game with no clear."""

    @abstractmethod
    def find_daily(self, game: GameType, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
        """Picks a clearable sheet that suits that weekday (0 is Monday), or the nearest that was found."""


def solver_of(game: GameType) -> Solver:
    solver: Solver = resolve_name(game.solver)()
    return solver


def solve(
    setup: Setup, position: Position, seconds: float, *, best: bool = False, progress: Progress | None = None
) -> Solution:
    """Searches for a clear. In Number Match, `add_first` means that no winning line starts with a match."""
    return solver_of(game_of(setup.variant)).solve(setup, position, seconds, best=best, progress=progress)


def advise(game: Game, seconds: float) -> Advice:
    return solver_of(game_of(game.setup.variant)).advise(game, seconds)


def find_par(setup: Setup, stage: int, seconds: float) -> Par | None:
    """Finds a sheet's best line. Returns None if no clear was found."""
    return solver_of(game_of(setup.variant)).find_par(setup, stage, seconds)


def proved_par(setup: Setup) -> Par | None:
    """Returns the par of a start that never changes, at once. Returns None for any other."""
    return solver_of(game_of(setup.variant)).proved_par(setup)


def find_daily(key: str, seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """Picks a game's clearable sheet that suits that weekday (0 is Monday), or the nearest found in the time."""
    game = game_type(key)
    return solver_of(game).find_daily(game, seed, weekday, seconds)
