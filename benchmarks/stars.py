"""The stars that four simulated players earn on Number Match dailies, and the time that the marks take."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.figures import Figure
from bot.app.competition.daily_sheets import QUICK_SECONDS
from bot.game.history import Game
from bot.game.rules import Setup, Status
from bot.game.stars import MOST_STARS, Goals, stars
from bot.solver.goals import find_goals
from bot.solver.interface import find_daily
from tests.support.players import casual, expert, good, regular

_DAYS = 21
_GAMES = {casual: 15, regular: 15, good: 15, expert: 2}  # on each sheet


def measure() -> list[Figure]:
    sheets, seconds = [], []
    for day in range(_DAYS):
        setup, par = find_daily("match", day, day % 7, QUICK_SECONDS)
        began = time.process_time()
        sheets.append((setup, find_goals(setup, par, 0)))
        seconds.append(time.process_time() - began)
    two, three, best = map(
        statistics.median, zip(*((*goals.marks, goals.best.number) for _, goals in sheets), strict=True)
    )
    return [
        Figure(
            f"Marks of {_DAYS} dailies, median",
            f"two stars {two:g}, three stars {three:g}, best known {best:g}; "
            f"{statistics.median(seconds):.2f} s of CPU a sheet (at most {max(seconds):.2f})",
        ),
        *(_earned(player, games, sheets) for player, games in _GAMES.items()),
    ]


def _earned(player: Callable[[Setup, random.Random], Game], games: int, sheets: list[tuple[Setup, Goals]]) -> Figure:
    chance = random.Random(99)
    played = [(player(setup, chance), goals.marks) for setup, goals in sheets for _ in range(games)]
    earned = Counter(stars(game.number, game.status is Status.WON, marks) for game, marks in played)
    return Figure(
        f"Games with 0, 1, 2 and 3 stars: {player.__name__} player ({len(played)} games)",
        ", ".join(f"{earned[count] / len(played):.0%}" for count in range(MOST_STARS + 1)),
    )
