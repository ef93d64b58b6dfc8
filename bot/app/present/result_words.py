"""Results in words. Nothing here gives away a sheet or a move."""

from collections.abc import Sequence

from bot.app.present import par_words
from bot.contest import days
from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.descriptions.game_type import Daily, GameType, Measure
from bot.game.stars import Best, Goals, Marks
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


def number_text(game: GameType, number: int) -> Text:
    """Writes the one number of a daily or a duel, such as "18 moves" or "score 54"."""
    if Measure.SCORE in game.par_measures:
        return later("score {score}", score=number)
    return later_plural("{count} move", "{count} moves", number)


def star_text(count: int) -> str:
    return "⭐" * count


def best_text(game: GameType, best: Best) -> Text:
    """States a sheet's lowest number, such as "Best possible: 15 moves"."""
    return par_words.best_is(number_text(game, best.number), proved=best.proved)


def marks_text(game: GameType, marks: Marks, *, above: int = 1) -> Text:
    """States what earns more stars than that, such as "⭐⭐ 24 moves · ⭐⭐⭐ 20 moves"."""
    wanted = ((count, mark) for count, mark in marks.by_stars.items() if count > above)
    return joined(" · ", (joined(" ", (star_text(count), number_text(game, mark))) for count, mark in wanted))


def result_text(game: GameType, result: Result, goals: Goals) -> Text:
    """Writes a result, such as "⭐⭐⭐ 15 moves 🏆" or "4 digits left"."""
    if not result.cleared:
        return digits_left(result)
    trophy = "🏆" if result.is_best(goals) else ""
    return joined(" ", (star_text(result.stars(goals)), number_text(game, result.number), trophy))


def digits_left(result: Result) -> Text:
    return later_plural("{count} digit left", "{count} digits left", result.digits_left)


def jointly(names: Sequence[object]) -> Text:
    """Names all who share a place, or only counts them: naming a few would favour those."""
    if len(names) > _MOST_NAMED:
        return later_plural("{count} player", "{count} players", len(names))
    return listed(names)


def crowning(game: GameType, names: Sequence[object]) -> Text:
    """Names last week's champions of a daily."""
    return daily_of(game).crowning(len(names), jointly(names))
