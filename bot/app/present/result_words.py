"""Results in words. Nothing here gives away a sheet or a move."""

from collections.abc import Sequence

from bot.app.present import par_words
from bot.contest import days
from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.advice import Par
from bot.game.descriptions.game_type import Daily, Effort, GameType, Measure
from bot.game.rules import Setup
from translation import Text, joined, later, later_plural, listed

_MOST_NAMED = 4


def daily_of(game: GameType) -> Daily:
    """Returns the description of a game's daily. Raises ValueError if it has none."""
    if game.daily is None:
        raise ValueError(f"{game.key} has no daily")
    return game.daily


def title_of(game: GameType, day: Day) -> Text:
    """Returns a daily's title, such as "Daily #42"."""
    return daily_of(game).numbered(days.number_of(day))


def par_line(setup: Setup, par: Par) -> Text:
    return joined("", (par_words.par_text(setup.variant, par), "."))


def effort(game: GameType, result: Effort) -> Text:
    """Words what par measures, such as "no adds, 14 moves"."""
    return joined(", ", (_figure(measure, result) for measure in game.par_measures))


def _figure(measure: Measure, result: Effort) -> Text:
    """Words one measure of a result, such as "14 moves"."""
    if measure is Measure.SCORE:
        return later("score {score}", score=result.score)
    return par_words.figure(measure, measure.of(result))


def digits_left(result: Result) -> Text:
    return later_plural("{count} digit left", "{count} digits left", result.digits_left)


def all_figures(game: GameType, result: Effort) -> Text:
    """Words what par measures and what else ranks a result, such as "no adds, 14 moves, 248 points"."""
    figures = [_figure(measure, result) for measure in dict.fromkeys((*game.par_measures, Measure.MOVES))]
    if Measure.SCORE not in game.par_measures:
        figures.append(later_plural("{count} point", "{count} points", result.score))
    return joined(", ", figures)


def jointly(names: Sequence[object]) -> Text:
    """Names all who share a place, or only counts them: naming a few would favour those."""
    if len(names) > _MOST_NAMED:
        return later_plural("{count} player", "{count} players", len(names))
    return listed(names)


def crowning(game: GameType, names: Sequence[object]) -> Text:
    """Names last week's champions of a daily."""
    return daily_of(game).crowning(len(names), jointly(names))
