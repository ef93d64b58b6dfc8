"""Rankings to the views of their tables: which columns each has, and which rows a page shows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from bot.app.views.narrate import counted
from bot.contest.bests import Best
from bot.contest.results import Placed, Result, Series
from bot.contest.standings import Standing
from bot.contest.streaks import Streak
from bot.game.history import Credit
from bot.game.number_match import ADDS
from bot.storage.players import Profile
from renderers.tables import UNKNOWN_PLAYER, Cell, Column, Pips, TableRow, Ticked

T = TypeVar("T")


class Layout(NamedTuple, Generic[T]):
    columns: tuple[Column, ...]
    cells: Callable[[T], tuple[Cell, ...]]


def _figure(heading: str, *, strong: bool = False) -> Column:
    return Column(heading, numeric=True, strong=strong)


def _status(result: Result) -> Cell:
    if result.cleared:
        return Ticked("With hint" if result.hinted else "Cleared")
    return f"{counted(result.digits_left, 'digit')} left"


def _help(best: Best) -> str:
    return "With hint" if best.hinted else "Unaided"


RESULTS: dict[Series, Layout[Result]] = {
    Series.MATCH: Layout(
        (Column("Result"), Column("Adds left"), _figure("Moves", strong=True), _figure("Score")),
        lambda result: (_status(result), Pips(ADDS - result.adds, ADDS), str(result.moves), str(result.score)),
    ),
    Series.DOODLE: Layout(
        (Column("Result"), _figure("Score", strong=True), _figure("Moves")),
        lambda result: (_status(result), str(result.score), str(result.moves)),
    ),
}
STANDINGS: Layout[Standing] = Layout(
    (_figure("Points", strong=True), _figure("Wins"), _figure("Clears")), lambda standing: tuple(map(str, standing))
)
STREAKS: Layout[Streak] = Layout(
    (_figure("Streak", strong=True), _figure("Best")), lambda streak: (str(streak.length), str(streak.best))
)
HIGH_SCORES: Layout[Best] = Layout(
    (Column("Help"), Column("Game"), _figure("Stage"), _figure("Score", strong=True)),
    lambda best: (_help(best), "Ended" if best.ended_at else "Playing", str(best.stage), str(best.score)),
)
LOW_SCORES: Layout[Best] = Layout(
    (Column("Help"), _figure("Score", strong=True)), lambda best: (_help(best), str(best.score))
)
CONTRIBUTIONS: Layout[Credit] = Layout(
    (_figure("Moves"), _figure("Points", strong=True)), lambda credit: (str(credit.moves), str(credit.points))
)


def on_page(table: Sequence[Placed[Any]], page: int, size: int, asker: int) -> list[int]:
    """The indexes of a page's rows, and of the asker's wherever it is."""
    own = [index for index, placed in enumerate(table) if placed.user_id == asker]
    return sorted({*range(len(table))[(page - 1) * size : page * size], *own})


def names_of(user_id: int, profiles: Mapping[int, Profile]) -> tuple[str, str]:
    profile = profiles.get(user_id)
    return (profile.name, profile.username) if profile else (UNKNOWN_PLAYER, "")


def rows_of(
    table: Sequence[Placed[T]], shown: Sequence[int], layout: Layout[T], profiles: Mapping[int, Profile], asker: int
) -> tuple[TableRow, ...]:
    rows = []
    for above, index in zip((None, *shown), shown, strict=False):
        place, user_id, value = table[index]
        apart = above is not None and above != index - 1
        rows.append(TableRow(place, *names_of(user_id, profiles), layout.cells(value), user_id == asker, apart))
    return tuple(rows)
