"""Form: how far over par a player usually finishes the daily, like a golfer's handicap. Lower is better."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.contest.results import Result
from bot.game.advice import Par
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games

MOST_OVER_PAR = 30
MOVES_FOR_AN_ADD = 3
FORM_DAILIES = 10
FEWEST_DAILIES = 3


class FormBeaten(NamedTuple):
    """Who finished a daily furthest under the form that they brought to it."""

    user_ids: list[int]  # all who share the margin
    margin: float
    over_par: int  # this and `form` are the first player's
    form: float


def form_game() -> GameType:
    """Returns the game whose daily counts towards form."""
    return next(game for game in daily_games() if game.daily and game.daily.has_form)


def over_par(result: Result, par: Par) -> int:
    if result.hinted or not result.cleared:
        return MOST_OVER_PAR
    return clear_over_par(result.adds, result.moves, par)


def clear_over_par(adds: int, moves: int, par: Par) -> int:
    """Returns how far over par an unaided clear is."""
    over = moves - par.moves + MOVES_FOR_AN_ADD * max(0, adds - par.adds)
    return min(max(over, 0), MOST_OVER_PAR)


def form_of(latest_first: Sequence[int]) -> float | None:
    """Returns the mean of the better half of the last ten figures over par, or None if there are too few."""
    recent = sorted(latest_first[:FORM_DAILIES])
    if len(recent) < FEWEST_DAILIES:
        return None
    better_half = recent[: math.ceil(len(recent) / 2)]
    return sum(better_half) / len(better_half)
