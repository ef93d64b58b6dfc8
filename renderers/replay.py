"""Boards in turn, as an animated GIF."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import GifImagePlugin, Image, ImageChops

from renderers.image import draw_board
from renderers.layout import layout_for
from renderers.view import BoardView

_FRAME_MS = 900
_LAST_FRAME_HOLD = 4  # times as long as the others
_UNCHANGED = 255  # the transparent index: no theme's palette reaches it
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


def replay_gif(frames: Sequence[BoardView]) -> bytes:
    """Draws an animation. Every frame has the size that the longest board needs, and the first frame's theme."""
    if not frames:
        raise ValueError("A replay needs at least one frame.")
    layout = layout_for(frames)
    # Pillow's `save_all` holds every frame in memory, so each is encoded as soon as it is drawn.
    # Only its legacy `getheader` and `getdata` can do that, which is why pyproject.toml caps its version.
    chunks: list[bytes] = []
    shown = None
    for number, view in enumerate(frames, 1):
        canvas = draw_board(replace(view, theme=frames[0].theme), layout)
        if shown is None:
            model = canvas.indexes.copy()
            model.putpalette(canvas.palette.data.ljust(3 * (_UNCHANGED + 1), b"\0"))
            chunks += GifImagePlugin.getheader(model, info={"loop": 0, "optimize": False})[0]
            patch, corner = canvas.indexes, (0, 0)
        else:
            patch, corner = _changes(shown, canvas.indexes)
        duration = _FRAME_MS * (_LAST_FRAME_HOLD if number == len(frames) else 1)
        chunks += GifImagePlugin.getdata(
            patch, corner, duration=duration, disposal=_LEAVE_IN_PLACE, transparency=_UNCHANGED
        )
        shown = canvas.indexes
    return b"".join([*chunks, _TRAILER])


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Returns the smallest patch that turns one frame into the next, and its top left corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point(lambda change: 0 if change else 255, "1"))
    return patch, box[:2]
