"""What the full-screen game's keys and clicks do. It knows nothing of drawing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game import picking
from bot.game.actions import Action, Cell, Match
from bot.game.board import Board
from bot.game.errors import Illegal, Unreadable
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.rules import Level
from bot.game.tutorial import LessonStep
from bot.solver.coach import Coaching
from bot.terminal import cursor, menus
from bot.terminal.menus import Menu
from bot.terminal.review import ReviewWalk
from bot.terminal.session import Session


class Checkpoint(NamedTuple):
    """All that one hot key can change."""

    slot: str
    game: Game
    step: LessonStep | None
    news: list[str]
    cursor: Cell


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: picking.End | None = None
        self.bonus = False  # the next pair picked spends a bonus
        self.menu: Menu | None = None
        self.help_from: int | None = None  # the first line of the help on show
        self.thinking_about: Game | None = None  # a hint is wanted for this
        self.reviewing: Line | None = None  # a review is wanted for this
        self.top = 0  # the place of the first row on show
        self._cursor = cursor.following(session.shown, cursor.START)

    @property
    def board(self) -> Board:
        return self.session.shown.position.board

    @property
    def cursor_index(self) -> int:
        return cursor.index_of(self.board, self._cursor)

    @property
    def is_covered(self) -> bool:
        """Tells whether a menu, the help or a review hides the board."""
        return self.menu is not None or self.help_from is not None or self.session.review is not None

    def move(self, down: int, right: int = 0) -> None:
        """Scrolls the help, or moves through the menu or the review, or moves the cursor."""
        if self.help_from is not None:
            self.help_from = max(0, self.help_from + down)
        elif self.menu:
            self.menu.at = cursor.clamp(self.menu.at + down + right, 0, len(self.menu.choices) - 1)
        elif self.session.review:
            self.session.clear_warnings()
            self.session.review.move(down + right)
        else:
            self._cursor = cursor.moved(self.board, self._cursor, down, right)

    def leap(self, direction: int) -> None:
        """Moves the cursor to the next live digit, or to the one before."""
        self._cursor = cursor.next_live(self.board, self._cursor, direction)

    def enter(self) -> None:
        session = self.session
        if self.help_from is not None:
            self.help_from = None
        elif self.menu:
            self.choose(self.menu.at)
        elif session.review:
            session.review.move(1)
        elif session.step and session.step.solved:
            self.next_lesson()
        elif session.shown.position.ending:
            self.offer_games()
        else:
            self.touch(self.board.cell(self.cursor_index))

    def escape(self) -> None:
        self.session.clear_warnings()
        if self.is_covered:
            self.help_from = self.menu = self.session.review = None
        else:
            self._let_go()

    def choose(self, place: int) -> None:
        menu, self.menu = self.menu, None
        if menu:
            menu.choices[place].take()

    def touch(self, cell: Cell) -> None:
        """Picks one end of a move, or plays it."""
        session = self.session
        session.clear_warnings()
        self._cursor = cell
        if session.step and session.step.solved:
            self.next_lesson()
            return
        try:
            end = picking.End(cell, self.board.digits[self.board.live_index(cell)])
        except Illegal as refusal:
            session.refusal = str(refusal)
            return
        picked = picking.pick(session.shown, self.held, end, bonus=self.bonus)
        if picked.is_ambiguous:
            self.menu = menus.which_move(self.board, picked.moves, self.act)
        elif picked.match:
            self.act(picked.match)
        else:
            self.held = picked.held

    def toggle_bonus(self) -> None:
        """Makes the next pair spend a bonus, or says why it cannot."""
        game = self.session.shown
        self.session.clear_warnings()
        try:
            if not self.session.offers.bonuses:
                game.rules.find(game.position, Match((), bonus=True))  # raises the rules' own reason
            self.bonus = not self.bonus
        except Illegal as refusal:
            self.session.refusal = str(refusal)

    def play_line(self, line: str) -> None:
        try:
            self.act(*parse_line(line))
        except Unreadable as refusal:
            self.session.refusal = str(refusal)

    def act(self, *actions: Action, confirmed: bool = False) -> None:
        session = self.session
        session.clear_warnings()
        before = session.shown
        outcome = session.act(actions, confirmed=confirmed)
        self._let_go()
        self.thinking_about = session.game if outcome.wants_hint else None
        if question := outcome.question:
            self.menu = menus.confirmation(question.text, partial(self.act, question.action, confirmed=True))
        if session.shown != before:
            self._cursor = cursor.following(session.shown, self._cursor)

    def show_hint(self, asked: Game, hinted: Game) -> None:
        """Shows the solver's answer, unless it is no longer wanted."""
        if self.thinking_about is asked:
            self.thinking_about = None
            self.session.keep(hinted)
            self._cursor = cursor.following(self.session.shown, self._cursor)

    def ask_for_review(self) -> None:
        self.session.clear_warnings()
        if self.reviewing is None:
            self.reviewing = self.session.line_to_review()

    def show_review(self, asked: Line, coaching: Coaching) -> None:
        """Opens the solver's review, unless the player has played on or opened something else."""
        if self.reviewing is asked:
            self.reviewing = None
            if not self.is_covered:
                self.session.review = ReviewWalk(coaching)

    def practise(self) -> None:
        self._change_board(self.session.practise)

    def show_help(self) -> None:
        self.help_from = 0

    def offer_games(self) -> None:
        self.menu = menus.which_game(self.session, self._open_game)

    def offer_tutorials(self) -> None:
        self.menu = menus.which_tutorial(self.session, self._open_tutorial)

    def next_lesson(self) -> None:
        self._change_board(self.session.onward)

    def leave(self) -> None:
        self._change_board(self.session.leave)

    def checkpoint(self) -> Checkpoint:
        session = self.session
        return Checkpoint(session.slot, session.game, session.step, session.news, self._cursor)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Takes back a hot key that turned out to be the first letter of something typed."""
        self.escape()
        self.thinking_about = None
        self._cursor = checkpoint.cursor
        self.session.news = checkpoint.news
        self.session.slot = checkpoint.slot
        self.session.keep(checkpoint.game)
        self.session.go_to(checkpoint.step)

    def _open_game(self, variant: str, level: Level | None) -> None:
        start = partial(self._change_board, partial(self.session.switch, variant, level, afresh=True))
        resume = partial(self._change_board, partial(self.session.switch, variant, level, afresh=False))
        if self.session.saved(variant, level):
            self.menu = menus.carry_on_or_start(self.session, variant, level, resume=resume, start=start)
        else:
            start()

    def _open_tutorial(self, course: str) -> None:
        self._change_board(partial(self.session.learn, course))

    def _change_board(self, change: Callable[[], None]) -> None:
        """Puts another board on show, and forgets what belonged to the last one."""
        self.session.clear_warnings()
        change()
        self._let_go()
        self.thinking_about = None
        self._cursor = cursor.following(self.session.shown, cursor.START)

    def _let_go(self) -> None:
        self.held = None
        self.bonus = False
        self.reviewing = None
