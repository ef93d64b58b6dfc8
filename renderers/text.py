"""Views as text: the code-block board, and words for screen readers and alt text."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from renderers.tables import Cell, Column, Day, DayResult, StatsView, TableRow, TableView
from renderers.view import COLUMNS, BoardView, Caption, Row, Spot, Stat
from translation import _, current_language, isolated, ngettext

ALT_TEXT_LIMIT = 1024
SPOKEN_LIMIT = 1500

_LONGEST_HEADING = 240
_LONGEST_NAME = 32


@lru_cache(maxsize=2048)
def _cell_in_words(cell: str, digit: int, _language: str) -> str:
    """Describes a cell in the current language, which is passed only to key the cache. Each move needs every cell."""
    return _("{cell} is {digit}", cell=cell, digit=digit)


_CellForm = Callable[[str, int, int], str]
# Ways to say a cell, the clearest first. The last leans on the row number that opens its line.
_CELL_FORMS: tuple[_CellForm, ...] = (
    lambda letter, row, digit: _cell_in_words(f"{letter}{row}", digit, current_language()),
    lambda letter, row, digit: f"{letter}{row}={digit}",
    lambda letter, row, digit: f"{letter}={digit}",
)


def grid_text(view: BoardView) -> str:
    """Writes the text style, for a fixed-width font: one row a line, with "!" after a stranded digit."""
    margin = max([2, *(len(str(row.number)) for row in view.rows)])
    lines = [" ".join([" " * margin, *COLUMNS.lower()])]
    marks = {(spot.row, spot.column): "!" for spot in view.stranded}
    for row in view.rows:
        cells = (f"{digit or '·'}{marks.get((row.number, column), ' ')}" for column, digit in enumerate(row.digits))
        lines.append(f"{row.number:>{margin}} {''.join(cells)}".rstrip())
    return "\n".join(lines)


def spoken_text(view: BoardView) -> str:
    """Names each live cell and its digit, one line a row. A page of 14 rows always fits `SPOKEN_LIMIT`."""
    return "\n".join(_spoken_rows(view, SPOKEN_LIMIT))


def alt_text(view: BoardView) -> str:
    """Says all that the picture shows, or as much as fits."""
    header = [view.title, view.subtitle, *map(_stat, view.stats)]
    if view.adds:
        left, total = view.adds
        header.append(_("{heading} {left} of {total}", heading=_("Adds left"), left=left, total=total))
    if view.pages > 1:
        header.append(_("Page {page} of {pages}", page=view.page, pages=view.pages))
    elif view.window:
        header.append(view.whereabouts)
    marks = [
        _("Last move took {cells}", cells=_spots(view.last_move.spots)) if view.last_move else "",
        _("Hint marks {cells}", cells=_spots(view.hint.spots)) if view.hint else "",
        _("Left over: {cells}", cells=_spots(view.stranded)) if view.stranded else "",
        _("Picked {cell}", cell=_spots([view.picked])) if view.picked else "",
        _("It goes with {cells}", cells=_spots(view.partners)) if view.partners else "",
    ]
    result = [view.banner.headline, view.banner.result, view.banner.remark] if view.banner else []
    if view.banner and view.banner.stars:
        result.insert(1, "⭐" * view.banner.stars)
    heading = _paragraphs(result, header, _caption(view.caption), marks)
    return _within_limit(heading, _spoken_rows(view, ALT_TEXT_LIMIT - _length("\n".join([*heading, ""]))))


def table_text(view: TableView, limit: int = ALT_TEXT_LIMIT) -> str:
    """Writes a table as plain lines, for alt text. The asker's row is never the one that is cut."""
    lines = [_table_row(row, view.columns) for row in view.rows] or _paragraphs([view.empty])
    yours = next((index for index, row in enumerate(view.rows) if row.you), None)
    return _within_limit(_card_heading(view), lines, keep=yours, limit=limit)


def stats_text(view: StatsView) -> str:
    """Writes a player's record as alt text, the latest day first."""
    heading = _paragraphs([_name(view.name, view.username), view.subtitle], [*map(_stat, view.stats)])
    days = [[day_text(day)] for day in reversed(view.days)]
    return _within_limit(heading, _paragraphs([view.chart_title], *days or [[view.empty]]))


def _card_heading(view: TableView) -> list[str]:
    footer = [" ".join(_caption(view.footer_left)), view.footer_right]
    return _paragraphs([view.title, view.subtitle, *map(_stat, view.stats)], footer)


def _name(name: str, username: str) -> str:
    return isolated(_clip(_one_line(name) or _one_line(username) or _("Player"), _LONGEST_NAME))


