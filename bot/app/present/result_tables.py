"""The columns of each kind of table, and the words and figures in its cells."""

from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Generic, NamedTuple, TypeVar

from bot.app.present import result_words
from bot.contest.bests import BestGame
from bot.contest.ranking import Placed
from bot.contest.results import Result
from bot.contest.standings import Standing
from bot.contest.streaks import Streak
from bot.game.descriptions.game_type import GameType, Measure
from bot.game.history import Credit
from bot.game.stars import Goals
from bot.storage.players import Profile
from renderers.tables import Cell, Column, Stars, TableRow
from translation import _, number, pgettext

T = TypeVar("T")


class TableLayout(NamedTuple, Generic[T]):
    columns: tuple[Column, ...]
    cells: Callable[[T], tuple[Cell, ...]]


def results(game: GameType, goals: Goals | None, *, closed: bool, timed: bool = False) -> TableLayout[Result]:
    """Lays out a day's or a duel's results: stars and the number, or else the digits left."""
    columns = [Column(_("Result")), _figure(number_name(game), strong=True)]
    if timed:
        columns.append(_figure(pgettext("how long it took", "Time")))

    def cells(result: Result) -> tuple[Cell, ...]:
        if result.cleared:
            stars = Stars(result.stars(goals), result.is_best(goals)) if goals else Stars(1)
            return (stars, str(result.number), duration_text(result.seconds))[: len(columns)]
        is_playing = result.finished_at is None and not closed
        # Translators: in a table: this game is still going.
        return _("Playing") if is_playing else str(result_words.digits_left(result)), *[""] * (len(columns) - 1)

    return TableLayout(tuple(columns), cells)


def number_name(game: GameType) -> str:
    return _("Score") if Measure.SCORE in game.par_measures else _("Moves")


def best_footer(game: GameType, goals: Goals | None) -> str:
    return str(result_words.best_text(game, goals.best)) if goals else ""


def standings() -> TableLayout[Standing]:
    # Translators: "Behind best": how far a player was from the best possible, in moves or in score.
    columns = _figure(_("Stars"), strong=True), _figure(_("Behind best"))
    return TableLayout(columns, lambda standing: (str(standing.stars), f"+{standing.above_best}"))


def forms() -> TableLayout[float]:
    return TableLayout((_figure(_("Behind best"), strong=True),), lambda form: (f"+{form_text(form)}",))


def streaks() -> TableLayout[Streak]:
    # Translators: "Best": heads a column: the player's longest streak.
    columns = _figure(_("Streak"), strong=True), _figure(pgettext("the longest streak", "Best"))
    return TableLayout(columns, lambda streak: (str(streak.length), str(streak.best)))


def best_scores(game: GameType) -> TableLayout[BestGame]:
    columns = [Column(pgettext("whether hints were used", "Help"))]
    if game.scores_without_win:
        # Translators: heads a column of "Playing" and "Ended".
        columns.append(Column(_("Game")))
    if game.has_stages:
        columns.append(_figure(_("Stage")))

    def cells(best: BestGame) -> tuple[Cell, ...]:
        # Translators: whether a game was played with hints.
        texts = [_("With help") if best.hinted else _("No help")]
        if game.scores_without_win:
            texts.append(_("Ended") if best.ended_at else _("Playing"))
        if game.has_stages:
            texts.append(str(best.stage))
        return *texts, str(best.score)

    return TableLayout((*columns, _figure(_("Score"), strong=True)), cells)


def contributions() -> TableLayout[Credit]:
    columns = _figure(_("Moves")), _figure(_("Points"), strong=True)
    return TableLayout(columns, lambda credit: (str(credit.moves), str(credit.points)))


def rows_of(
    page: Sequence[Placed[T]],
    own: Placed[T] | None,
    layout: TableLayout[T],
    profiles: Mapping[int, Profile],
    *,
    own_is_above: bool = False,
) -> list[TableRow]:
    """Returns a page's rows, and the asker's above or below them if it is not among them."""

    def row(placed: Placed[T], *, apart: bool = False) -> TableRow:
        is_own = own is not None and placed.user_id == own.user_id
        names = names_of(placed.user_id, profiles)
        return TableRow(placed.place, *names, layout.cells(placed.value), is_own, apart, placed.user_id)

    if own is None or any(placed.user_id == own.user_id for placed in page):
        return [row(placed) for placed in page]
    if own_is_above:
        return [row(own), *(row(placed, apart=index == 0) for index, placed in enumerate(page))]
    return [*map(row, page), row(own, apart=own.place is None)]


def names_of(user_id: int, profiles: Mapping[int, Profile]) -> tuple[str, str]:
    """Returns a player's name and username."""
    profile = profiles.get(user_id)
    return (profile.name, profile.username) if profile else (_("Player"), "")


def form_text(form: float) -> str:
    """Gives form to one decimal place, with a half rounded up."""
    return number(float(Decimal(str(form)).quantize(Decimal("0.1"), ROUND_HALF_UP)), ".1f")


def duration_text(seconds: float | None) -> str:
    """Gives a time as a stopwatch shows it, such as "4:07" or "1:04:07"."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _figure(heading: str, *, strong: bool = False) -> Column:
    return Column(heading, numeric=True, strong=strong)
