"""The top three of a day as a picture."""

from renderers import icons
from renderers.canvas import Align, Canvas
from renderers.footer import draw_footer
from renderers.header import TALL, draw_header
from renderers.lettering import BOLD, SEMIBOLD, Face
from renderers.results.parts import EDGE, FOOTER, WIDTH, legible_name, write_centred, write_notice
from renderers.tables import Finisher, PodiumView
from renderers.themes import THEMES

_HEIGHT = 540
_FLOOR = _HEIGHT - FOOTER
_GAP = 10
_STEP_WIDTH = (WIDTH - 2 * EDGE - 2 * _GAP) // 3
# For each place: how many steps right of the middle, and how tall.
_STEPS = ((0, 210), (-1, 160), (1, 120))
_SPARKLES = ((-74, -16, 15), (-108, 18, 8), (76, -24, 11), (104, 12, 15))


def podium_png(view: PodiumView) -> bytes:
    colours = THEMES[view.theme]
    canvas = Canvas(colours, WIDTH, _HEIGHT)
    draw_header(canvas, TALL, view.title, view.subtitle, view.stats)
    draw_footer(canvas, FOOTER, view.footer_left, view.footer_right)
    for place, (side, height) in enumerate(_STEPS):
        x, top = WIDTH // 2 + side * (_STEP_WIDTH + _GAP), _FLOOR - height
        box = (x - _STEP_WIDTH // 2, top, x + _STEP_WIDTH // 2, _FLOOR)
        if place < len(view.finishers):
            _draw_step(canvas, view.finishers[place], place, box)
        else:
            icons.draw_slab(canvas, box, colours.well, radius=14)
            y = (top + _FLOOR) // 2
            canvas.write(str(place + 1), x, y, Face(44, BOLD), colours.dot, colours.well, Align.CENTRE)
    if not view.finishers:
        write_notice(canvas, view.empty, (TALL + _FLOOR - _STEPS[0][1]) // 2, colours.card)
    return canvas.png()


def _draw_step(canvas: Canvas, finisher: Finisher, place: int, box: tuple[int, int, int, int]) -> None:
    colours = canvas.colours
    medal, winner = colours.medals[place], place == 0
    x, top = (box[0] + box[2]) // 2, box[1]
    room = _STEP_WIDTH - 20

    icons.draw_slab(canvas, box, medal, radius=14)
    middle = (top + _FLOOR) // 2
    result_y = middle - 19 if finisher.detail else middle
    write_centred(canvas, finisher.result, (x, result_y), Face(40 if winner else 34, BOLD), room, colours.ink, medal)
    write_centred(canvas, finisher.detail, (x, middle + 25), Face(24), room, colours.ink, medal)

    name = legible_name(finisher.name, finisher.username)
    write_centred(canvas, name, (x, top - 32), Face(34, SEMIBOLD), room, colours.text, colours.card)
    radius = 42 if winner else 32
    y = top - 64 - radius
    canvas.paste(icons.disc(colours, radius, medal, medal, 0), x, y)
    canvas.write(str(place + 1), x, y, Face(radius + 8, BOLD), colours.ink, medal, Align.CENTRE)
    for across, down, size in _SPARKLES if winner else ():
        canvas.paste(icons.sparkle(colours, size, medal), x + across, y + down)
