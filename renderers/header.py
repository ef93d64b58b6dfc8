"""The band across the top of a card: title and subtitle on the left, stats and add pips on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from renderers import icons
from renderers.canvas import BORDER, Canvas
from renderers.lettering import BOLD, MEDIUM, SEMIBOLD, Face, fit, shorten, width
from renderers.view import Stat
from translation import later_in

MARGIN = 28
TALL, SHORT = 96, 62

_ADDS = later_in("how many are left", "Adds")
_SPACE = 9
_STATS_SHARE = 0.64  # of the band, when even the smallest style is too wide
_MOST_STATS = 5


class _Style(NamedTuple):
    title: Face
    subtitle: Face
    label: Face
    value: Face
    gap: int
    capitals: bool = False


# From roomy to tight: a header takes the first that fits.
_STYLES = {
    TALL: (
        _Style(Face(32, SEMIBOLD), Face(23), Face(19, MEDIUM), Face(36, BOLD), 36, capitals=True),
        _Style(Face(32, SEMIBOLD), Face(23), Face(20), Face(32, BOLD), 26),
        _Style(Face(30, SEMIBOLD), Face(20), Face(19), Face(28, BOLD), 22),
        _Style(Face(28, SEMIBOLD), Face(19), Face(17), Face(26, BOLD), 16),
        _Style(Face(24, SEMIBOLD), Face(17), Face(15), Face(24, BOLD), 14),
    ),
    SHORT: (
        _Style(Face(29, SEMIBOLD), Face(23), Face(23), Face(32, BOLD), 30),
        _Style(Face(26, SEMIBOLD), Face(20), Face(19), Face(25, BOLD), 18),
        _Style(Face(23, SEMIBOLD), Face(17), Face(16), Face(22, BOLD), 14),
        _Style(Face(20, SEMIBOLD), Face(15), Face(14), Face(20, BOLD), 12),
    ),
}


class _Band:
    """A header in one style. A tall one stacks each label on its value; a short one sets them side by side."""

    def __init__(self, height: int, style: _Style) -> None:
        self.style = style
        self.stacked = height == TALL
        self.upper, self.lower = (25, 63) if self.stacked else (height // 2 + 1, height // 2 + 1)

    def span(self, first: int, second: int) -> int:
        return max(first, second) if self.stacked else first + _SPACE + second

    def label(self, text: str) -> str:
        return text.upper() if self.style.capitals else text

    def label_width(self, text: str) -> int:
        return width(self.label(text), self.style.label)

    def sign_width(self, stat: Stat) -> int:
        return self.style.value.size + 2 if stat.warning else 0

    def stat_width(self, stat: Stat) -> int:
        return self.span(self.label_width(stat.label), width(stat.value, self.style.value) + self.sign_width(stat))

    def adds_width(self, adds: tuple[int, int]) -> int:
        return self.span(self.label_width(str(_ADDS)), icons.pips_width(adds))

    def right_width(self, stats: Sequence[Stat], adds: tuple[int, int] | None) -> int:
        pips = self.adds_width(adds) + self.style.gap if adds else 0
        return pips + sum(self.stat_width(stat) + self.style.gap for stat in stats)

    def titles_width(self, title: str, subtitle: str) -> int:
        return self.span(width(title, self.style.title), width(subtitle, self.style.subtitle) + _SPACE)

    def cut(self, stat: Stat, room: int) -> Stat:
        """Shortens a stat to fit `room`. The label is cut before the value."""
        value_room = room if self.stacked else room * 2 // 3
        value = shorten(stat.value, self.style.value, value_room - self.sign_width(stat))
        if not self.stacked:
            room -= width(value, self.style.value) + self.sign_width(stat) + _SPACE
        return Stat(shorten(stat.label, self.style.label, room), value, stat.warning)

    def draw_label(self, canvas: Canvas, stat: Stat, left: int) -> int:
        """Draws a stat's label. Returns where its value starts."""
        colours = canvas.colours
        colour = colours.warning if stat.warning else colours.label
        y = self.upper if self.stacked else self.upper + 2
        canvas.write(self.label(stat.label), left, y, self.style.label, colour, colours.well)
        return left if self.stacked else left + self.label_width(stat.label) + _SPACE

    def draw_stat(self, canvas: Canvas, stat: Stat, left: int) -> None:
        colours, face = canvas.colours, self.style.value
        x = self.draw_label(canvas, stat, left)
        if stat.warning:
            size = face.size - 4
            canvas.paste(icons.warning_sign(colours, size), x + size // 2, self.lower)
        colour = colours.warning if stat.warning else colours.text
        canvas.write(stat.value, x + self.sign_width(stat), self.lower, face, colour, colours.well)

    def draw_titles(self, canvas: Canvas, title: str, subtitle: str, room: int) -> None:
        colours = canvas.colours
        title, face = fit(title, self.style.title, room)
        if self.stacked:
            title_y, x, y = 34 if subtitle else TALL // 2, MARGIN, 70
        else:
            title_y, x, y = self.upper, MARGIN + width(title, face) + 2 * _SPACE, self.upper + 2
        canvas.write(title, MARGIN, title_y, face, colours.text, colours.well)
        subtitle, face = fit(subtitle, self.style.subtitle, MARGIN + room - x)
        canvas.write(subtitle, x, y, face, colours.label, colours.well)


def draw_header(
    canvas: Canvas,
    height: int,
    title: str,
    subtitle: str,
    stats: Sequence[Stat],
    adds: tuple[int, int] | None = None,
) -> None:
    colours = canvas.colours
    canvas.fill(BORDER, BORDER, canvas.width - BORDER, height, colours.well)
    room = canvas.width - 2 * MARGIN
    stats = stats[:_MOST_STATS]
    for style in _STYLES[height]:
        band = _Band(height, style)
        if band.titles_width(title, subtitle) + band.right_width(stats, adds) <= room:
            break
    else:
        allowed = max(int(room * _STATS_SHARE), room - band.titles_width(title, subtitle))
        if stats and band.right_width(stats, adds) > allowed:
            each = (allowed - band.right_width((), adds)) // len(stats) - style.gap
            stats = [band.cut(stat, each) for stat in stats]

    taken = band.right_width(stats, adds)
    band.draw_titles(canvas, title, subtitle, room - taken)
    x = MARGIN + room - taken + style.gap
    for stat in stats:
        band.draw_stat(canvas, stat, x)
        x += band.stat_width(stat) + style.gap
    if adds:
        x = band.draw_label(canvas, Stat(str(_ADDS), ""), x)
        icons.draw_pips(canvas, adds, x, band.lower, colours.text, colours.dot, colours.well)
