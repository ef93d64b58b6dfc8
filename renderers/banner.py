"""The result of a sheet or a game: across the top of a board, or filling a card of its own."""

from renderers import icons
from renderers.canvas import BORDER, Align, Canvas
from renderers.header import MARGIN
from renderers.lettering import BOLD, MEDIUM, SEMIBOLD, Face, fit, width
from renderers.themes import Colour
from renderers.view import Banner

_BAND_HEIGHT = 210
_MEDAL_RADIUS = 62
# Across and down from the middle of the medal, and radius. Each is mirrored on the other side.
_SPARKLES = ((128, -32, 20), (196, 22, 11), (104, 36, 8), (290, -26, 14), (246, 40, 7), (356, 24, 9))
_BAND_SPARKLES = ((-64, -66, 15), (70, -58, 10), (-70, 62, 9), (62, 70, 13))
_STARS = ((-140, 8, 54), (0, -6, 66), (140, 8, 54))  # likewise, but not mirrored
_STARS_REACH = 220
_TROPHY = 44
_REMARK = Face(34, SEMIBOLD)


def draw_banner(canvas: Canvas, banner: Banner, top: int, bottom: int) -> None:
    """Fills the part of a card between `top` and `bottom` with a banner."""
    x, middle = canvas.width // 2, (top + bottom) // 2
    if banner.remark:
        medal_y = middle - 92
    elif banner.result:
        medal_y = middle - 68
    else:
        medal_y = middle - 40
    if banner.celebrates:
        for index, (across, down, radius) in enumerate(_SPARKLES):
            for side in () if banner.stars and across < _STARS_REACH else (-1, 1):
                _draw_sparkle(canvas, index + (side > 0), x + side * across, medal_y + down + side * 9, radius)
    if banner.stars:
        for index, (across, down, radius) in enumerate(_STARS):
            canvas.paste(icons.star(canvas.colours, radius, is_earned=index < banner.stars), x + across, medal_y + down)
    else:
        _draw_medal(canvas, banner, x, medal_y)
    _write_lines(canvas, banner, x, medal_y + 118, canvas.width - 2 * MARGIN, Align.CENTRE)


def under_banner(board: Canvas, banner: Banner) -> Canvas:
    """Returns a taller card, with the banner above the board."""
    canvas = Canvas(board.colours, board.width, _BAND_HEIGHT + board.height)
    canvas.indexes.paste(board.indexes, (0, _BAND_HEIGHT))
    x, y = MARGIN + _MEDAL_RADIUS + 22, (BORDER + _BAND_HEIGHT) // 2
    if banner.celebrates:
        for index, (across, down, radius) in enumerate(_BAND_SPARKLES):
            _draw_sparkle(canvas, index, x + across, y + down, radius)
    _draw_medal(canvas, banner, x, y)
    left = x + _MEDAL_RADIUS + 50
    _write_lines(canvas, banner, left, y - (54 if banner.remark else 28), canvas.width - MARGIN - left, Align.LEFT)
    return canvas


def _draw_sparkle(canvas: Canvas, index: int, x: int, y: int, radius: int) -> None:
    colours = canvas.colours
    colour = (colours.hint_tile, colours.picked_tile, colours.dot)[index % 3]
    canvas.paste(icons.sparkle(colours, radius, colour), x, y)


def _draw_medal(canvas: Canvas, banner: Banner, x: int, y: int) -> None:
    colours = canvas.colours
    if banner.celebrates:
        canvas.paste(icons.disc(colours, _MEDAL_RADIUS, colours.hint_tile, colours.hint, 3), x, y)
        canvas.paste(icons.tick(colours, 68, colours.ink, colours.hint_tile), x, y)
    else:
        canvas.paste(icons.disc(colours, _MEDAL_RADIUS, colours.well, colours.dot, 4), x, y)
        canvas.paste(icons.flag(colours, 68, colours.text, colours.well), x, y)


def _write_lines(canvas: Canvas, banner: Banner, x: int, y: int, room: int, align: Align) -> None:
    colours = canvas.colours
    lines: list[tuple[str, int, Face, Colour]] = [
        (banner.headline, 0, Face(62, BOLD), colours.text),
        (banner.result, 64, Face(34, MEDIUM), colours.text),
        (banner.remark, 114, _REMARK, colours.hint if banner.celebrates else colours.label),
    ]
    for text, down, face, colour in lines:
        fitted, fitted_face = fit(text, face, room)
        canvas.write(fitted, x, y + down, fitted_face, colour, colours.card, align)
    if banner.is_best and align is Align.CENTRE:
        reach = width(*fit(banner.remark, _REMARK, room)) // 2 + _TROPHY
        for side in (-reach, reach):
            canvas.paste(icons.trophy(colours, _TROPHY), x + side, y + 114)
