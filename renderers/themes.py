"""The colours of each theme, named by their use."""

from dataclasses import dataclass
from typing import NamedTuple

from renderers.view import Theme, Tone


class Colour(NamedTuple):
    red: int
    green: int
    blue: int


@dataclass(frozen=True, slots=True, eq=False)
class Colours:
    card: Colour
    border: Colour
    well: Colour  # the header, crossed cells and table rows
    text: Colour
    label: Colour
    dot: Colour
    ink: Colour  # whatever is written on a tile or a medal
    tile: Colour
    middle_tile: Colour  # columns D to F
    fresh_tile: Colour
    picked_tile: Colour
    hint_tile: Colour
    shadow: Colour
    move: Colour
    move_fill: Colour
    hint: Colour
    warning: Colour
    silver: Colour
    bronze: Colour
    outlined: bool  # pale tiles on a pale card need an edge

    def of_tone(self, tone: Tone) -> Colour:
        return {Tone.PLAIN: self.text, Tone.MOVE: self.move, Tone.HINT: self.hint, Tone.WARNING: self.warning}[tone]

    @property
    def medals(self) -> tuple[Colour, Colour, Colour]:
        return self.hint_tile, self.silver, self.bronze

    def pairs(self) -> list[tuple[Colour, Colour]]:
        """Returns every two colours that meet along a smooth edge. The palette holds the shades between."""
        tiles = (self.tile, self.middle_tile, self.fresh_tile, self.picked_tile, *self.medals)
        marks = (self.text, self.label, self.dot, self.move, self.hint, self.warning)
        return [
            *((self.ink, tile) for tile in tiles),
            *((mark, ground) for ground in (self.card, self.well) for mark in marks),
            *((mark, self.move_fill) for mark in (self.move, self.text, self.label)),
            *((self.shadow, other) for other in (self.card, self.tile, self.middle_tile, self.fresh_tile)),
            *((tile, self.card) for tile in tiles),
            (self.well, self.card),
            (self.border, self.card),
        ]


def _rgb(code: int) -> Colour:
    return Colour(code >> 16, code >> 8 & 0xFF, code & 0xFF)


THEMES = {
    Theme.DARK: Colours(
        card=_rgb(0x161C2D),
        border=_rgb(0x46527A),
        well=_rgb(0x212940),
        text=_rgb(0xFBF6EA),
        label=_rgb(0xAEB9D8),
        dot=_rgb(0x8592BA),
        ink=_rgb(0x161C2D),
        tile=_rgb(0xFBF6EA),
        middle_tile=_rgb(0xE7E0CD),
        fresh_tile=_rgb(0xCBE7FF),
        picked_tile=_rgb(0x6CC4FF),
        hint_tile=_rgb(0xFFC233),
        shadow=_rgb(0xB3AB94),
        move=_rgb(0x6CC4FF),
        move_fill=_rgb(0x173A5C),
        hint=_rgb(0xFFC233),
        warning=_rgb(0xFF9147),
        silver=_rgb(0xD5DCEE),
        bronze=_rgb(0xE8A877),
        outlined=False,
    ),
    Theme.LIGHT: Colours(
        card=_rgb(0xF1F3F9),
        border=_rgb(0xA5AFCB),
        well=_rgb(0xDFE4F0),
        text=_rgb(0x161C2D),
        label=_rgb(0x3B4568),
        dot=_rgb(0x566187),
        ink=_rgb(0x161C2D),
        tile=_rgb(0xFFFFFF),
        middle_tile=_rgb(0xFBF1D9),
        fresh_tile=_rgb(0xCBE7FF),
        picked_tile=_rgb(0x6CC4FF),
        hint_tile=_rgb(0xFFC233),
        shadow=_rgb(0x7783A8),
        move=_rgb(0x0A56A8),
        move_fill=_rgb(0xCBE7FF),
        hint=_rgb(0x855200),
        warning=_rgb(0xAD3A00),
        silver=_rgb(0xBCC5DB),
        bronze=_rgb(0xE8A877),
        outlined=True,
    ),
    Theme.CONTRAST: Colours(
        card=_rgb(0x000000),
        border=_rgb(0xFFFFFF),
        well=_rgb(0x202020),
        text=_rgb(0xFFFFFF),
        label=_rgb(0xFFFFFF),
        dot=_rgb(0xC8C8C8),
        ink=_rgb(0x000000),
        tile=_rgb(0xFFFFFF),
        middle_tile=_rgb(0xE2E2E2),
        fresh_tile=_rgb(0xC4F1FF),
        picked_tile=_rgb(0x4DE1FF),
        hint_tile=_rgb(0xFFE600),
        shadow=_rgb(0x989898),
        move=_rgb(0x4DE1FF),
        move_fill=_rgb(0x002838),
        hint=_rgb(0xFFE600),
        warning=_rgb(0xFFA561),
        silver=_rgb(0xE2E2E2),
        bronze=_rgb(0xFFA561),
        outlined=False,
    ),
}
