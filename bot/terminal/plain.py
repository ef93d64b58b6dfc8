"""Plays the game a line at a time: for screen readers, pipes and terminals that cannot draw."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.app.intents import Look
from bot.game.actions import Query
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from bot.records import Preferences, Style
from bot.terminal.review import REVIEW_WORDS, ReviewWalk, open_best, open_review
from bot.terminal.scripts import moves_in
from bot.terminal.session import Session, Word, header, hinted, read_word
from renderers.text import grid_text, spoken_text
from renderers.view import BoardView
from translation import Sentence, Text, Typed, _, later


def _how(words: str) -> Sentence:
    return later("Type a match's two ends, each as its letter and number. Or: {words}.", words=words)


_HOW_TO_PLAY = _how(
    "add, undo, hint, board, row 3, column c, look b3, page N, restart, review, new, puzzle, tutorial, help, quit"
)
_HOW_TO_REVIEW = later("In a review, type: {words}.", words=", ".join(REVIEW_WORDS))
_HOW_TO_LEARN = _how("hint, skip, leave")
_HOW_TO_SOLVE = _how("solution, puzzle, leave")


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

    def _agrees(self, question: Text) -> bool:
        if self._script is not None or input(f"{question} {_('Go ahead?')} [y/N] ").strip().lower() in ("y", "yes"):
            return True
        print(_("Cancelled."))
        return False

    def _enter(self, line: str) -> None:
        if walk := self._session.review:
            self._step_through(walk, line.lower())
        elif page := re.fullmatch(r"page ?([0-9]{1,4})", line.lower()):
            self._print_board(int(page[1]))
        elif word := read_word(line):
            self._run_word(word)
        else:
            self._play(line)

    def _run_word(self, word: Word) -> None:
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
                session.learn(session.game_type.key)
                self._report(board=True)
            case Word.REVIEW:
                self._open_review()
            case Word.PUZZLE:
                self._open_puzzle()
            case Word.SOLUTION:
                session.show_solution()
                self._report(board=not session.refusal)
            case Word.SKIP:
                session.next_lesson()
                self._report(board=not session.refusal)
            case Word.LEAVE:
                session.leave()
                self._report(board=not session.refusal)

    def _open_puzzle(self) -> None:
        if not self._session.is_puzzle:
            print(_HOW_TO_SOLVE)
        self._session.next_puzzle()
        self._report(board=True)

    def _open_review(self) -> None:
        session = self._session
        line = session.line_to_review()
        if line is None:
            self._report(board=False)
            return
        print(_("Looking at your moves…"), flush=True)
        session.review = walk = open_review(line)
        print(_HOW_TO_REVIEW, *walk.lines(), sep="\n")
        self._print_view(walk.board)

    def _step_through(self, walk: ReviewWalk, word: str) -> None:
        session = self._session
        if word == "try":
            session.practise()
        elif word == "leave":
            session.review = None
            session.take(Look())
        elif word == "best":
            session.review = walk = open_best(walk.coaching)
        elif word in REVIEW_WORDS:
            walk.follow(word)
        else:
            session.refusal = str(_HOW_TO_REVIEW)
        if session.review and not session.refusal:
            print(*walk.lines(), sep="\n")
            self._print_view(walk.board)
        else:
            self._report(board=not session.review)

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
            actions = parse_line(line)
        except Unreadable as refusal:
            print(refusal)
            return
        session.take(actions, confirmed=self._script is not None)
        question, turn = session.panel.question, session.board.turn
        if session.step:
            changed = session.board.changed and not all(isinstance(action, Query) for action in actions)
        else:
            changed = bool(turn.applied) or turn.wants_board
        if question and len(question.answers) > 1:  # the player answers by typing one
            print(question.text)
        elif question and self._agrees(question.text):
            session.take(turn.unplayed[:1], confirmed=True)
            changed = True
        elif turn.wants_hint:
            session.show_hint(hinted(session.game))
        if not changed:
            status = session.panel.status
            for text in (*status.answers, status.hint) if turn.wants_hint else status.answers:
                print(text)
        self._report(board=changed)

    def _report(self, *, board: bool) -> None:
        """Prints the news, and then the board: a listener should not have to sit through the board for the news."""
        session = self._session
        if board and session.step and session.step.solved:
            self._print_news()
            session.next_lesson()
        if board:
            self._print_news()
        for warning in session.warnings():
            print(warning)
        session.clear_warnings()
        if board and not (session.is_puzzle and session.game.position.ending):
            self._print_board()
        if board and session.is_puzzle and not session.board.is_open:
            print(_("Type {puzzle} for the next one.", puzzle=Typed("puzzle")))

    def _print_news(self) -> None:
        session = self._session
        if session.step and not session.step.solved:
            print(session.panel.title)
        for line in session.lines(spoken=self._preferences.style is Style.SPOKEN):
            print(line)

    def _print_board(self, page: int | None = None) -> None:
        self._print_view(self._session.board.picture(self._preferences, page=page))

    def _print_view(self, view: BoardView) -> None:
        parts = header(view)
        if view.whereabouts:
            parts.append(view.whereabouts)
        print(", ".join(parts))
        print(spoken_text(view) if self._preferences.style is Style.SPOKEN else grid_text(view))
