"""How plain play fares on the Doodle daily, by the game's own rules and with dice that the choice never saw."""

import random
import statistics

from benchmarks.figures import Figure
from bot.app.competition.daily_sheets import AHEAD_SECONDS, QUICK_SECONDS
from bot.game.advice import Par
from bot.game.rules import Setup, Status
from bot.solver.doodle.daily import MOST_MOVES
from bot.solver.interface import find_daily
from tests.support.players import plain

_DAYS, _GAMES = 5, 200
_FEWEST_CLEARS, _MOST_AT_BEST = 0.5, 0.25


def measure() -> list[Figure]:
    return [*_figures("dealt ahead", AHEAD_SECONDS), *_figures("dealt while a player waits", QUICK_SECONDS)]


def _figures(when: str, seconds: float) -> list[Figure]:
    chance = random.Random(99)
    fields = [find_daily("doodle", chance.getrandbits(48), day, seconds) for day in range(_DAYS)]
    cleared, at_best = zip(*(_shares(setup, par, chance) for setup, par in fields), strict=True)
    work = f"Doodle dailies {when} ({_DAYS} fields, {_GAMES} plain games each)"
    return [
        Figure(
            f"{work}: cleared within {MOST_MOVES} moves",
            _spread(cleared),
            "At least half, on every field",
            min(cleared) >= _FEWEST_CLEARS,
        ),
        Figure(
            f"{work}: at the best score",
            _spread(at_best),
            "Under a quarter, on every field",
            max(at_best) < _MOST_AT_BEST,
        ),
    ]


def _shares(setup: Setup, par: Par, chance: random.Random) -> tuple[float, float]:
    games = [plain(setup, chance, MOST_MOVES) for _ in range(_GAMES)]
    scores = [game.position.score for game in games if game.status is Status.WON]
    return len(scores) / _GAMES, sum(score <= par.score for score in scores) / _GAMES


def _spread(shares: tuple[float, ...]) -> str:
    return f"{statistics.mean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})"
