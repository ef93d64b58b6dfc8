"""Par for any game, and the choice of a daily sheet."""

from bot.game.advice import Par
from bot.game.rules import Setup, Variant
from bot.solver.budget import Budget
from bot.solver.doodle import par as doodle
from bot.solver.match import daily
from bot.solver.match import par as match


def find_par(setup: Setup, stage: int, seconds: float) -> Par | None:
    """None when no clear was found. Doodle Digits has one stage."""
    if setup.variant is Variant.MATCH:
        return match.find_par(setup, stage, Budget(seconds))
    return doodle.find_par(setup, seconds)


def find_daily_sheet(seed: int, weekday: int, seconds: float) -> tuple[Setup, Par]:
    """A clearable Number Match sheet on that weekday's rung (0 is Monday), or the nearest found in the time."""
    return daily.find_daily_sheet(seed, weekday, Budget(seconds))
