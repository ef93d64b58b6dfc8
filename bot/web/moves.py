"""The moves that a page may show before the server has judged them. They tell nothing that the board does not."""

import heapq
from collections.abc import Iterable
from dataclasses import replace

from bot.app.present.board_view import every_row
from bot.game.actions import Add, Match
from bot.game.board import WIDTH
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.registry import game_of
from bot.game.rules import Move
from bot.game.tutorial import LessonStep
from bot.web import protocol
from bot.web.views import rows_of
from renderers.view import COLUMNS, Route

MOST_MOVES = 150  # on a huge field, those nearest to the last move; the page asks about any other
_FORESEEN_CELLS = 14 * WIDTH
_SEARCHED_CELLS = 33 * WIDTH  # searching all of a huge field would hold up every other player


def legal_moves(game: Game) -> list[protocol.Move]:
    board, near = game.position.board, _index_of_interest(game)
    if len(board.digits) <= _SEARCHED_CELLS:
        moves = list(game.rules.moves(board))
    else:
        first = min(max(near - _SEARCHED_CELLS // 2, 0), len(board.digits) - _SEARCHED_CELLS)
        moves = list(game.rules.moves_ending_in(board, range(first, first + _SEARCHED_CELLS)))
    if len(moves) > MOST_MOVES:
        moves = heapq.nsmallest(MOST_MOVES, moves, key=lambda move: abs(move.indexes[0] - near))
    return _listed(game, moves)


def lesson_move(step: LessonStep) -> list[protocol.Move]:
    """Lists the one move that the lesson will accept."""
    game, answer = step.game, read_play(step.task.answer)
    if step.solved or not isinstance(answer, Match) or answer.bonus:
        return []
    return _listed(game, [game.rules.find(game.position, answer)])


def rows_after_add(game: Game) -> list[protocol.Row] | None:
    """Returns the rows that an Add would leave, unless it is refused, or its digits are not on the board already."""
    position, variant = game.position, game.setup.variant
    if (
        position.adds_left == 0
        or len(position.board.digits) > _FORESEEN_CELLS
        or game_of(variant).has_random_adds(variant)
    ):
        return None
    after, effect = game.rules.play(position, Add())
    return rows_of(every_row(replace(game, position=after, last=effect)))


def _listed(game: Game, moves: Iterable[Move]) -> list[protocol.Move]:
    board, keeps_short_row = game.position.board, game.rules.keeps_short_row
    live_in_row = [len(row) - row.count(0) for row in map(board.row, range(len(board.numbers)))]

    def rows_gone(move: Move) -> tuple[int, ...]:
        could_empty_a_row = min([live_in_row[index // WIDTH] for index in move.indexes]) <= len(move.indexes)
        return board.crossed(move.indexes, keep_short_row=keeps_short_row)[1] if could_empty_a_row else ()

    return [
        protocol.Move(
            cells=[f"{COLUMNS[index % WIDTH]}{board.numbers[index // WIDTH]}" for index in move.indexes],
            digits=[board.digits[index] for index in move.indexes],
            route=Route(move.shape),
            points=move.points,
            gone=rows_gone(move),
        )
        for move in moves
    ]


def _index_of_interest(game: Game) -> int:
    board, last = game.position.board, game.last
    if last is None:
        return 0
    return board.place_of(last.cells[0].row) * WIDTH if last.cells else len(board.digits) - last.added
