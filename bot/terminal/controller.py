"""What the full-screen game's keys and clicks do. It knows nothing of drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.app.intents import BoardIntent, Look, NamedIntent, Tap
from bot.app.panel import Question
from bot.app.present import narrate
from bot.game.actions import Cell, Match
from bot.game.board import WIDTH, Board
from bot.game.errors import Illegal, Unreadable
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.picking import End
from bot.game.registry import taught_games, variant_name, variants_and_levels
from bot.game.rules import Level
from bot.terminal.review import ReviewWalk, open_best, open_review
from bot.terminal.session import Checkpoint, Session
from translation import Text, _

_START = Cell(1, 0)


class MenuItem(NamedTuple):
    label: Text
    take: Callable[[], object] = lambda: None


@dataclass
class Menu:
    title: Text
    choices: Sequence[MenuItem]
    at: int = 0
    yes_or_no: bool = False


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.menu: Menu | None = None
        self.help_from: int | None = None  # the first line of the help that is shown
        self.thinking_about: Game | None = None  # the game for which a hint is wanted
        self.reviewing: Callable[[], ReviewWalk] | None = None  # the search for a review that is wanted
        self.top = 0  # the place of the first row that is shown
        self._cursor = _cursor_after(session.board.game, _START)  # a cell, so that it stays put when other rows vanish

    @property
    def board(self) -> Board:
        return self.session.board.game.position.board

    @property
    def cursor_index(self) -> int:
        """The index of the cell under the cursor, or of the nearest one if that has gone."""
        board = self.board
        place = min(board.place_of(self._cursor.row), len(board.numbers) - 1)
        return clamp(place * WIDTH + self._cursor.column, 0, len(board.digits) - 1)

    @property
    def is_covered(self) -> bool:
        """Tells whether a menu, the help or a review hides the board."""
        return self.menu is not None or self.help_from is not None or self.session.review is not None

    def move(self, down: int, right: int = 0) -> None:
        """Scrolls the help, or moves through the menu or the review, or moves the cursor."""
        if self.help_from is not None:
            self.help_from = max(0, self.help_from + down)
        elif self.menu:
            self.menu.at = clamp(self.menu.at + down + right, 0, len(self.menu.choices) - 1)
        elif self.session.review:
            self.session.clear_warnings()
            self.session.review.move(down + right)
        elif (board := self.board).digits:
            place, column = divmod(self.cursor_index, WIDTH)
            place = clamp(place + down, 0, len(board.numbers) - 1)
            self._cursor = board.cell(clamp(place * WIDTH + column + right, 0, len(board.digits) - 1))

    def leap(self, direction: int) -> None:
        """Moves the cursor to the next live digit, or to the one before. It wraps round."""
        start, digits = self.cursor_index, self.board.digits
        for steps in range(1, len(digits) + 1):
            if digits[index := (start + direction * steps) % len(digits)]:
                self._cursor = self.board.cell(index)
                return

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
        elif session.is_puzzle and not session.board.is_open:
            self._go_on_with_puzzle()
        elif not session.board.is_open:
            self.offer_games()
        else:
            self.touch(self.board.cell(self.cursor_index))

    def escape(self) -> None:
        self.session.clear_warnings()
        if self.is_covered:
            self.help_from = self.menu = self.session.review = None
        elif self.session.board.held or self.session.board.bonus:
            self.session.take(Look())
        self.reviewing = None

    def choose(self, place: int) -> None:
        menu, self.menu = self.menu, None
        if menu:
            menu.choices[place].take()

    def touch(self, cell: Cell) -> None:
        """Picks one end of a move, or plays it."""
        session, shown = self.session, self.session.board
        self._cursor = cell
        if session.step and session.step.solved:
            self.next_lesson()
            return
        try:
            self.take(Tap(End(cell, self.board.digits[self.board.live_index(cell)]), shown.held, shown.bonus))
        except Illegal as refusal:
            session.refusal = str(refusal)

    def toggle_bonus(self) -> None:
        """Makes the next pair spend a bonus. With none to spend, it tries to, so that the rules say why not."""
        offer = self.session.panel.offer("bonus")
        self.take(offer.intent if offer and not offer.is_spent else [Match((), bonus=True)])

    def play_line(self, line: str) -> None:
        try:
            self.take(parse_line(line))
        except Unreadable as refusal:
            self.session.refusal = str(refusal)

    def take(self, intent: BoardIntent | NamedIntent, *, confirmed: bool = False) -> None:
        assert not isinstance(intent, NamedIntent)  # those need a database, so they get no key
        session, before = self.session, self.session.board.game
        session.clear_warnings()
        session.take(intent, confirmed=confirmed)
        self.reviewing = None
        if session.board.game != before:
            self.thinking_about = None
            self._cursor = _cursor_after(session.board.game, self._cursor)
        if session.board.turn.wants_hint:
            self.thinking_about = session.game
        if question := session.panel.question:
            self.menu = self._menu_for(question)

    def show_hint(self, asked: Game, hinted: Game) -> None:
        """Shows the solver's answer, unless it is no longer wanted."""
        if self.thinking_about is asked:
            self.thinking_about = None
            self.session.show_hint(hinted)
            self._cursor = _cursor_after(hinted, self._cursor)

    def ask_for_review(self) -> None:
        self.session.clear_warnings()
        if self.reviewing is None and (line := self.session.line_to_review()) is not None:
            self.reviewing = partial(open_review, line)

    def ask_for_best(self) -> None:
        if self.reviewing is None and self.session.review:
            self.reviewing = partial(open_best, self.session.review.coaching)

    def show_review(self, asked: Callable[[], ReviewWalk], walk: ReviewWalk) -> None:
        """Opens the solver's review, unless the player has played on or opened something else."""
        if self.reviewing is asked:
            self.reviewing = None
            if self.menu is None and self.help_from is None:
                self.session.review = walk

    def practise(self) -> None:
        self._change_board(self.session.practise)

    def next_puzzle(self) -> None:
        self._change_board(self.session.next_puzzle)

    def show_solution(self) -> None:
        self._change_board(self.session.show_solution)

    def show_help(self) -> None:
        self.help_from = 0

    def offer_games(self) -> None:
        variants, setup = variants_and_levels(), self.session.game.setup
        choices = [MenuItem(self._with_saved_score(*each), partial(self._open_game, *each)) for each in variants]
        self.menu = Menu(_("Which game?"), choices, at=variants.index((setup.variant, setup.level)))

    def offer_tutorials(self) -> None:
        games, session = taught_games(), self.session
        choices = [MenuItem(game.name, partial(self._change_board, partial(session.learn, game.key))) for game in games]
        at = games.index(session.game_type) if session.game_type in games else 0
        self.menu = Menu(_("Which tutorial?"), choices, at)

    def next_lesson(self) -> None:
        self._change_board(self.session.next_lesson)

    def leave(self) -> None:
        self._change_board(self.session.leave)

    def checkpoint(self) -> tuple[Checkpoint, Cell]:
        """Returns all that one hot key can change."""
        return self.session.checkpoint(), self._cursor

    def restore(self, checkpoint: Checkpoint, cursor: Cell) -> None:
        """Takes back a hot key that turned out to be the first letter of something typed."""
        self.escape()
        self.thinking_about, self._cursor = None, cursor
        self.session.restore(checkpoint)

    def _go_on_with_puzzle(self) -> None:
        """Takes the first offer: to try again, the solution's next move, or the next puzzle."""
        intent = self.session.panel.offers[0].intent
        if isinstance(intent, NamedIntent):
            self.next_puzzle()
        else:
            self.take(intent)

    def _menu_for(self, question: Question) -> Menu:
        choices = [MenuItem(each.label, partial(self.take, each.intent, confirmed=True)) for each in question.answers]
        if len(choices) > 1:
            return Menu(question.text, choices)
        return Menu(f"{question.text} {_('Go ahead?')}", [*choices, MenuItem(_("No"))], at=1, yes_or_no=True)

    def _with_saved_score(self, variant: str, level: Level | None) -> Text:
        name, saved = variant_name(variant, level), self.session.saved(variant, level)
        return _("{game} (saved, score {score})", game=name, score=saved.position.score) if saved else name

    def _open_game(self, variant: str, level: Level | None) -> None:
        start = partial(self._change_board, partial(self.session.switch, variant, level, afresh=True))
        resume = partial(self._change_board, partial(self.session.switch, variant, level, afresh=False))
        if self.session.saved(variant, level):
            choices = [MenuItem(_("Carry on"), resume), MenuItem(_("End it, and start a new game"), start)]
            self.menu = Menu(self._with_saved_score(variant, level), choices)
        else:
            start()

    def _change_board(self, change: Callable[[], None]) -> None:
        """Shows another board, and forgets what belonged to the last one."""
        self.session.clear_warnings()
        change()
        if not self.session.refusal:
            self.thinking_about = self.reviewing = None
            self._cursor = _cursor_after(self.session.board.game, _START)


def clamp(value: int, lowest: int, highest: int) -> int:
    """Returns the nearest value in the range, or `lowest` if the range is empty."""
    return max(lowest, min(value, highest))


def _cursor_after(game: Game, cursor: Cell) -> Cell:
    """Returns the cursor at the place where something has just happened."""
    board, last = game.position.board, game.last
    if game.advice:
        hinted = narrate.hinted_cells(game)
        return hinted[0] if hinted else cursor
    if last and last.added:
        return board.cell(len(board.digits) - last.added)
    if last and not last.cleared:
        return cursor if cursor in last.cells else last.cells[-1]
    is_fresh_sheet = last is not None or not game.steps
    if is_fresh_sheet and board.digits:
        return board.cell(next(index for index, digit in enumerate(board.digits) if digit))
    return cursor
