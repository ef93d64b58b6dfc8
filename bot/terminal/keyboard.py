"""The full-screen game's keyboard: it tells hot keys from typing.

A hot key acts at once, yet its letter may be the start of `a1 b1` or `restart`. When the next keys show that it was,
the hot key is taken back, and its letter joins the typed line.
"""

import string
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, Filter, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Window
from prompt_toolkit.widgets import TextArea

from bot.game.actions import Cell
from bot.game.board import MAX_CELLS
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from bot.game.typed_words import english_by_word
from bot.terminal.controller import Controller
from bot.terminal.hot_keys import HotKey, hot_keys
from bot.terminal.session import Checkpoint, Word, read_word
from translation import _, current_language

Run = Callable[[], object]

_PAGE_ROWS = 10
_STEPS = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "pageup": (-_PAGE_ROWS, 0),
    "pagedown": (_PAGE_ROWS, 0),
    "home": (-MAX_CELLS, 0),
    "end": (MAX_CELLS, 0),
}
_WORDS = (*Word, "add", "hint", "restart", "row", "look")
_COLUMN_KEYS = "ahl"  # a small L is read as column I
# A hot key waits a moment for these, so that nothing flickers for a quick typist, and `quit` leaves nothing behind.
_QUICK_STARTS = ("ad", "he", "hi", "qu", *(letter + digit for letter in "aAhH" for digit in string.digits))


class _Pressed(NamedTuple):
    letter: str
    run: Run
    before: tuple[Checkpoint, Cell]


class Keyboard:
    def __init__(self, controller: Controller, board: Window, after_each: Run) -> None:
        """`after_each` is called when a key or a click has done its work."""
        self._controller = controller
        self._board = board
        self._after_each = after_each
        self._pressed: _Pressed | None = None  # the latest hot key, while it can still be taken back
        self._taken_back: _Pressed | None = None  # the hot key whose letter starts the line
        self.line = TextArea(prompt=f" {_('Move:')} ", multiline=False, height=1, wrap_lines=False)
        self.line.buffer.on_text_insert += self._rejoin_word
        self.is_typing = has_focus(self.line)

    def hot_keys(self) -> list[HotKey]:
        return hot_keys(self._controller, get_app().exit)

    def do(self, run: Run) -> None:
        """Runs what a key or a click asks for."""
        self._pressed = None
        run()
        self._after_each()

    def stop_typing(self) -> None:
        self._pressed = self._taken_back = None
        self.line.buffer.reset()
        get_app().layout.focus(self._board)

    def bindings(self) -> KeyBindings:
        bindings, controller, on_board = KeyBindings(), self._controller, ~self.is_typing

        def bind(*keys: str, to: Run, when: Filter = on_board) -> None:
            bindings.add(*keys, filter=when, eager=True)(lambda event: self.do(to))

        for key, (down, right) in _STEPS.items():
            bind(key, to=partial(controller.move, down, right))
        for start in _QUICK_STARTS:
            bind(*start, to=partial(self._type, start), when=on_board & Condition(lambda: not controller.is_covered))
        bind("tab", to=partial(controller.leap, 1))
        bind("s-tab", to=partial(controller.leap, -1))
        bind("enter", to=controller.enter)
        bind(" ", to=controller.enter)
        bind("escape", to=controller.escape)
        bind("enter", to=self._submit, when=self.is_typing)
        bind("escape", to=self.stop_typing, when=self.is_typing)
        bind("backspace", to=self.stop_typing, when=self.is_typing & Condition(lambda: not self.line.text))
        bindings.add(Keys.Any, filter=on_board)(self._on_character)
        bindings.add(Keys.BracketedPaste)(self._on_paste)
        bindings.add("c-c")(lambda event: event.app.exit())
        bindings.add("c-d", filter=on_board)(lambda event: event.app.exit())
        return bindings

    def _on_paste(self, event: KeyPressEvent) -> None:
        self.do(partial(self._type, "; ".join(event.data.splitlines())))

    def _on_character(self, event: KeyPressEvent) -> None:
        character, pressed = event.data, self._pressed
        if len(character) != 1 or not character.isprintable():
            return
        key = "A" if character == "+" else character.upper()
        if pressed and self._continues(pressed, character):
            self._take_back(pressed, character)
        elif hot_key := next((each for each in self.hot_keys() if each.key == key), None):
            before, was_covered = self._controller.checkpoint(), self._controller.is_covered
            self.do(hot_key.run)
            if not was_covered:
                self._pressed = _Pressed(character, hot_key.run, before)
        else:
            self._type(character.removeprefix("/"))

    def _continues(self, pressed: _Pressed, character: str) -> bool:
        """Tells whether one more character shows that the hot key began a cell or a word."""
        if character.isdigit():
            return pressed.letter.lower() in _COLUMN_KEYS
        if not _starts_a_word(pressed.letter + character):
            return False
        # H then E may be a hint and then `e1 f1`, so a letter that would open the line is left to `_rejoin_word`.
        return self._controller.is_covered or any(each.key == character.upper() for each in self.hot_keys())

    def _rejoin_word(self, buffer: Buffer) -> None:
        pressed, text = self._pressed, buffer.text
        if pressed and len(text) > 1 and _starts_a_word(pressed.letter + text):
            buffer.reset()
            self._take_back(pressed, text)

    def _take_back(self, pressed: _Pressed, text: str) -> None:
        self.do(partial(self._controller.restore, *pressed.before))
        self._taken_back = pressed
        self._type(pressed.letter + text)

    def _type(self, text: str) -> None:
        if not self._controller.is_covered:
            self.line.buffer.insert_text(text)
            get_app().layout.focus(self.line)

    def _submit(self) -> None:
        line, taken_back = self.line.text, self._taken_back
        self.stop_typing()
        if word := read_word(line):
            self._run_word(word)
        elif taken_back and line.startswith(taken_back.letter) and not _is_move(line) and _is_move(line[1:]):
            taken_back.run()  # it was a hot key after all, followed by a move such as `1a 2b`
            if not self._controller.is_covered:
                self._controller.play_line(line[1:])
        elif line.strip():
            self._controller.play_line(line)

    def _run_word(self, word: Word) -> None:
        controller = self._controller
        commands: dict[Word, Run] = {
            Word.HELP: controller.show_help,
            Word.NEW: controller.offer_games,
            Word.TUTORIAL: controller.offer_tutorials,
            Word.REVIEW: controller.ask_for_review,
            Word.PUZZLE: controller.next_puzzle,
            Word.SOLUTION: controller.show_solution,
            Word.SKIP: controller.next_lesson,
            Word.LEAVE: controller.leave,
            Word.QUIT: get_app().exit,
        }
        commands[word]()


def _starts_a_word(text: str) -> bool:
    words = (*_WORDS, *english_by_word(current_language()))
    return any(word.startswith(text.lower()) for word in words)


def _is_move(line: str) -> bool:
    try:
        parse_line(line)
    except Unreadable:
        return False
    return True
