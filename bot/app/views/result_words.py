"""Results in words. Nothing here gives away a sheet or a move."""

from bot.app.views.narrate import counted, par_text
from bot.contest.days import Day, number_of
from bot.contest.results import Result, Series
from bot.game.advice import Par
from bot.game.descriptions.game_type import Effort, GameType, Measure
from bot.game.registry import game_type
from bot.game.rules import Setup
from translation import _, ngettext

GAMES = {series: str(game_type(series).name) for series in Series}


def par_line(setup: Setup, par: Par) -> str:
    return f"{par_text(setup.variant, par)}."


def contest_note(series: GameType | str, setup: Setup, par: Par) -> str:
    daily = game_type(str(series)).daily
    assert daily is not None
    return f"{par_line(setup, par)} {daily.ranking}"


def effort(series: GameType | str, result: Effort) -> str:
    """Words what par measures, such as "no adds, 14 moves"."""
    return ", ".join(figure(measure, result) for measure in game_type(str(series)).par_measures)


def figure(measure: Measure, result: Effort) -> str:
    """Words one measure of a result, such as "14 moves"."""
    if measure is Measure.ADDS:
        return ngettext("{count} add", "{count} adds", result.adds) if result.adds else _("no adds")
    if measure is Measure.MOVES:
        return ngettext("{count} move", "{count} moves", result.moves) if result.moves else _("no moves")
    return _("score {score}", score=result.score)


def digits_left(result: Result) -> str:
    return ngettext("{count} digit left", "{count} digits left", result.digits_left)


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def in_brief(series: Series, result: Result) -> tuple[str, str]:
    """A clear's main figure, and the rest."""
    moves, hint = counted(result.moves, "move"), " · hint" * result.hinted
    if series is Series.DOODLE:
        return f"score {result.score}", moves + hint
    return moves, counted(result.adds, "add") + (hint or f" · {result.score} pts")


def outcome(series: Series, title: str, result: Result, par: Par) -> str:
    """To follow a name, such as "cleared Daily #42: no adds, 14 moves, 248 points. That is par!"."""
    if not result.cleared:
        return f"stopped {title} with {counted(result.digits_left, 'digit')} left."
    also = counted(result.moves, "move") if series is Series.DOODLE else counted(result.score, "point")
    against = "That is par!" if result.makes(par, series) else f"Par: {effort(series, par)}."
    return f"cleared {title}{' with a hint' * result.hinted}: {effort(series, result)}, {also}. {against}"


def share_line(series: Series, day: Day, result: Result, par: Par, streak: int) -> str:
    if result.cleared:
        mark = "💡" if result.hinted else "🏆" if result.makes(par, series) else "✅"
        how = f"{mark} {effort(series, result)} (par: {effort(series, par)})"
    else:
        how = f"❌ {counted(result.digits_left, 'digit')} left"
    return f"{GAMES[series]} #{number_of(day)} {how}" + f" 🔥{streak}" * (streak > 1)
