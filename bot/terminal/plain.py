"""The game a line at a time: for screen readers, pipes and terminals that cannot draw."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.app.learning.help_topics import TOPICS
from bot.app.views import narrate
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from bot.records import Preferences, Style
from bot.terminal.scripts import moves_in
from bot.terminal.session import Session
from bot.terminal.turns import header, hinted
from renderers.text import grid_text, spoken_text

_HOW = "Type a move, like `b3 c4`, or: add, undo, hint, board, page N, restart, new, tutorial, help, quit."
_HOW_TO_LEARN = "Type a move, like `b3 c4`, or: hint, skip, leave."


class PlainGame:
    """With nobody to answer (`attended` is false) it prompts for nothing, and asks for no confirmation."""

    def __init__(self, session: Session, style: Style, script: Iterator[str] | None = None) -> None:
        self._session, self._preferences = session, Preferences(style)
        self._script, self._attended = script, script is None

    def run(self) -> None:
        print(_HOW)
        self._report(board=True)
        with suppress(EOFError):
            while (line := self._read("> ")).lower() not in ("quit", "q", "exit"):
                if line:
                    self._enter(line)

    def _read(self, prompt: str) -> str:
        line = input(prompt) if self._script is None else next(self._script, "quit")
        return (moves_in(line) or "").strip()

    def _agrees(self, question: str) -> bool:
        if not self._attended or self._read(f"{question} Go ahead? [y/N] ").lower() in ("y", "yes"):
            return True
        print("Cancelled.")
        return False

    def _enter(self, line: str) -> None:
        session, word = self._session, line.lower()
        if page := re.fullmatch(r"page ?([0-9]{1,4})", word):
            self._print_board(int(page[1]))
            return
        match word:
            case "help" | "?":
                print(*(point for topic in TOPICS[session.course] for point in topic.points), _HOW, sep="\n")
                return
            case "tutorial":
                print(_HOW_TO_LEARN)
                session.learn(session.course)
            case "skip" if session.step:
                session.onward()
            case "leave" if session.step:
                session.go_to(None)
            case "new":
                setup = session.game.setup
                saved = session.saved(setup.variant, setup.level)
                if saved and not self._agrees(f"That ends your saved game, at a score of {saved.position.score}."):
                    return
                session.switch(setup.variant, setup.level, afresh=True)
            case _:
                self._play(line)
                return
        self._report(board=True)

    def _play(self, line: str) -> None:
        session = self._session
        try:
            outcome = session.act(parse_line(line), confirmed=not self._attended)
        except Unreadable as refusal:
            print(refusal)
            return
        changed = outcome.changed
        if outcome.question and self._agrees(outcome.question.text):
            changed = session.act([outcome.question.action], confirmed=True).changed
        elif outcome.wants_hint:
            session.keep(hinted(session.game))
            if not changed:
                print(narrate.hint_text(session.game))
        self._report(board=changed)

    def _report(self, *, board: bool) -> None:
        """News comes first: a listener should not have to sit through the board for it."""
        session = self._session
        if board and session.step and session.step.solved:
            print(*session.lines(), sep="\n")
            session.onward()
        if board and session.step:
            print(session.step.heading)
        for line in (*(session.lines() if board else ()), *session.warnings()):
            print(line)
        session.clear_warnings()
        session.news = []
        if board:
            self._print_board()

    def _print_board(self, page: int | None = None) -> None:
        view = self._session.view(self._preferences, page)
        paging = [f"page {view.page} of {view.pages}"] if view.pages > 1 else []
        print(", ".join([*header(view), *paging]))
        print(spoken_text(view) if self._preferences.style is Style.SPOKEN else grid_text(view))
