"""Number Match: points, adds and stages."""

from collections.abc import Iterator
from dataclasses import replace

from bot.game.actions import Cell, Match
from bot.game.board import WIDTH, Board
from bot.game.deal import deal
from bot.game.errors import Foul, Illegal
from bot.game.match_moves import is_match, legal_moves, moves_ending_in, refusal_for, shapes_through
from bot.game.rules import Effect, Move, Position, Rules, Status, named_indexes
from translation import later

MATCH = "match"  # the one variant's key, which is stored

SHEET_DIGITS = 35
ADDS = 4
ROW_POINTS = 10
CLEAR_POINTS = 150


def deal_sheet(seed: int, stage: int) -> bytes:
    return deal(seed, f"sheet{stage}", SHEET_DIGITS)


class NumberMatch(Rules):
    keeps_short_row = False
    clear_points = CLEAR_POINTS

    def sheet(self, stage: int = 1) -> Position:
        if stage == 1:
            return super().sheet()
        return Position(Board.of(deal_sheet(self.setup.seed, stage)), ADDS, stage=stage)

    def moves(self, board: Board) -> Iterator[Move]:
        return legal_moves(board)

    def moves_ending_in(self, board: Board, indexes: range) -> Iterator[Move]:
        return moves_ending_in(board, indexes)

    def find(self, position: Position, match: Match) -> Move:
        if match.bonus:
            raise Illegal(later("Number Match has no bonuses. They belong to Doodle Digits."), cause=Foul.NO_BONUS)
        return self._named(position.board, match.cells)[0]

    def moves_between(self, position: Position, ends: tuple[Cell, Cell]) -> list[Move]:
        return self._named(position.board, ends)

    def linked_round_the_edge(self, board: Board, index: int) -> list[int]:
        place = index // WIDTH
        own = board.live_in_row(place)
        neighbours = [board.live_in_row(other) for other in (place - 1, place + 1) if other >= 0]
        return [row[end] for end in (0, -1) if own and own[end] == index for row in neighbours if row]

    @staticmethod
    def _named(board: Board, cells: tuple[Cell, ...]) -> list[Move]:
        """Returns the different moves that the cells could mean, the one with exactly those cells first."""
        named = named_indexes(board, cells)
        shapes = shapes_through(board, named)
        moves: dict[frozenset[int], Move] = {}
        for shape in sorted(shapes, key=lambda shape: len(shape.indexes) != len(named)):
            if len(named) in (2, len(shape.indexes)) and is_match(board, shape.indexes):
                moves.setdefault(frozenset(shape.indexes), shape)
        if not moves:
            raise refusal_for(board, named, shapes)
        return list(moves.values())

    def _cross(self, position: Position, move: Move, bonus: bool) -> tuple[Position, Effect]:
        board, gone = position.board.crossed(move.indexes, keep_short_row=self.keeps_short_row)
        points = move.points + ROW_POINTS * len(gone) + (0 if board.digits else CLEAR_POINTS)
        after = replace(position, board=board, score=position.score + points, moves=position.moves + 1)
        effect = Effect.of(position, move, after, gone)
        if board.digits:
            return after, effect
        if self.setup.one_sheet:
            return replace(after, ending=Status.WON), effect
        return replace(self.sheet(position.stage + 1), score=after.score), effect

    def _add(self, position: Position) -> Position:
        if not position.adds_left:
            raise Illegal(later("No adds left on this sheet. You can still Undo."), cause=Foul.NO_ADDS)
        board = position.board.extended(position.board.live)
        return replace(position, board=board, adds_left=position.adds_left - 1, adds=position.adds + 1)
