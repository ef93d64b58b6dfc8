"""A month of dailies as a picture: a calendar with each day's stars."""

from renderers import icons
from renderers.canvas import Align, Canvas
from renderers.header import TALL, draw_header
from renderers.lettering import BOLD, Face
from renderers.month import DayState, MonthDay, MonthView
from renderers.results.parts import EDGE, WIDTH, write_centred
from renderers.themes import THEMES
from translation import weekday_names

_PITCH, _GAP = (WIDTH - 2 * EDGE) // 7, 4
_LEFT, _TOP = (WIDTH - 7 * _PITCH) // 2, TALL + 64
_STAR_RADIUS, _STAR_PITCH, _SIGN = 13, 33, 30


def month_png(view: MonthView) -> bytes:
    colours, weeks = THEMES[view.theme], view.weeks
    canvas = Canvas(colours, WIDTH, _TOP + len(weeks) * _PITCH + EDGE)
    draw_header(canvas, TALL, view.title, view.subtitle, ())
    for column, name in enumerate(weekday_names()):
        at = _LEFT + column * _PITCH + _PITCH // 2, _TOP - 28
        write_centred(canvas, name, at, Face(28), _PITCH - _GAP, colours.label, colours.card)
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            if day:
                _draw_day(canvas, day, _LEFT + column * _PITCH, _TOP + row * _PITCH)
    return canvas.png()


def _draw_day(canvas: Canvas, day: MonthDay, left: int, top: int) -> None:
    colours, x, y = canvas.colours, left + _PITCH // 2, top + 82
    if day.state is not DayState.TO_COME:
        box = left + _GAP // 2, top + _GAP // 2, left + _PITCH - _GAP // 2, top + _PITCH - _GAP // 2
        icons.draw_slab(canvas, box, colours.card, edge=colours.move if day.is_today else colours.border)
    face, colour = Face(36, BOLD), colours.move if day.is_today else colours.text
    if day.state is DayState.TO_COME:
        face, colour = Face(36), colours.dot
    canvas.write(str(day.date.day), x - 16 * day.is_best, top + 36, face, colour, colours.card, Align.CENTRE)
    if day.is_best:
        canvas.paste(icons.trophy(colours, _SIGN), x + 30, top + 36)
    for place in range(day.stars):
        offset = (2 * place + 1 - day.stars) * _STAR_PITCH // 2
        canvas.paste(icons.star(colours, _STAR_RADIUS, is_earned=True), x + offset, y)
    if day.state is DayState.NOT_CLEARED:
        canvas.paste(icons.cross(colours, _SIGN, colours.warning, colours.card), x, y)
    elif day.state is DayState.UNFINISHED:
        canvas.paste(icons.three_dots(colours, 5, colours.label), x, y)
