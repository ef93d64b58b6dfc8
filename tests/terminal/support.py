"""A terminal that exists only in memory."""

import asyncio

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import DummyOutput

from tests.support.waiting import eventually

UP, DOWN, RIGHT, LEFT, END, ENTER, TAB = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[F", "\r", "\t"


class Terminal(DummyOutput):
    size = Size(rows=24, columns=80)

    def get_size(self):
        return self.size

    @property
    def lines(self):
        screen = self.application.renderer.last_rendered_screen
        rows = [screen.data_buffer[y] for y in range(self.size.rows)] if screen else []
        return ["".join(row[x].char for x in range(self.size.columns)) for row in rows]

    async def press(self, keys, expected):
        """Waits until the screen shows `expected`."""
        self.keyboard.send_text(keys)
        for _ in range(2000):
            await asyncio.sleep(0.01)
            if expected in (shown := "\n".join(self.lines)):
                return shown
        raise AssertionError(f"{expected!r} never appeared in:\n{shown}")

    async def type_slowly(self, text):
        """Each key acts before the next one comes, as if the typist had paused."""
        processor, read = self.application.key_processor, asyncio.Event()
        self.application.timeoutlen = 0
        processor.after_key_press += lambda _: read.set()
        for key in text:
            read.clear()
            self.keyboard.send_text(key)
            await eventually(lambda: read.is_set() and not processor.key_buffer)

    async def click(self, text, expected):
        y, line = next((y, line) for y, line in enumerate(self.lines, 1) if text in line)
        x = line.index(text) + 1
        return await self.press(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m", expected)
