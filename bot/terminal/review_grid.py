"""Draws a review's board as lines of styled text. Every mark has brackets of its own as well as a colour."""

from bot.game.actions import Cell, Match, Play
from bot.solver.reasons import NoPartner
from bot.terminal.cursor import clamp
from bot.terminal.grid import NARROW_CELL, Span, StyledLine, all_crossed_out, column_letters, row_number
from bot.terminal.review import ReviewWalk
from renderers.view import Row
from translation import _

_Marks = dict[Cell, tuple[str, str]]  # a pattern for the digit, and a style
_PLAYED, _BETTER, _BOTH, _ALONE = ("({})", "picked"), ("*{}*", "hint"), ("<{}>", "hint"), ("!{}!", "warning")


def review_grid(walk: ReviewWalk, room: int) -> list[StyledLine]:
    """Returns at most `room` lines, with the marked rows among them."""
    rows, marks = walk.step.board.rows, _marks(walk)
    if not rows:
        return [all_crossed_out()]
    numbers = {cell.row for cell in marks}
    marked = next((place for place, row in enumerate(rows) if row.number in numbers), len(rows))
    first = clamp(marked - 1, 0, len(rows) - (room - 1))
    return [column_letters(NARROW_CELL), *(_row(row, marks) for row in rows[first : first + room - 1])]


def legend(walk: ReviewWalk) -> str:
    """Explains the marks, where the two lines part and there are several."""
    return _("(5) was played, *5* was better, and <5> is in both.") if walk.step.mistake else ""


def _marks(walk: ReviewWalk) -> _Marks:
    step = walk.step
    if mistake := step.mistake:
        played, better = _cells(walk.coaching.played[step.index]), _cells(mistake.better[step.index])
        marks = dict.fromkeys(played, _PLAYED) | dict.fromkeys(better, _BETTER) | dict.fromkeys(played & better, _BOTH)
        if isinstance(mistake.reason, NoPartner):
            marks.setdefault(mistake.reason.cell, _ALONE)
        return marks
    mark = step.board.hint or step.board.last_move
    if mark is None or not step.can_try:
        return {}
    return {Cell(spot.row, spot.column): _BETTER if step.board.hint else _PLAYED for spot in mark.spots}


def _cells(play: Play) -> set[Cell]:
    return set(play.cells) if isinstance(play, Match) else set()


def _row(row: Row, marks: _Marks) -> StyledLine:
    line = [row_number(row.number)]
    for column, digit in enumerate(row.digits):
        live_style = "fresh" if column >= row.fresh_from else "digit"
        pattern, style = marks.get(Cell(row.number, column), ("{}", live_style if digit else "label"))
        line.append(Span(pattern.format(digit or "·").center(NARROW_CELL), style))
    return line
