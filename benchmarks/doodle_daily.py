"""How often plain play clears the Doodle daily, by the game's own rules and with dice that the choice never saw."""

import random
import statistics

from benchmarks.figures import Figure
from bot.app.competition.daily_sheets import AHEAD_SECONDS, QUICK_SECONDS
from bot.game.registry import new_setup
from bot.game.rules import Level, Setup
from bot.solver.doodle.daily import MOST_ROWS, PLAIN_SHARES, find_daily_field
from tests.support.games import plays_out

_WEEKS, _GAMES = 3, 40
_USUALLY = 0.5
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday")


def measure() -> list[Figure]:
    weekdays = range(len(PLAIN_SHARES))
    ahead = [_share([find_daily_field(week, day, AHEAD_SECONDS)[0] for week in _seeds(day)]) for day in weekdays]
    quick = _share([find_daily_field(week, day, QUICK_SECONDS)[0] for day in weekdays for week in _seeds(day)])
    unchosen = _share([new_setup("modern", Level.ADVANCED, seed=seed) for seed in range(_WEEKS * 3)])
    by_day = ", ".join(f"{name} {share:.0%}" for name, share in zip(_WEEKDAYS, ahead, strict=True))
    return [
        Figure(
            f"Plain games that clear the Doodle daily within {MOST_ROWS} rows ({_WEEKS} weeks, {_GAMES} games a field)",
            f"{by_day}; dealt while a player waits, {quick:.0%}; fields not chosen, {unchosen:.0%}",
            "Most, on each of those days",
            min(ahead) > _USUALLY,
        )
    ]


def _seeds(weekday: int) -> range:
    return range(weekday, 7 * _WEEKS, 7)


def _share(setups: list[Setup]) -> float:
    chance = random.Random(2)
    return statistics.mean(plays_out(setup, chance) for setup in setups for _ in range(_GAMES))
