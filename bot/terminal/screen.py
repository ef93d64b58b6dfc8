"""The full-screen game: prompt_toolkit's window, keys and mouse, joined to the controller."""

import asyncio
import string
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import TextArea

from bot.app.learning.tutorial import Step
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.board import LETTERS, MAX_CELLS, Cell
from bot.game.history import Game
from bot.game.rules import Level
from bot.terminal.controller import Controller
from bot.terminal.frame import frame
from bot.terminal.grid import Span
from bot.terminal.session import Session
from bot.terminal.turns import hinted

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
_PAGE_ROWS = 10
_MOVES = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "pageup": (-_PAGE_ROWS, 0),
    "pagedown": (_PAGE_ROWS, 0),
    "home": (-MAX_CELLS, 0),
    "end": (MAX_CELLS, 0),
}
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class Command(NamedTuple):
    key: str
    label: str  # along the bottom; empty to leave it out
    run: Callable[[], object]


class _Before(NamedTuple):
    """How things stood before A or H, each of which is both a command and a column."""

    letter: str
    game: Game
    step: Step | None
    news: list[str]
    cursor: Cell


class FullScreen:
    def __init__(self, session: Session) -> None:
        self.controller = Controller(session)
        self._before: _Before | None = None
        self._line = TextArea(prompt=" Move: ", multiline=False, height=1, wrap_lines=False)
        self._typing = has_focus(self._line)
        self._board = Window(FormattedTextControl(self._fragments, focusable=True), always_hide_cursor=True)
        self.application: Application[None] = Application(
            Layout(HSplit([self._board, ConditionalContainer(self._line, self._typing)]), self._board),
            style=_STYLE,
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
        )
        self.application.ttimeoutlen = 0.05  # so that Esc answers at once
        self.application.timeoutlen = 0.3  # how long A and H wait to see if they begin something typed

    def _commands(self) -> list[Command]:
        """What the keys do just now, the most needed first."""
        controller, session = self.controller, self.controller.session
        leave = Command("q", "Q Quit", self.application.exit)
        if controller.menu and controller.menu.yes_or_no:
            return [
                Command("y", "Y Yes", partial(controller.choose, 0)),
                Command("n", "N No", controller.escape),
                leave,
            ]
        if controller.menu or controller.help_from is not None:
            arrows = Command("", "↑↓ Enter Choose" if controller.menu else "↑↓ Scroll", controller.enter)
            return [arrows, Command("", "Esc Back", controller.escape), leave]
        step, has_bonuses = session.step, session.shown.setup.level not in (None, Level.PRO)
        learning = [
            Command("s", "S Skip step", partial(controller.change, session.onward)),
            Command("l", "L Leave tutorial", partial(controller.change, partial(session.go_to, None))),
        ]
        return [
            Command("?", "? Help", partial(setattr, controller, "help_from", 0)),
            *(learning[::-1] if step else ()),
            Command("h", "H Show me" if step else "H Hint", partial(controller.act, Hint())),
            Command("a", "A Add", partial(controller.act, Add())),
            Command("z", "" if step else "Z Undo", partial(controller.act, Undo())),
            Command("x", "X Bonus" * has_bonuses, controller.toggle_bonus),
            Command("r", "" if step else "R Restart", partial(controller.act, Restart())),
            Command("n", "" if step else "N New", controller.offer_games),
            Command("t", "" if step else "T Tutorial", controller.offer_tutorials),
            leave,
        ]

    def _bindings(self) -> KeyBindings:
        bindings, controller = KeyBindings(), self.controller

        def bind(keys: str | tuple[str, ...], run: Callable[[], object], typing: bool = False) -> None:
            when = self._typing if typing else ~self._typing
            bindings.add(*([keys] if isinstance(keys, str) else keys), filter=when, eager=True)(lambda _: self._do(run))

        for key, (down, right) in _MOVES.items():
            bind(key, partial(controller.move, down, right))
        for key in (*string.ascii_letters, *string.digits, "?", "/", "+"):
            bindings.add(key, filter=~self._typing)(lambda event: self._character(event.data.lower()))
        for start in ("ad", "hi", *(letter + digit for letter in "aAhH" for digit in string.digits)):
            bind(tuple(start), partial(self._type, start))
        bind("tab", partial(controller.leap, 1))
        bind("s-tab", partial(controller.leap, -1))
        bind("enter", controller.enter)
        bind(" ", controller.enter)
        bind("escape", controller.escape)
        bind("enter", self._submit, typing=True)
        bind("escape", self._stop_typing, typing=True)
        is_empty = Condition(lambda: not self._line.text)
        bindings.add("backspace", filter=self._typing & is_empty)(lambda _: self._stop_typing())
        bindings.add("c-c")(lambda event: event.app.exit())
        bindings.add("c-d", filter=~self._typing)(lambda event: event.app.exit())

        @bindings.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            self._type("; ".join(event.data.splitlines()))

        return bindings

    def _character(self, key: str) -> None:
        session, before = self.controller.session, self._before
        if before and key.isdigit():  # so that letter began a cell's name, typed slowly
            self._do(partial(self._take_back, before))
            self._type(before.letter + key)
        elif command := next((each for each in self._commands() if each.key == key.replace("+", "a")), None):
            before = _Before(key, session.game, session.step, session.news, self.controller.cursor_cell)
            self._do(command.run)
            self._before = before if key in LETTERS else None
        elif key in LETTERS + "/u":
            self._type(key.strip("/"))

    def _take_back(self, before: _Before) -> None:
        session = self.controller.session
        self.controller.escape()
        self.controller.thinking_about, session.news = None, before.news
        self.controller.cursor_cell = before.cursor
        session.keep(before.game)
        session.go_to(before.step)

    def _type(self, text: str) -> None:
        if not self.controller.menu and self.controller.help_from is None:
            self._before = None
            self._line.buffer.insert_text(text)
            self.application.layout.focus(self._line)

    def _submit(self) -> None:
        line = self._line.text
        self._stop_typing()
        if line.strip():
            self.controller.type(line)

    def _stop_typing(self) -> None:
        self._line.buffer.reset()
        self.application.layout.focus(self._board)

    def _do(self, run: Callable[[], object]) -> None:
        """Every key and click comes through here."""
        self._before, asked = None, self.controller.thinking_about
        run()
        if (wanted := self.controller.thinking_about) and wanted is not asked:
            self.application.create_background_task(self._think(wanted))

    async def _think(self, game: Game) -> None:
        self.controller.show_hint(game, await asyncio.to_thread(hinted, game))
        self.application.invalidate()

    def _fragments(self) -> StyleAndTextTuples:
        height, width = self.application.output.get_size()
        keys = [Span(command.label, "", command.run) for command in self._commands() if command.label]
        lines = frame(self.controller, keys, width, height)[: height - self._typing()]
        fragments: StyleAndTextTuples = []
        for line in lines:
            padding = Span(" " * (width - sum(len(span.text) for span in line)))  # so the wheel works anywhere
            for text, style, click in (*line, padding):
                fragments.append((style and f"class:{style}", text, partial(self._mouse, click)))
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _mouse(self, click: Callable[[], object] | None, event: MouseEvent) -> None:
        if event.event_type in _WHEEL:
            self._do(partial(self.controller.move, _WHEEL[event.event_type]))
        elif event.event_type is MouseEventType.MOUSE_UP and click:
            self._stop_typing()
            self._do(click)
