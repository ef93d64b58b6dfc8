"""Drawing a board against the straightforward renderer, and the size of a long replay."""

import io
import math
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from PIL import Image

from benchmarks import baseline_renderer
from benchmarks.figures import Figure
from renderers.image import board_png
from renderers.replay import replay_gif
from renderers.view import COLUMNS, TWO_PANEL_ROWS, BoardView, Caption, Mark, Route, Row, Spot, Stat, Tone

_BOARD_ROWS = (4, 16, 33)
_WARM_UP, _SAMPLES = 20, 60
_SPEED_UP = 4
_CROSSED_SHARE = 0.3
_REPLAY_FRAMES, _REPLAY_LIMIT_MB = 150, 8


def measure() -> list[Figure]:
    return [*map(_drawing, _BOARD_ROWS), _replay()]


def _cells(rows: int, rng: random.Random) -> list[bytearray]:
    return [bytearray(0 if rng.random() < _CROSSED_SHARE else rng.randint(1, 9) for _ in COLUMNS) for _ in range(rows)]


def _after_a_move(cells: list[bytearray], numbers: list[int], rng: random.Random) -> BoardView:
    """Cross out a column or diagonal pair, and show it under a score and caption that have not been drawn before."""
    place, column, digit = rng.randrange(len(cells) - 1), rng.randint(1, 7), rng.randint(1, 9)
    ends = (Spot(numbers[place], column, digit), Spot(numbers[place + 1], column + rng.randint(-1, 1), 10 - digit))
    for offset, end in enumerate(ends):
        cells[place + offset][end.column] = 0
    names = " ".join(f"{COLUMNS[end.column]}{end.row}" for end in ends)
    return BoardView(
        "Number Match",
        f"Solo game · move {rng.randrange(1000)}",
        (Stat("Stage", str(rng.randint(1, 9))), Stat("Score", str(rng.randrange(10_000)))),
        tuple(Row(number, bytes(row)) for number, row in zip(numbers, cells, strict=True)),
        adds=(rng.randint(0, 4), 4),
        last_move=Mark(ends, Route.LINE),
        caption=Caption(names, f"{digit} + {10 - digit} = 10", f"+{rng.randint(2, 30)} points", Tone.MOVE),
    )


def _timed(draw: Callable[[], bytes]) -> tuple[float, int]:
    start = time.process_time()
    picture = draw()
    return (time.process_time() - start) * 1000, len(picture)


def _drawing(rows: int) -> Figure:
    rng = random.Random(rows)
    views = [_after_a_move(_cells(rows, rng), list(range(1, rows + 1)), rng) for _ in range(_WARM_UP + _SAMPLES)]
    area = math.prod(Image.open(io.BytesIO(board_png(views[0]))).size)
    # Rounded down, so that the baseline never has the larger picture.
    cell_px = math.isqrt(area // (10 * (rows + 1)))
    ours, theirs = [], []
    for view in views:
        lines = ["".join(str(digit or ".") for digit in row.digits) for row in view.rows]
        ours.append(_timed(partial(board_png, view)))
        theirs.append(_timed(partial(baseline_renderer.render, lines, cell_px)))
    our_ms, our_bytes = map(statistics.median, zip(*ours[_WARM_UP:], strict=True))
    their_ms, their_bytes = map(statistics.median, zip(*theirs[_WARM_UP:], strict=True))
    return Figure(
        f"Drawing a {rows}-row board",
        f"{their_ms / our_ms:.1f} times as fast ({our_ms:.1f} ms against {their_ms:.1f} ms), "
        f"{our_bytes / their_bytes:.2f} of the bytes ({our_bytes / 1000:.0f} kB)",
        f"At least {_SPEED_UP} times as fast as the baseline at the same area, and no more bytes",
        their_ms >= _SPEED_UP * our_ms and our_bytes <= their_bytes,
    )


def _replay() -> Figure:
    """The largest board, whose top row vanishes every fifth move and shifts all the others."""
    rng = random.Random(0)
    cells, numbers = _cells(TWO_PANEL_ROWS, rng), list(range(1, TWO_PANEL_ROWS + 1))
    frames = []
    for move in range(_REPLAY_FRAMES):
        if move % 5 == 4:
            cells, numbers = cells[1:] + _cells(1, rng), [*numbers[1:], numbers[-1] + 1]
        frames.append(_after_a_move(cells, numbers, rng))
    ms, size = _timed(partial(replay_gif, frames))
    return Figure(
        f"A replay of {_REPLAY_FRAMES} moves on {TWO_PANEL_ROWS} rows",
        f"{size / 1e6:.1f} MB, in {ms / 1000:.1f} s",
        f"Under {_REPLAY_LIMIT_MB} MB",
        size < _REPLAY_LIMIT_MB * 1e6,
    )
