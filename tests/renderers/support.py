"""Views to draw, and ways to look at what was drawn."""

import io
from dataclasses import replace

from hypothesis import strategies as st
from PIL import Image, ImageChops

from renderers.canvas import Canvas
from renderers.tables import Column, Stars, TableRow, TableView
from renderers.themes import THEMES
from renderers.view import BoardView, Caption, Mark, Route, Row, Spot, Stat, Theme, Tone


class Recorder(Canvas):
    """Draws nothing, but notes each text that is written and the box of everything that is pasted."""

    def __init__(self, width, height):
        super().__init__(THEMES[Theme.DARK], width, height)
        self.texts, self.boxes = [], []

    def paste(self, sprite, x, y):
        left, top = x + sprite.left, y + sprite.top
        if sprite.indexes.width and sprite.indexes.height:
            self.boxes.append((left, top, left + sprite.indexes.width, top + sprite.indexes.height))

    def write(self, text, *where):
        self.texts.append(text)
        super().write(text, *where)


def board(text, numbers=None, **changes):
    lines = text.split("/") if text else []
    rows = tuple(
        Row(number, bytes(0 if cell == "." else int(cell) for cell in line))
        for number, line in zip(numbers or range(1, len(lines) + 1), lines, strict=True)
    )
    view = BoardView("Number Match", "Solo game", (Stat("Stage", "1"), Stat("Score", "39")), rows, adds=(3, 4))
    return replace(view, **changes)


def repeated(line, rows, first=1, **changes):
    return board("/".join([line] * rows), range(first, first + rows), **changes)


def mark(route, *spots):
    return Mark(tuple(Spot(*spot) for spot in spots), route)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def colours_in(picture, box=None):
    return {colour for _, colour in picture.crop(box).getcolors()}


def count_of(colour, picture, box=None):
    return sum(count for count, each in picture.crop(box).getcolors() if each == colour)


def changed_box(one, other):
    return ImageChops.difference(one, other).getbbox()


words = st.text(max_size=12) | st.text("Wi 1·é山🎉", min_size=30, max_size=300)
stats = st.lists(st.builds(Stat, words, words, st.booleans()), max_size=4).map(tuple)
captions = st.builds(Caption, words, words, words, st.sampled_from(Tone))
themes = st.sampled_from(Theme)


@st.composite
def board_views(draw, most_rows=33):
    number, rows = draw(st.sampled_from([0, 3, 95, 99_800])), []
    for _ in range(draw(st.integers(0, most_rows))):
        number += draw(st.sampled_from([1, 1, 1, 2, 5]))
        digits = draw(st.lists(st.integers(0, 9), min_size=1, max_size=9))
        rows.append(Row(number, bytes(digits), draw(st.integers(0, 9))))
    first = rows[0].number if rows else 1
    spots = st.builds(Spot, st.integers(max(1, first - 3), number + 3), st.integers(0, 8), st.integers(1, 9))
    marks = st.none() | st.builds(Mark, st.lists(spots, max_size=5).map(tuple), st.sampled_from(Route))
    pages = draw(st.integers(1, 12))
    return BoardView(
        title=draw(words),
        subtitle=draw(words),
        stats=draw(stats),
        rows=tuple(rows),
        adds=draw(st.none() | st.tuples(st.integers(0, 4), st.just(4))),
        last_move=draw(marks),
        hint=draw(marks),
        picked=draw(st.none() | spots),
        caption=draw(captions),
        page=draw(st.integers(1, pages)),
        pages=pages,
        theme=draw(themes),
    )


@st.composite
def table_views(draw):
    columns = draw(st.lists(st.builds(Column, words, st.booleans(), st.booleans()), max_size=5))
    cells = words | st.builds(Stars, st.integers(0, 3), st.booleans())
    row = st.builds(TableRow, st.none() | st.integers(1, 10**6), words, words, st.tuples(*[cells] * len(columns)))
    rows = draw(st.lists(row, max_size=10))
    if draw(st.booleans()):
        rows.append(replace(draw(row), you=True))
    return TableView(
        draw(words), draw(words), draw(stats), tuple(columns), tuple(rows), draw(captions), draw(words), draw(words),
        draw(themes),
    )  # fmt: skip
