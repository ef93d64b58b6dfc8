"""Plays the game a line at a time: for screen readers, pipes and terminals that cannot draw."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.app.views import narrate
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from bot.records import Preferences, Style
from bot.terminal.scripts import moves_in
from bot.terminal.session import Session
from bot.terminal.turns import header, hinted
from bot.terminal.words import Word, read_word
from renderers.text import grid_text, spoken_text
from translation import Sentence, Typed, _, later


def _how(words: str) -> Sentence:
    return later("Type a move, like {move}, or: {words}.", move=Typed("b3 c4"), words=words)


_HOW_TO_PLAY = _how("add, undo, hint, board, row 3, column c, look b3, page N, restart, new, tutorial, help, quit")
_HOW_TO_LEARN = _how("hint, skip, leave")


class PlainGame:
    """Reads the keyboard, or else a `script`. For a script it prompts for nothing, and asks for no confirmation."""

    def __init__(self, session: Session, style: Style, script: Iterator[str] | None = None) -> None:
        self._session = session
        self._preferences = Preferences(style)
        self._script = script

    def run(self) -> None:
        print(_HOW_TO_PLAY)
        self._report(board=True)
        with suppress(EOFError):
            while read_word(line := self._read()) is not Word.QUIT:
                if line:
                    self._enter(line)

    def _read(self) -> str:
        line = input("> ") if self._script is None else next(self._script, Word.QUIT)
        return (moves_in(line) or "").strip()

    def _agrees(self, question: str) -> bool:
        if self._script is not None or input(f"{question} {_('Go ahead?')} [y/N] ").strip().lower() in ("y", "yes"):
            return True
        print(_("Cancelled."))
        return False

    def _enter(self, line: str) -> None:
        if page := re.fullmatch(r"page ?([0-9]{1,4})", line.lower()):
            self._print_board(int(page[1]))
        elif word := read_word(line):
            self._obey(word)
        else:
            self._play(line)

    def _obey(self, word: Word) -> None:
        session = self._session
        match word:
            case Word.HELP:
                print(*(point for topic in session.game_type.topics for point in topic.points), _HOW_TO_PLAY, sep="\n")
            case Word.NEW:
                self._start_afresh()
            case Word.TUTORIAL if not session.game_type.lessons:
                print(_("This game has no tutorial."))
            case Word.TUTORIAL:
                print(_HOW_TO_LEARN)
                session.learn(session.course)
                self._report(board=True)
            case Word.SKIP | Word.LEAVE if not session.step:
                print(_("You are not in a tutorial."))
            case Word.SKIP:
                session.onward()
                self._report(board=True)
            case Word.LEAVE:
                session.go_to(None)
                self._report(board=True)

    def _start_afresh(self) -> None:
        setup = self._session.game.setup
        if saved := self._session.saved(setup.variant, setup.level):
            question = _("That ends your saved game, at a score of {score}.", score=saved.position.score)
            if not self._agrees(question):
                return
        self._session.switch(setup.variant, setup.level, afresh=True)
        self._report(board=True)

    def _play(self, line: str) -> None:
        session = self._session
        try:
            outcome = session.act(parse_line(line), confirmed=self._script is not None)
        except Unreadable as refusal:
            print(refusal)
            return
        changed = outcome.changed
        for answer in outcome.answers:
            print(answer)
        if self._preferences.style is Style.SPOKEN:
            session.news += outcome.changes
        if outcome.question and self._agrees(outcome.question.text):
            changed = session.act([outcome.question.action], confirmed=True).changed
        elif outcome.wants_hint:
            session.keep(hinted(session.game))
            if not changed:
                print(narrate.hint_text(session.game))
        self._report(board=changed)

    def _report(self, *, board: bool) -> None:
        """Prints the news, and then the board: a listener should not have to sit through the board for the news."""
        session = self._session
        if board:
            self._print_news()
        for warning in session.warnings():
            print(warning)
        session.clear_warnings()
        session.news = []
        if board:
            self._print_board()

    def _print_news(self) -> None:
        session = self._session
        if session.step and session.step.solved:
            print(*session.lines(), sep="\n")
            session.onward()
        if session.step:
            print(session.step.heading)
        for line in session.lines():
            print(line)

    def _print_board(self, page: int | None = None) -> None:
        view = self._session.view(self._preferences, page)
        parts = header(view)
        if view.pages > 1:
            parts.append(_("page {page} of {pages}", page=view.page, pages=view.pages))
        print(", ".join(parts))
        print(spoken_text(view) if self._preferences.style is Style.SPOKEN else grid_text(view))