def day_text(day: Day) -> str:
    """Says what one bar of a player's chart shows."""
    if day.result is not DayResult.CLEARED:
        return _("{day}: {result}", day=day.label, result=day.result.label)
    result = f"{day.number} {day.stars}"
    if day.best is None:
        return _("{day}: {result}", day=day.label, result=result)
    return _("{day}: {result}, best possible {best}", day=day.label, result=result, best=day.best)


def _table_row(row: TableRow, columns: Sequence[Column]) -> str:
    who = _name(row.name, row.username)
    if row.you:
        who = _("{name} (you)", name=who)
    if row.rank is not None:
        who = f"{row.rank}. {who}"
    cells = ", ".join(filter(None, map(_cell, row.cells, columns)))
    return _clip(f"{who}: {cells}" if cells else who, _LONGEST_HEADING)


def _cell(cell: Cell, column: Column) -> str:
    if not isinstance(cell, str):
        return str(cell)
    text = _one_line(cell)
    # Words speak for themselves; a bare figure needs its heading.
    return text if not text or any(map(str.isalpha, text)) else _one_line(f"{column.heading} {text}")


def _stat(stat: Stat) -> str:
    figure = f"{stat.label} {stat.value}"
    return _("{figure} (warning)", figure=figure) if stat.warning else figure


def _caption(caption: Caption) -> list[str]:
    return [caption.lead, caption.detail, caption.note]


def _spots(spots: Sequence[Spot]) -> str:
    return ", ".join(
        _("{digit} at {cell}", digit=spot.digit, cell=f"{COLUMNS[spot.column]}{spot.row}") for spot in spots
    )


def _paragraphs(*groups: Sequence[str]) -> list[str]:
    """Joins each group of phrases into one line of sentences."""
    lines = (
        " ".join(phrase if phrase[-1] in ".!?:" else f"{phrase}." for phrase in map(_one_line, group) if phrase)
        for group in groups
    )
    return [_clip(line, _LONGEST_HEADING) for line in lines if line]


def _one_line(text: str) -> str:
    """Removes line ends, and the invisible characters that could reorder the text around it."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    return "".join(each for each in line if unicodedata.category(each) not in ("Cc", "Cf", "Cs")).strip()


def _length(text: str) -> int:
    """Counts UTF-16 units, the strictest way in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def _clip(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _within_limit(heading: list[str], rows: list[str], keep: int | None = None, limit: int = ALT_TEXT_LIMIT) -> str:
    """Joins the heading and as many whole rows as fit, saying how many did not. The row at `keep` always stays."""
    rows = list(rows)
    notice: list[str] = []
    excess = _length("\n".join(heading + rows)) - limit
    spare = [index for index in range(len(rows)) if index != keep]
    cut = 0
    while excess + sum(len(line) + 1 for line in notice) > 0:
        excess -= _length(rows.pop(spare.pop())) + 1
        cut += 1
        notice = [
            ngettext("Cut short: {count} more row in the picture.", "Cut short: {count} more rows in the picture.", cut)
        ]
    return "\n".join(heading + rows + notice)


def _spoken_rows(view: BoardView, room: int) -> list[str]:
    """Describes the rows in the clearest form that fits `room`, or else in the shortest."""
    if not view.rows:
        # A result with no score, such as a race's, is not about one board.
        return [] if view.banner and not (view.banner.celebrates and view.stats) else [_("The board is cleared.")]
    # On a later page, the rows before the first are not gone but on the page before.
    expected = [view.rows[0].number if view.has_rows_above else 1, *(row.number + 1 for row in view.rows)]
    live_cells = sum(len(row.digits) - row.digits.count(0) for row in view.rows)
    for form in _CELL_FORMS:
        if form is not _CELL_FORMS[-1] and live_cells * len(form("A", 1, 1) + ", ") > room:
            continue  # it cannot fit, and wording a large board takes longer than judging a move
        lines = [_spoken_row(row, first, form) for row, first in zip(view.rows, expected, strict=False)]
        if sum(len(line) + 1 for line in lines) <= room:
            break
    return lines


def _spoken_row(row: Row, expected: int, form: _CellForm) -> str:
    """Describes a row, after saying which rows have vanished if its number is not the `expected` one."""
    cells = [form(letter, row.number, digit) for letter, digit in zip(COLUMNS, row.digits, strict=False) if digit]
    if cells:
        line = _("Row {row}: {cells}.", row=row.number, cells=", ".join(cells))
    else:
        line = _("Row {row}: all crossed out.", row=row.number)
    if row.number <= expected:
        return line
    if row.number == expected + 1:
        gone = _("Row {row} gone.", row=expected)
    else:
        gone = _("Rows {first} to {last} gone.", first=expected, last=row.number - 1)
    return f"{gone} {line}"
