"""The full-screen game's cursor. It stays on its row when other rows vanish."""

from bot.app.present import narrate
from bot.game.actions import Cell
from bot.game.board import WIDTH, Board
from bot.game.history import Game

START = Cell(1, 0)


def clamp(value: int, lowest: int, highest: int) -> int:
    """Returns the nearest value in the range, or `lowest` if the range is empty."""
    return max(lowest, min(value, highest))


def index_of(board: Board, cursor: Cell) -> int:
    """Returns the index of the cell under the cursor, or of the nearest one if that has gone."""
    place = min(board.place_of(cursor.row), len(board.numbers) - 1)
    return clamp(place * WIDTH + cursor.column, 0, len(board.digits) - 1)


def moved(board: Board, cursor: Cell, down: int, right: int) -> Cell:
    """Returns the cursor after some steps. It runs on from a row's end to the next row."""
    if not board.digits:
        return cursor
    place, column = divmod(index_of(board, cursor), WIDTH)
    place = clamp(place + down, 0, len(board.numbers) - 1)
    return board.cell(clamp(place * WIDTH + column + right, 0, len(board.digits) - 1))


def next_live(board: Board, cursor: Cell, direction: int) -> Cell:
    """Returns the next live cell, or with a `direction` of -1 the one before. It wraps round."""
    start, size = index_of(board, cursor), len(board.digits)
    for steps in range(1, size + 1):
        index = (start + direction * steps) % size
        if board.digits[index]:
            return board.cell(index)
    return cursor


def following(game: Game, cursor: Cell) -> Cell:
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
