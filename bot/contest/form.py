"""Form: how many moves above the best possible a player usually finishes the daily. Lower is better."""

import math
from collections.abc import Sequence

from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games

MOST_ABOVE_BEST = 30
FORM_DAILIES = 10
FEWEST_DAILIES = 3


def form_game() -> GameType:
    """Returns the game whose daily counts towards form."""
    return next(game for game in daily_games() if game.daily and game.daily.has_form)


def form_figure(above_best: int | None) -> int:
    """Returns what one daily counts towards form. None is a daily with no clear."""
    return MOST_ABOVE_BEST if above_best is None else min(max(above_best, 0), MOST_ABOVE_BEST)


def form_of(latest_first: Sequence[int]) -> float | None:
    """Returns the mean of the better half of the last ten figures, or None if there are too few."""
    recent = sorted(latest_first[:FORM_DAILIES])
    if len(recent) < FEWEST_DAILIES:
        return None
    better_half = recent[: math.ceil(len(recent) / 2)]
    return sum(better_half) / len(better_half)
