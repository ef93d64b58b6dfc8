"""A player's record as a picture: headline figures, and a chart of recent dailies."""

import math
from collections.abc import Sequence

from renderers import icons
from renderers.canvas import Canvas
from renderers.header import MARGIN, TALL, draw_header
from renderers.lettering import BOLD, MEDIUM, Face, fit, width
from renderers.results.parts import EDGE, WIDTH, legible_name, write_centred, write_notice
from renderers.stars import draw_stars
from renderers.tables import Day, DayResult, Stars, StatsView
from renderers.themes import THEMES
from renderers.view import Stat
from translation import _

_MOST_STATS, _MOST_ACROSS, _MOST_DAYS = 20, 4, 14
_BOX_HEIGHT, _GAP = 92, 10
_CHART_HEIGHT, _EMPTY_CHART_HEIGHT = 372, 150
_TALLEST_BAR, _SHORTEST_BAR, _BAR_WIDTH = 160, 12, 34
_WIDEST_DAY = 112
_SIGN, _BEST_SIGN, _KEY_GAP = 22, 60, 44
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
    most = max(1, *(max(day.number, day.best or 0) for day in days))

    def level(number: int) -> int:
        return floor - max(_SHORTEST_BAR, _TALLEST_BAR * number // most)

    for index, day in enumerate(days):
        x = (WIDTH + (2 * index + 1 - len(days)) * pitch) // 2
        write_centred(canvas, day.label, (x, floor + 56), _SMALL, pitch - 4, colours.label, colours.card)
        if day.result is not DayResult.CLEARED:
            _draw_sign(canvas, day.result, x, floor + 24)
            continue
        canvas.write(str(day.stars.earned), x - 18, floor + 24, _SMALL, colours.text, colours.card)
        draw_stars(canvas, Stars(1), x - 4, floor + 24, _SIGN, colours.card)  # three abreast would touch the next day's
        top = level(day.number)
        bar = (x - _BAR_WIDTH // 2, top, x + _BAR_WIDTH // 2, floor)
        icons.draw_slab(canvas, bar, colours.picked_tile, edge=colours.move, radius=5)
        if day.best is not None:
            _draw_best(canvas, x, level(day.best))
        face = Face(22, BOLD)
        write_centred(canvas, str(day.number), (x, top - 20), face, pitch - 4, colours.text, colours.card)
    canvas.fill(EDGE, floor + 2, WIDTH - EDGE, floor + 4, colours.border)


def _draw_best(canvas: Canvas, x: int, y: int) -> None:
    reach = _BAR_WIDTH // 2 + 7
    canvas.fill(x - reach, y - 5, x + reach, y + 5, canvas.colours.card)
    canvas.fill(x - reach, y - 3, x + reach, y + 3, canvas.colours.hint)


def _draw_sign(canvas: Canvas, result: DayResult, x: int, y: int) -> None:
    colours = canvas.colours
    if result is DayResult.NOT_CLEARED:
        canvas.paste(icons.cross(colours, _SIGN, colours.warning, colours.card), x, y)
    else:
        canvas.paste(icons.disc(colours, 4, colours.dot, colours.dot, 0), x, y)


def _draw_key(canvas: Canvas, y: int) -> None:
    colours, x, best = canvas.colours, MARGIN, _("best possible")
    signs = DayResult.NOT_CLEARED, DayResult.MISSED
    labels = [result.label for result in signs]
    room = WIDTH - 2 * MARGIN - len(labels) * (_SIGN + _KEY_GAP) - _BEST_SIGN
    face = fit("".join([*labels, best]), _SMALL, room)[1]
    for result, label in zip(signs, labels, strict=True):
        _draw_sign(canvas, result, x + _SIGN // 2, y)
        canvas.write(label, x + _SIGN + 10, y, face, colours.label, colours.card)
        x += _SIGN + width(label, face) + _KEY_GAP
    _draw_best(canvas, x + 24, y)
    canvas.write(best, x + _BEST_SIGN, y, face, colours.label, colours.card)
