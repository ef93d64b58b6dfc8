"""The full-screen game's window: it draws each frame, and takes the mouse."""

import asyncio
from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import Style

from bot.game.history import Game
from bot.terminal.controller import Controller
from bot.terminal.frame import frame
from bot.terminal.grid import Span
from bot.terminal.keyboard import Keyboard
from bot.terminal.review import ReviewWalk
from bot.terminal.session import Session, hinted

# The terminal's own sixteen colours, which suit its background, whether dark or light.
_STYLE = Style.from_dict(
    {
        "title": "bold",
        "digit": "bold",
        "fresh": "bold ansicyan",
        "label": "dim",
        "taken": "ansicyan",
        "picked": "bold ansiblack bg:ansicyan",
        "hint": "bold ansiblack bg:ansiyellow",
        "warning": "bold ansired",
        "prompt": "ansicyan",
        "cursor": "reverse nodim",
    }
)
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class FullScreen:
    def __init__(self, session: Session) -> None:
        self.controller = Controller(session)
        self._hint_started: Game | None = None
        self._review_started: Callable[[], ReviewWalk] | None = None
        board = Window(FormattedTextControl(self._fragments, focusable=True), always_hide_cursor=True)
        self._keyboard = Keyboard(self.controller, board, after_each=self._start_searches)
        line = ConditionalContainer(self._keyboard.line, self._keyboard.is_typing)
        self.application: Application[None] = Application(
            Layout(HSplit([board, line]), focused_element=board),
            style=_STYLE,
            key_bindings=self._keyboard.bindings(),
            full_screen=True,
            mouse_support=True,
        )
        self.application.ttimeoutlen = 0.05  # so that Esc answers at once
        self.application.timeoutlen = 0.3  # how long a hot key waits to see if it begins something typed

    def _start_searches(self) -> None:
        """Starts the solver, on a thread, if a hint or a review has just been asked for."""
        wanted = self.controller.thinking_about
        if wanted and wanted is not self._hint_started:
            self.application.create_background_task(self._find_hint(wanted))
        self._hint_started = wanted
        search = self.controller.reviewing
        if search is not None and search is not self._review_started:
            self.application.create_background_task(self._find_review(search))
        self._review_started = search

    async def _find_review(self, search: Callable[[], ReviewWalk]) -> None:
        self.controller.show_review(search, await asyncio.to_thread(search))
        self.application.invalidate()

    async def _find_hint(self, game: Game) -> None:
        self.controller.show_hint(game, await asyncio.to_thread(hinted, game))
        self._hint_started = self.controller.thinking_about
        self.application.invalidate()

    def _fragments(self) -> StyleAndTextTuples:
        height, width = self.application.output.get_size()
        keys = [Span(key.label, click=key.run) for key in self._keyboard.hot_keys() if key.listed]
        lines = frame(self.controller, keys, width, height)
        if self._keyboard.is_typing():
            lines = lines[: height - 1]
        fragments: StyleAndTextTuples = []
        for line in lines:
            padding = Span(" " * (width - sum(len(span.text) for span in line)))  # so the wheel works anywhere
            for text, style, click in (*line, padding):
                fragments.append((f"class:{style}" if style else "", text, partial(self._on_mouse, click)))
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _on_mouse(self, click: Callable[[], object] | None, event: MouseEvent) -> None:
        if event.event_type in _WHEEL:
            self._keyboard.do(partial(self.controller.move, _WHEEL[event.event_type]))
        elif event.event_type is MouseEventType.MOUSE_UP and click:
            self._keyboard.stop_typing()
            self._keyboard.do(click)
