"""What the full-screen game's keys and clicks do. It knows nothing of drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.app.learning.lessons import Course
from bot.app.views import narrate
from bot.game.actions import Action, Match
from bot.game.board import WIDTH, Cell
from bot.game.errors import Illegal, Unreadable
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.rules import Level, Move
from bot.game.turns import moves_picked
from bot.game.variants import VARIANTS, game_name, variant_name
from bot.terminal.session import Session


class Choice(NamedTuple):
    label: str
    take: Callable[[], object] = lambda: None


@dataclass
class Menu:
    title: str
    choices: Sequence[Choice]
    at: int = 0
    yes_or_no: bool = False


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.pick: Cell | None = None
        self.bonus = False  # the next pair picked spends a bonus
        self.menu: Menu | None = None
        self.help_from: int | None = None  # the first line of the help on show
        self.thinking_about: Game | None = None  # a hint is wanted for this
        self.top = 0  # the place of the first row on show
        self.cursor_cell = Cell(1, 0)
        self._follow()

    @property
    def cursor(self) -> int:
        """The index of the cell under it, or of the nearest one if that has gone."""
        board = self.session.shown.position.board
        place = min(board.place_of(self.cursor_cell.row), len(board.numbers) - 1)
        return max(0, min(place * WIDTH + self.cursor_cell.column, len(board.digits) - 1))

    def move(self, down: int, right: int = 0) -> None:
        board = self.session.shown.position.board
        if self.help_from is not None:
            self.help_from = max(0, self.help_from + down)
        elif self.menu:
            self.menu.at = min(max(self.menu.at + down + right, 0), len(self.menu.choices) - 1)
        elif board.digits:
            place = min(max(self.cursor // WIDTH + down, 0), len(board.numbers) - 1)
            index = place * WIDTH + self.cursor % WIDTH + right
            self.cursor_cell = board.cell(min(max(index, 0), len(board.digits) - 1))

    def leap(self, direction: int) -> None:
        """To the next live digit, or the one before."""
        board = self.session.shown.position.board
        onward = ((self.cursor + direction * step) % len(board.digits) for step in range(1, len(board.digits) + 1))
        self.cursor_cell = next((board.cell(index) for index in onward if board.digits[index]), self.cursor_cell)

    def enter(self) -> None:
        session = self.session
        if self.help_from is not None:
            self.help_from = None
        elif self.menu:
            self.choose(self.menu.at)
        elif session.step and session.step.solved:
            self.change(session.onward)
        elif session.shown.position.ending:
            self.offer_games()
        else:
            self.touch(session.shown.position.board.cell(self.cursor))

    def escape(self) -> None:
        self.session.clear_warnings()
        if self.help_from is not None or self.menu:
            self.help_from = self.menu = None
        else:
            self.pick, self.bonus = None, False

    def choose(self, place: int) -> None:
        menu, self.menu = self.menu, None
        if menu:
            menu.choices[place].take()

    def touch(self, cell: Cell) -> None:
        """Picks one end of a move, or plays it."""
        session, game, pick = self.session, self.session.shown, self.pick
        session.clear_warnings()
        self.cursor_cell = cell
        if session.step and session.step.solved:
            self.change(session.onward)
        elif not game.position.board.digit_at(cell):
            session.refusal = f"{cell.label} is already crossed out."
        elif pick is None or pick == cell:
            self.pick = None if pick else cell
        elif len(moves := moves_picked(game, (pick, cell))) > 1:
            self.menu = Menu("Those ends fit more than one move. Which one?", [self._playing(move) for move in moves])
        else:
            self.act(Match((pick, cell), self.bonus))

    def toggle_bonus(self) -> None:
        game = self.session.shown
        self.session.clear_warnings()
        try:
            if not game.rules.bonuses(game.position):
                game.rules.find(game.position, Match((), bonus=True))  # to hear why not
            self.bonus = not self.bonus
        except Illegal as refusal:
            self.session.refusal = str(refusal)

    def type(self, line: str) -> None:
        try:
            self.act(*parse_line(line))
        except Unreadable as refusal:
            self.session.refusal = str(refusal)

    def act(self, *actions: Action, confirmed: bool = False) -> None:
        session = self.session
        session.clear_warnings()
        before = session.shown
        outcome = session.act(actions, confirmed=confirmed)
        self.pick, self.bonus = None, False
        self.thinking_about = session.game if outcome.wants_hint else None
        if question := outcome.question:
            go_ahead = Choice("Yes", partial(self.act, question.action, confirmed=True))
            self.menu = Menu(f"{question.text} Go ahead?", [go_ahead, Choice("No")], at=1, yes_or_no=True)
        if session.shown != before:
            self._follow()

    def show_hint(self, asked: Game, hinted: Game) -> None:
        """Drops a hint that is no longer wanted."""
        if self.thinking_about is asked:
            self.thinking_about = None
            self.session.keep(hinted)
            self._follow()

    def change(self, how: Callable[[], None]) -> None:
        """Puts another board on show."""
        self.session.clear_warnings()
        how()
        self.pick, self.bonus, self.thinking_about, self.cursor_cell = None, False, None, Cell(1, 0)
        self._follow()

    def offer_games(self) -> None:
        setup = self.session.game.setup
        choices = [Choice(self._name(*variant), partial(self._offer_saved, *variant)) for variant in VARIANTS]
        self.menu = Menu("Which game?", choices, VARIANTS.index((setup.variant, setup.level)))

    def offer_tutorials(self) -> None:
        choices = [Choice(game_name(c.variant), partial(self.change, partial(self.session.learn, c))) for c in Course]
        self.menu = Menu("Which tutorial?", choices, [*Course].index(self.session.course))

    def _name(self, variant: str, level: Level | None) -> str:
        saved = self.session.saved(variant, level)
        return variant_name(variant, level) + (f" (saved, score {saved.position.score})" if saved else "")

    def _offer_saved(self, variant: str, level: Level | None) -> None:
        resume, start = (partial(self.session.switch, variant, level, afresh=afresh) for afresh in (False, True))
        if self.session.saved(variant, level):
            choices = [Choice("Carry on", partial(self.change, resume))]
            choices.append(Choice("End it, and start a new game", partial(self.change, start)))
            self.menu = Menu(self._name(variant, level), choices)
        else:
            self.change(start)

    def _playing(self, move: Move) -> Choice:
        board = self.session.shown.position.board
        return Choice(narrate.option(board, move), partial(self.act, Match(tuple(map(board.cell, move.indexes)))))

    def _follow(self) -> None:
        """Takes the cursor, and so the view, to where something has happened."""
        game = self.session.shown
        board, last, hinted = game.position.board, game.last, narrate.hinted_cells(game)
        if hinted:
            self.cursor_cell = hinted[0]
        elif game.advice:
            return
        elif last and last.added:
            self.cursor_cell = board.cell(len(board.digits) - last.added)
        elif last and not last.cleared:
            self.cursor_cell = self.cursor_cell if self.cursor_cell in last.cells else last.cells[-1]
        elif board.digits and (last or not game.steps):  # a fresh sheet
            self.cursor_cell = board.cell(board.live_in_row(0)[0])
