"""A player's record as a picture: headline figures, and a chart of recent dailies."""

import math
from collections.abc import Sequence

from renderers import icons
from renderers.canvas import Canvas
from renderers.header import MARGIN, TALL, draw_header
from renderers.lettering import BOLD, MEDIUM, Face, fit, width
from renderers.results.parts import EDGE, WIDTH, legible_name, write_centred, write_notice
from renderers.tables import Day, DayResult, StatsView
from renderers.themes import THEMES
from renderers.view import Stat
from translation import _

_MOST_STATS, _MOST_ACROSS, _MOST_DAYS = 12, 4, 14
_BOX_HEIGHT, _GAP = 92, 10
_CHART_HEIGHT, _EMPTY_CHART_HEIGHT = 372, 150
_TALLEST_BAR, _SHORTEST_BAR, _BAR_WIDTH = 160, 12, 34
_WIDEST_DAY = 112
_SIGN, _PAR_SIGN, _KEY_GAP = 22, 60, 44
_SMALL = Face(22)


def stats_png(view: StatsView) -> bytes:
    stats, days = view.stats[:_MOST_STATS], view.days[-_MOST_DAYS:]
    lines = math.ceil(len(stats) / _MOST_ACROSS)
    chart_top = TALL + EDGE + lines * (_BOX_HEIGHT + _GAP)
    colours = THEMES[view.theme]
    canvas = Canvas(colours, WIDTH, chart_top + (_CHART_HEIGHT if days else _EMPTY_CHART_HEIGHT))
    draw_header(canvas, TALL, legible_name(view.name, view.username), view.subtitle, ())
    for line in range(lines):
        # Shared out evenly, so that no line is left with a lone box.
        first, last = (math.ceil(len(stats) * each / lines) for each in (line, line + 1))
        _draw_boxes(canvas, stats[first:last], TALL + EDGE + line * (_BOX_HEIGHT + _GAP))

    title, face = fit(view.chart_title, Face(24, MEDIUM), WIDTH - 2 * MARGIN)
    canvas.write(title, MARGIN, chart_top + 24, face, colours.text, colours.card)
    if days:
        _draw_chart(canvas, days, chart_top + _TALLEST_BAR + 84)
        _draw_key(canvas, canvas.height - 32)
    else:
        write_notice(canvas, view.empty, chart_top + 90, colours.card)
    return canvas.png()


def _draw_boxes(canvas: Canvas, stats: Sequence[Stat], top: int) -> None:
    colours = canvas.colours
    pitch = (WIDTH - 2 * EDGE + _GAP) / len(stats)
    for index, stat in enumerate(stats):
        left, right = EDGE + round(index * pitch), EDGE + round((index + 1) * pitch) - _GAP
        icons.draw_slab(canvas, (left, top, right, top + _BOX_HEIGHT), colours.well)
        x, room = (left + right) // 2, right - left - 16
        write_centred(canvas, stat.value, (x, top + 32), Face(36, BOLD), room, colours.text, colours.well)
        write_centred(canvas, stat.label, (x, top + 69), _SMALL, room, colours.label, colours.well)


def _draw_chart(canvas: Canvas, days: Sequence[Day], floor: int) -> None:
    colours = canvas.colours
    pitch = min(_WIDEST_DAY, (WIDTH - 2 * EDGE) // len(days))
    most = max(1, *(max(day.moves, day.par or 0) for day in days))

    def level(moves: int) -> int:
        return floor - max(_SHORTEST_BAR, _TALLEST_BAR * moves // most)

    for index, day in enumerate(days):
        x = (WIDTH + (2 * index + 1 - len(days)) * pitch) // 2
        _draw_sign(canvas, day.result, x, floor + 24)
        write_centred(canvas, day.label, (x, floor + 56), _SMALL, pitch - 4, colours.label, colours.card)
        if day.result is DayResult.MISSED:
            continue
        cleared, top = day.result is DayResult.CLEARED, level(day.moves)
        fill, edge = (colours.picked_tile, colours.move) if cleared else (colours.card, colours.label)
        icons.draw_slab(canvas, (x - _BAR_WIDTH // 2, top, x + _BAR_WIDTH // 2, floor), fill, edge=edge, radius=5)
        if day.par is not None:
            par = level(day.par)
            _draw_par(canvas, x, par)
            if top - 38 < par < top:  # the line is where the figure would go
                top = par
        face = Face(22, BOLD)
        write_centred(canvas, str(day.moves), (x, top - 18), face, pitch - 4, colours.text, colours.card)
    canvas.fill(EDGE, floor + 2, WIDTH - EDGE, floor + 4, colours.border)


def _draw_par(canvas: Canvas, x: int, y: int) -> None:
    reach = _BAR_WIDTH // 2 + 7
    canvas.fill(x - reach, y - 5, x + reach, y + 5, canvas.colours.card)
    canvas.fill(x - reach, y - 3, x + reach, y + 3, canvas.colours.hint)


def _draw_sign(canvas: Canvas, result: DayResult, x: int, y: int) -> None:
    colours = canvas.colours
    if result is DayResult.CLEARED:
        canvas.paste(icons.tick(colours, _SIGN, colours.move, colours.card), x, y)
    elif result is DayResult.NOT_CLEARED:
        canvas.paste(icons.cross(colours, _SIGN, colours.warning, colours.card), x, y)
    else:
        canvas.paste(icons.disc(colours, 4, colours.dot, colours.dot, 0), x, y)


def _draw_key(canvas: Canvas, y: int) -> None:
    colours, x, par = canvas.colours, MARGIN, _("par")
    labels = [result.label for result in DayResult]
    room = WIDTH - 2 * MARGIN - len(labels) * (_SIGN + _KEY_GAP) - _PAR_SIGN
    face = fit("".join([*labels, par]), _SMALL, room)[1]
    for result, label in zip(DayResult, labels, strict=True):
        _draw_sign(canvas, result, x + _SIGN // 2, y)
        canvas.write(label, x + _SIGN + 10, y, face, colours.label, colours.card)
        x += _SIGN + width(label, face) + _KEY_GAP
    _draw_par(canvas, x + 24, y)
    canvas.write(par, x + _PAR_SIGN, y, face, colours.label, colours.card)
