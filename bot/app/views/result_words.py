"""Results in words. Nothing here gives away a sheet or a move."""

from bot.app.views.narrate import counted, par_text
from bot.contest.days import Day, number_of
from bot.contest.results import Result, Series
from bot.game.advice import Par
from bot.game.rules import Setup

GAMES = {Series.MATCH: "Number Match", Series.DOODLE: "Doodle Digits"}
_RULES = {
    Series.MATCH: "cleared, no Hint, fewest adds, fewest moves (undone ones count), most points, earliest finish",
    Series.DOODLE: "cleared, no Hint, lowest score, fewest moves (undone ones count)",
}


def par_line(setup: Setup, par: Par) -> str:
    return f"{par_text(setup.variant, par)}."


def contest_note(series: Series, setup: Setup, par: Par) -> str:
    return f"{par_line(setup, par)} One attempt, ranked by: {_RULES[series]}."


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def effort(series: Series, result: Result | Par) -> str:
    """What par is about, such as "no adds, 14 moves"."""
    if series is Series.DOODLE:
        return f"score {result.score}"
    return f"{counted(result.adds, 'add')}, {counted(result.moves, 'move')}"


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
