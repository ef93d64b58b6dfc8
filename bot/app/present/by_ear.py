"""Parts of a board in words, so that a listener need not hear the whole of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.game.actions import LETTERS, Cell, LookFrom, Query, ReadColumn, ReadRow
from bot.game.board import WIDTH, Board
from bot.game.errors import Foul, Illegal
from bot.game.history import Game
from bot.game.turns import Turn
from translation import Text, joined, later, later_plural

_MOST_CELLS = 60  # read out from one column
_MOST_CHANGED_ROWS = 4
# Rows down and columns across, in the order in which they are read out.
_DIRECTIONS = {
    # Translators: a direction: the nearest digit to the left.
    (0, -1): later("Left: {cell}."),
    (0, 1): later("Right: {cell}."),
    (-1, 0): later("Up: {cell}."),
    (1, 0): later("Down: {cell}."),
    (-1, -1): later("Up and left: {cell}."),
    (-1, 1): later("Up and right: {cell}."),
    (1, -1): later("Down and left: {cell}."),
    (1, 1): later("Down and right: {cell}."),
}


def answers(game: Game, queries: Iterable[Query]) -> list[Text]:
    """Answers each different query about the board as it stands."""
    return [_answer(game, query) for query in dict.fromkeys(queries)]


def changes(turn: Turn) -> list[Text]:
    """Says where an Add put its digits, or reads the rows that the last move changed."""
    board, last = turn.game.position.board, turn.game.last
    if not (turn.effects and last) or last.cleared:
        return []
    if last.added:
        first = len(board.digits) - last.added
        return [
            later("New digits: {first} to {last}.", first=board.label(first), last=board.label(len(board.digits) - 1))
        ]
    numbers = sorted({cell.row for cell in last.cells} - set(last.rows_gone))[:_MOST_CHANGED_ROWS]
    return [later("Row {row} now: {cells}.", row=number, cells=_row_cells(board, number)) for number in numbers]


def _answer(game: Game, query: Query) -> Text:
    board = game.position.board
    try:
        match query:
            case ReadRow(number):
                _index_of(board, Cell(number, 0))
                return later("Row {row}: {cells}.", row=number, cells=_row_cells(board, number))
            case ReadColumn(column):
                return _column(board, column)
            case LookFrom(cell):
                return _sights(game, _index_of(board, cell))
    except Illegal as missing:
        return missing.message


def _index_of(board: Board, cell: Cell) -> int:
    """Finds a cell, live or crossed. Raises `Illegal` if it is not on the board."""
    try:
        return board.live_index(cell)
    except Illegal as refusal:
        if refusal.cause is not Foul.CROSSED_OUT:
            raise
    return board.place_of(cell.row) * WIDTH + cell.column


def _row_cells(board: Board, number: int) -> Text:
    return _cells(board, board.live_in_row(board.place_of(number))) or later("all crossed out")


def _column(board: Board, column: int) -> Text:
    live = [index for index in range(column, len(board.digits), WIDTH) if board.digits[index]]
    cells = _cells(board, live[:_MOST_CELLS]) or later("all crossed out")
    said = [later("Column {letter}: {cells}.", letter=LETTERS[column].upper(), cells=cells)]
    if unread := live[_MOST_CELLS:]:
        row = board.cell(unread[0]).row
        said.append(
            later_plural("{count} more is in row {row}.", "{count} more follow, from row {row}.", len(unread), row=row)
        )
    return joined(" ", said)


def _sights(game: Game, index: int) -> Text:
    board, said, seen = game.position.board, [], set()
    for (down, across), sentence in _DIRECTIONS.items():
        nearest = _nearest_live(board, index, down, across)
        if nearest is not None:
            seen.add(nearest)
            said.append(replace(sentence, values={"cell": _cells(board, [nearest])}))
    if others := sorted(set(game.rules.linked_round_the_edge(board, index)) - seen - {index}):
        said.append(later("Round the edge: {cells}.", cells=_cells(board, others)))
    if board.digits[index]:
        itself = joined("", (_cells(board, [index]), "."))
    else:
        itself = later("{cell} is crossed out.", cell=board.label(index))
    # Translators: "it" is a cell.
    return joined(" ", [itself, *(said or [later("It sees no other digit.")])])


def _nearest_live(board: Board, start: int, down: int, across: int) -> int | None:
    place, column = divmod(start, WIDTH)
    while True:
        place, column = place + down, column + across
        index = place * WIDTH + column
        if not (0 <= column < WIDTH and 0 <= index < len(board.digits)):
            return None
        if board.digits[index]:
            return index


def _cells(board: Board, indexes: Sequence[int]) -> Text:
    cells = (later("{cell} is {digit}", cell=board.label(index), digit=board.digits[index]) for index in indexes)
    return joined(", ", cells)
