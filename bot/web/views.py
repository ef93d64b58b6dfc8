"""The views that pictures are drawn from, in the protocol's types."""

from collections.abc import Iterable

from bot.game.board import digits_to_text
from bot.web import protocol
from renderers.tables import Day, StatsView, TableView
from renderers.text import day_text
from renderers.view import COLUMNS, BoardView, Mark, Row, Stat
from translation import _, ngettext, pgettext


def view_blocks(view: BoardView | TableView | StatsView) -> list[protocol.Block]:
    if isinstance(view, BoardView):
        return [protocol.BoardBlock(view_of(view))]
    figures: list[protocol.Block] = [protocol.StatsBlock(_stats(view.stats))] if view.stats else []
    if isinstance(view, StatsView):
        chart = protocol.ChartBlock(str(view.chart_title), [_bar(day) for day in view.days])
        return [*figures, chart if view.days else protocol.TextBlock(str(view.empty), "quiet")]
    return [
        protocol.HeadingBlock(str(view.title)),
        *_footnote(view.subtitle),
        *figures,
        _table(view) if view.rows else protocol.TextBlock(str(view.empty)),
        *_footnote(view.footer_right),
    ]


def view_of(view: BoardView) -> protocol.View:
    return protocol.View(
        title=view.title,
        subtitle=view.subtitle,
        stats=_stats(view.stats),
        adds=_pips(*view.adds) if view.adds else None,
        rows=rows_of(view.rows),
        last=mark_of(view.last_move) if view.last_move else None,
        hint=mark_of(view.hint) if view.hint else None,
        stranded=[f"{COLUMNS[spot.column]}{spot.row}" for spot in view.stranded],
        caption=" · ".join(filter(None, (view.caption.lead, view.caption.detail, view.caption.note))),
    )


def rows_of(rows: Iterable[Row]) -> list[protocol.Row]:
    return [(row.number, digits_to_text(row.digits), row.fresh_from) for row in rows]


def mark_of(mark: Mark) -> protocol.Mark:
    cells = [f"{COLUMNS[spot.column]}{spot.row}" for spot in mark.spots]
    return protocol.Mark(cells, [spot.digit for spot in mark.spots], mark.route)


def _footnote(text: str) -> list[protocol.Block]:
    return [protocol.TextBlock(str(text), "quiet")] if text else []


def _stats(stats: Iterable[Stat]) -> list[protocol.Stat]:
    return [protocol.Stat(stat.label, stat.value, stat.warning) for stat in stats]


def _pips(left: int, total: int) -> protocol.Pips:
    said = ngettext("{count} add left of {total}", "{count} adds left of {total}", left, total=total)
    return protocol.Pips(left, total, said)


def _table(view: TableView) -> protocol.TableBlock:
    columns = [protocol.Column(pgettext("heads the column of places", "#")), protocol.Column(_("Player"))]
    for column in view.columns:
        styles = {"numeric": column.numeric, "strong": column.strong}
        columns.append(protocol.Column(str(column.heading), " ".join(name for name in styles if styles[name])))
    rows = [
        protocol.Entry(str(row.rank or "–"), row.name, list(map(str, row.cells)), row.you, view.follows_gap(index))
        for index, row in enumerate(view.rows)
    ]
    return protocol.TableBlock(view.title, columns, rows)


def _bar(day: Day) -> protocol.Bar:
    return protocol.Bar(day.label, day.number, day.best, day.stars.earned, day_text(day))
