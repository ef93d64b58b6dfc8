"""What every variant's rules are made of: positions, moves, their effects, and the steps both games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from bot.game.actions import Add, Cell, Match, Play
from bot.game.board import Board
from bot.game.errors import Foul, Illegal
from translation import later


class Level(StrEnum):
    BEGINNER = "beginner"
    ADVANCED = "advanced"
    PRO = "pro"


class Status(StrEnum):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"
    LOST = "lost"


class Shape(StrEnum):
    LINE = "line"
    HEADS = "heads"
    TAILS = "tails"
    WRAP = "wrap"
    ENDS = "ends"


@dataclass(frozen=True, slots=True)
class Setup:
    """All that fixes a game. `registry.new_setup` makes one."""

    variant: str  # a key in the registry
    level: Level | None  # None in a game without levels
    seed: int
    digits: bytes  # the first sheet
    adds: int | None  # on the first sheet; None where they are unlimited
    one_sheet: bool = False  # a game with stages is won at the first clear, as in a daily


@dataclass(frozen=True, slots=True)
class Position:
    """The board and its counters: all that the rules need to judge the next play."""

    board: Board
    adds_left: int | None = None  # None where adds are unlimited
    score: int = 0
    stage: int = 1
    moves: int = 0  # matches on this sheet
    adds: int = 0  # adds on this sheet
    drawn: int = 0  # digits that random Adds have dealt
    bonuses_spent: int = 0
    ending: Status | None = None  # WON or LOST


class Move(NamedTuple):
    indexes: tuple[int, ...]  # from one end to the other
    shape: Shape
    points: int


class ClearedSheet(NamedTuple):
    stage: int
    adds: int
    moves: int
    score: int


@dataclass(frozen=True, slots=True)
class Effect:
    """What one play did. An Add has no cells."""

    cells: tuple[Cell, ...] = ()
    digits: tuple[int, ...] = ()
    shape: Shape = Shape.LINE
    points: int = 0  # with those for rows and the clear
    bonus: bool = False
    rows_gone: tuple[int, ...] = ()
    added: int = 0
    cleared: ClearedSheet | None = None

    @classmethod
    def of(cls, before: Position, move: Move, after: Position, rows_gone: tuple[int, ...]) -> Self:
        return cls(
            cells=before.board.cells(move.indexes),
            digits=tuple(before.board.digits[index] for index in move.indexes),
            shape=move.shape,
            points=after.score - before.score,
            bonus=after.bonuses_spent > before.bonuses_spent,
            rows_gone=rows_gone,
            cleared=None if after.board.digits else ClearedSheet(after.stage, after.adds, after.moves, after.score),
        )

    @property
    def play(self) -> Play:
        return Match(self.cells, self.bonus) if self.cells else Add()


class Rules(ABC):
    """One game's rules, bound to its set-up. Every method that refuses raises `Illegal`."""

    keeps_short_row: bool
    clear_points = 0  # for the move that clears a sheet, on top of its own

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def moves(self, board: Board) -> Iterator[Move]:
        """Yields every legal move, once each, in its best-ranked shape. Bonuses are not listed."""

    @abstractmethod
    def find(self, position: Position, match: Match) -> Move:
        """Returns the move that a player means by these cells."""

    @abstractmethod
    def _cross(self, position: Position, move: Move, bonus: bool) -> tuple[Position, Effect]:
        """Plays a move that `find` returned."""

    @abstractmethod
    def _add(self, position: Position) -> Position:
        """Returns the position after an Add."""

    def sheet(self, stage: int = 1) -> Position:
        """Returns the start of a stage, with no score. Rows that a typed board has wholly crossed are gone already."""
        board = Board.of(self.setup.digits)
        crossed = (index for index, digit in enumerate(board.digits) if not digit)
        return Position(board.crossed(crossed, keep_short_row=self.keeps_short_row)[0], self.setup.adds)

    def bonuses(self, position: Position) -> int:
        return 0

    def add_loses(self, position: Position) -> bool:
        return False

    def linked_round_the_edge(self, board: Board, index: int) -> list[int]:
        """Returns the live cells that a cell neighbours in some way other than a straight line."""
        return []

    def moves_ending_in(self, board: Board, indexes: range) -> Iterator[Move]:
        """Yields the legal moves that have an end among these cells. A game with large boards has a quicker way."""
        return (move for move in self.moves(board) if move.indexes[0] in indexes or move.indexes[-1] in indexes)

    def has_move(self, board: Board) -> bool:
        return next(self.moves(board), None) is not None

    def status(self, position: Position) -> Status:
        if position.ending:
            return position.ending
        return Status.STUCK if position.adds_left == 0 and not self.has_move(position.board) else Status.PLAYING

    def play(self, position: Position, play: Play) -> tuple[Position, Effect]:
        require_unfinished(position)
        if isinstance(play, Match):
            return self._cross(position, self.find(position, play), play.bonus)
        return self._add(position), Effect(added=len(position.board.live))

    def follow(self, position: Position, line: Iterable[Play]) -> Iterator[tuple[Position, Effect]]:
        """Yields the position after each play of a line."""
        for play in line:
            position, effect = self.play(position, play)
            yield position, effect

    def shortest_name(self, position: Position, match: Match) -> tuple[Cell, ...]:
        """Returns a move's two ends, or all its cells when the ends alone would name another move."""
        move = self.find(position, match)
        cells = position.board.cells(move.indexes)
        ends = (cells[0], cells[-1])
        return ends if self.find(position, Match(ends, match.bonus)) == move else cells

    def moves_between(self, position: Position, ends: tuple[Cell, Cell]) -> list[Move]:
        """Returns every move with these two ends, for a front end that cannot name middle cells."""
        return [self.find(position, Match(ends))]


def require_unfinished(position: Position) -> None:
    if position.ending is Status.WON:
        raise Illegal(later("This game is over: it was won."), cause=Foul.FINISHED)
    if position.ending:
        raise Illegal(later("This game is over: it was lost."), cause=Foul.FINISHED)


def named_indexes(board: Board, cells: Sequence[Cell]) -> list[int]:
    """Returns the live cells that a player named, in reading order."""
    if len(cells) < 2:
        message = later("A move needs two cells, each by its letter and number.")
        raise Illegal(message, cause=Foul.TOO_FEW_CELLS, cells=cells)
    indexes = [board.live_index(cell) for cell in cells]
    for place, cell in enumerate(cells):
        if cell in cells[:place]:
            message = later("{cell} is named twice. A move takes different cells.", cell=cell.label)
            raise Illegal(message, cause=Foul.NAMED_TWICE, cells=[cell])
    return sorted(indexes)


def is_pair(first: int, second: int) -> bool:
    return first == second or first + second == 10


def wrong_pair(board: Board, first: int, second: int) -> Illegal:
    """Returns the refusal for two digits that are not equal and do not make 10."""
    message = later(
        "{cell} is {digit} and {other_cell} is {other_digit}: not equal, and they make {total}, not 10.",
        cell=board.label(first),
        digit=board.digits[first],
        other_cell=board.label(second),
        other_digit=board.digits[second],
        total=board.digits[first] + board.digits[second],
    )
    return Illegal(message, cause=Foul.WRONG_DIGITS, cells=board.cells((first, second)))
