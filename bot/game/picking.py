"""Choosing a move by picking its two ends, one after the other. Every front end picks through here."""

from typing import NamedTuple, Self

from bot.game.actions import Cell, Match
from bot.game.board import Board
from bot.game.errors import Foul, Illegal
from bot.game.history import Game
from bot.game.notation import read_cell
from bot.game.rules import Move
from bot.game.turns import moves_picked
from translation import later


class End(NamedTuple):
    """A cell that a player picked, with the digit that they saw in it."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"

    @classmethod
    def read(cls, text: str) -> Self:
        """Reads what `str()` wrote."""
        cell, digit = text.split("=")
        return cls(read_cell(cell), int(digit))

    def is_on(self, board: Board) -> bool:
        return self.digit != 0 and board.digit_at(self.cell) == self.digit


class Picked(NamedTuple):
    """Where a pick leaves the player: holding one end, holding nothing, or with a match to play."""

    held: End | None = None
    match: Match | None = None
    moves: tuple[Move, ...] = ()  # what the match could mean; if nothing, playing it says why

    @property
    def is_ambiguous(self) -> bool:
        return len(self.moves) > 1

    @property
    def is_run(self) -> bool:
        return any(len(move.indexes) > 2 for move in self.moves)


def pick(game: Game, held: End | None, picked: End, *, bonus: bool = False) -> Picked:
    """Holds a first end, drops one that is picked again, and makes a match of two."""
    if held is None:
        return Picked(held=picked)
    if held == picked:
        return Picked()
    board, cells = game.position.board, (held.cell, picked.cell)
    moves = moves_picked(game, cells) if held.is_on(board) and picked.is_on(board) else []
    return Picked(match=Match(cells, bonus), moves=tuple(moves))


def quick_pick(game: Game, picked: End) -> Picked:
    """Picks a first end with Quick tap: it makes a match with its only partner, or is held if it has several.

    Raises `Illegal` if it ends no move.
    """
    partners = partners_of(game, picked)
    if not partners:
        message = later("{cell} ({digit}) has no match just now.", cell=picked.cell.label, digit=picked.digit)
        raise Illegal(message, cause=Foul.NO_PARTNER, cells=[picked.cell])
    if len(partners) > 1:
        return Picked(held=picked)
    return pick(game, picked, partners[0])


def partners_of(game: Game, end: End) -> tuple[End, ...]:
    """Returns the other end of every move that this one ends, in reading order."""
    board = game.position.board
    if not end.is_on(board):
        return ()
    index, others = board.live_index(end.cell), set()
    for move in game.rules.moves_ending_in(board, range(index, index + 1)):
        others |= {move.indexes[0], move.indexes[-1]} - {index}
    return tuple(End(board.cell(other), board.digits[other]) for other in sorted(others))


def match_for(board: Board, move: Move) -> Match:
    """Returns the match that names every cell of a move, and so can mean no other."""
    return Match(board.cells(move.indexes))
