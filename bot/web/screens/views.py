"""The views that the pictures are drawn from, as plain data for the page."""

from collections.abc import Iterable

from bot.game.board import digits_to_text
from bot.web.screens.blocks import Json, text
from renderers.tables import Cell, Day, DayResult, Pips, StatsView, TableView, Ticked
from renderers.view import COLUMNS, BoardView, Caption, Mark, Row, Stat
from translation import _, ngettext, pgettext

JsonRow = tuple[int, str, int]


def board_json(view: BoardView) -> Json:
    return {
        "title": view.title,
        "subtitle": view.subtitle,
        "stats": _stats(view.stats),
        "adds": _pips(*view.adds) if view.adds else None,
        "rows": rows_json(view.rows),
        "last": mark_json(view.last_move) if view.last_move else None,
        "hint": mark_json(view.hint) if view.hint else None,
        "caption": _caption(view.caption),
    }


def rows_json(rows: Iterable[Row]) -> list[JsonRow]:
    return [(row.number, digits_to_text(row.digits), row.fresh_from) for row in rows]


def mark_json(mark: Mark) -> Json:
    return {
        "cells": [f"{COLUMNS[spot.column]}{spot.row}" for spot in mark.spots],
        "digits": [spot.digit for spot in mark.spots],
        "route": mark.route,
    }


def table_blocks(view: TableView) -> list[Json]:
    """Returns a ranking's figures, rows and footer. Its title is the caller's to place."""
    blocks = [{"kind": "stats", "stats": _stats(view.stats)}] if view.stats else []
    blocks.append(_table(view) if view.rows else text(view.empty))
    if view.footer_right:
        blocks.append(text(view.footer_right, "quiet"))
    return blocks


def stats_blocks(view: StatsView) -> list[Json]:
    chart = {"kind": "chart", "title": str(view.chart_title), "bars": [_bar(day) for day in view.days]}
    return [{"kind": "stats", "stats": _stats(view.stats)}, chart if view.days else text(view.empty, "quiet")]


def _stats(stats: Iterable[Stat]) -> list[Json]:
    return [{"label": stat.label, "value": stat.value, "warning": stat.warning} for stat in stats]


def _pips(left: int, total: int) -> Json:
    said = ngettext("{count} add left of {total}", "{count} adds left of {total}", left, total=total)
    return {"left": left, "total": total, "text": said}


def _caption(caption: Caption) -> str:
    return " · ".join(filter(None, (caption.lead, caption.detail, caption.note)))


def _table(view: TableView) -> Json:
    columns = [{"heading": pgettext("heads the column of places", "#"), "style": ""}]
    columns.append({"heading": _("Player"), "style": ""})
    for column in view.columns:
        styles = {"numeric": column.numeric, "strong": column.strong}
        columns.append({"heading": str(column.heading), "style": " ".join(name for name in styles if styles[name])})
    rows = [
        {
            "rank": str(row.rank or "–"),
            "name": row.name,
            "cells": [_cell(cell) for cell in row.cells],
            "you": row.you,
            "apart": view.follows_gap(index),
        }
        for index, row in enumerate(view.rows)
    ]
    return {"kind": "table", "title": view.title, "columns": columns, "rows": rows}


def _cell(cell: Cell) -> str | Json:
    if isinstance(cell, Ticked):
        return {"tick": cell.text}
    return _pips(*cell) if isinstance(cell, Pips) else cell


def _bar(day: Day) -> Json:
    if day.result is DayResult.MISSED:
        said = _("{day}: not played", day=day.label)
    elif day.result is DayResult.NOT_CLEARED:
        said = _("{day}: not cleared", day=day.label)
    else:
        said = ngettext(
            "{day}: {count} move, par {par}", "{day}: {count} moves, par {par}", day.moves, day=day.label, par=day.par
        )
    return {"label": day.label, "value": day.moves, "par": day.par, "result": day.result, "text": said}
