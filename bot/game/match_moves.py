"""Which cells make a Number Match move, and why others do not. A refusal gives one reason, and never a suggestion."""

from collections.abc import Container, Iterable, Iterator, Sequence

from bot.game.board import WIDTH, Board
from bot.game.errors import Foul, Illegal
from bot.game.rules import Move, Shape, wrong_pair
from translation import Sentence, later, later_plural, listed

_DIRECTIONS = ((0, 1), (1, -1), (1, 0), (1, 1))  # rows down, columns right

_LONGEST_LIKELY_LINK = 4  # a longer L is chance geometry, and not what the player tried
_MOST_LISTED = 3


def is_match(board: Board, indexes: Sequence[int]) -> bool:
    digits = [board.digits[index] for index in indexes]
    return sum(digits) == 10 or (len(digits) == 2 and digits[0] == digits[1])


def line_between(board: Board, first: int, last: int) -> Move | None:
    """Returns the live cells from one to the other, whatever their digits, if the two are in a straight line."""
    down, right = last // WIDTH - first // WIDTH, last % WIDTH - first % WIDTH
    if down and right and down != abs(right):
        return None
    steps = max(down, abs(right))
    cells = range(first, last + 1, (last - first) // steps)
    return Move(tuple(index for index in cells if board.digits[index]), Shape.LINE, steps + 1)


def _links_between(board: Board, upper_place: int, ends: Container[int]) -> Iterator[Move]:
    """Yields the heads, then tails, shapes on this row and the next that end in these cells, whatever their digits."""
    upper, lower = board.live_in_row(upper_place), board.live_in_row(upper_place + 1)
    for shape, top, bottom in ((Shape.HEADS, upper, lower), (Shape.TAILS, upper[::-1], lower[::-1])):
        for above, below in _arms(top, bottom):
            if above[-1] in ends and below[-1] in ends:
                yield _link(board, shape, above, below)


def _matching_links(board: Board, upper_place: int) -> Iterator[Move]:
    upper, lower = board.live_in_row(upper_place), board.live_in_row(upper_place + 1)
    for shape, top, bottom in ((Shape.HEADS, upper, lower), (Shape.TAILS, upper[::-1], lower[::-1])):
        for above, below in _arms(_under_ten(board, top), _under_ten(board, bottom)):
            if is_match(board, above + below):
                yield _link(board, shape, above, below)


def _under_ten(board: Board, cells: list[int]) -> list[int]:
    """Returns the first cells, as far as their sum stays under ten. No longer arm can be part of a match."""
    total = 0
    for count, index in enumerate(cells):
        total += board.digits[index]
        if total >= 10:
            return cells[:count]
    return cells


def _arms(top: list[int], bottom: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Yields the cells that each link takes from the upper row and from the lower, counted from the edge."""
    for length in range(1, len(bottom) + 1):
        yield top[:1], bottom[:length]
    for length in range(2, len(top) + 1):
        yield top[:length], bottom[:1]


def _link(board: Board, shape: Shape, above: list[int], below: list[int]) -> Move:
    points = _reach(board, above[-1], shape) + _reach(board, below[-1], shape)
    return Move((*reversed(above), *below), shape, points)


def _reach(board: Board, index: int, shape: Shape) -> int:
    """Counts the cells from the row's edge to this one."""
    column = index % WIDTH
    return column + 1 if shape is Shape.HEADS else len(board.row(index // WIDTH)) - column


def shapes_through(board: Board, named: Sequence[int]) -> list[Move]:
    """Returns the shapes that these cells, in reading order, could be naming: line, then heads, then tails."""
    first, last = named[0], named[-1]
    shapes = [line] if (line := line_between(board, first, last)) else []
    if last // WIDTH - first // WIDTH == 1:
        shapes += _links_between(board, first // WIDTH, named)
    return [
        shape
        for shape in shapes
        if {shape.indexes[0], shape.indexes[-1]}.issubset(named) and set(named).issubset(shape.indexes)
    ]


def legal_moves(board: Board) -> Iterator[Move]:
    return _once_each(_matches(board))


def moves_ending_in(board: Board, indexes: range) -> Iterator[Move]:
    """Yields the legal moves that have an end among these cells, without going over the whole board."""
    for move in _once_each(_matches_around(board, indexes)):
        if move.indexes[0] in indexes or move.indexes[-1] in indexes:
            yield move


def _once_each(moves: Iterable[Move]) -> Iterator[Move]:
    seen = set()
    for move in moves:
        if (cells := frozenset(move.indexes)) not in seen:
            seen.add(cells)
            yield move


def _matches(board: Board) -> Iterator[Move]:
    for index, digit in enumerate(board.digits):
        if digit:
            yield from _lines_from(board, index, _DIRECTIONS)
    for place in range(len(board.numbers) - 1):
        yield from _matching_links(board, place)


def _matches_around(board: Board, indexes: range) -> Iterator[Move]:
    live = [index for index in indexes if board.digits[index]]
    for index in live:
        for down, right in _DIRECTIONS:
            yield from _lines_from(board, index, [(down, right)])
            for backwards in _lines_from(board, index, [(-down, -right)]):
                yield Move(backwards.indexes[::-1], backwards.shape, backwards.points)
    first_place, last_place = indexes.start // WIDTH, (indexes.stop - 1) // WIDTH
    for place in range(max(first_place - 1, 0), min(last_place + 1, len(board.numbers) - 1)):
        yield from _matching_links(board, place)


def _lines_from(board: Board, start: int, directions: Iterable[tuple[int, int]]) -> Iterator[Move]:
    digits = board.digits
    size, first = len(digits), digits[start]
    for down, right in directions:
        taken, total, span, step = [start], first, 1, down * WIDTH + right
        index, column = start + step, start % WIDTH + right
        while total < 10 and 0 <= index < size and 0 <= column < WIDTH:
            span += 1
            if digit := digits[index]:
                taken.append(index)
                total += digit
                if total == 10 or (digit == first and len(taken) == 2):
                    yield Move(tuple(taken), Shape.LINE, span)
            index, column = index + step, column + right


def refusal_for(board: Board, named: Sequence[int], shapes: Sequence[Move]) -> Illegal:
    """Says why the named cells are no move. `shapes` are those that pass through them."""
    first, last = named[0], named[-1]
    longest = max(len(named), _LONGEST_LIKELY_LINK)
    likely = [shape for shape in shapes if shape.shape is Shape.LINE or len(shape.indexes) <= longest]
    nearest = min(likely, key=lambda shape: len(shape.indexes), default=None)
    on_two_rows = last // WIDTH - first // WIDTH == 1
    wraps = len(named) == 2 and on_two_rows and not any(board.digits[first + 1 : last])
    if nearest and not (wraps and len(nearest.indexes) > 2):
        return _wrong_digits(board, named, nearest)

    cells, labels = board.cells(named), _listed(board, named)
    if wraps:
        message = later("{cells} can't match: a row does not carry on into the next.", cells=labels)
        return Illegal(message, cause=Foul.NO_WRAPPING, cells=cells)
    in_upper_row = sum(index // WIDTH == first // WIDTH for index in named)
    if on_two_rows and 2 <= in_upper_row <= len(named) - 2:
        message = later("{cells} can't match: one of the two rows must give only one digit.", cells=labels)
        return Illegal(message, cause=Foul.TWO_BENDS, cells=cells)
    message = later(
        "{cells} can't match: they must share a row, column or diagonal, or the same end of two neighbouring rows.",
        cells=labels,
    )
    return Illegal(message, cause=Foul.NOT_IN_LINE, cells=cells)


def _wrong_digits(board: Board, named: Sequence[int], shape: Move) -> Illegal:
    between = [index for index in shape.indexes if index not in named]
    if not between and len(named) == 2:
        return wrong_pair(board, *named)
    digits = [board.digits[index] for index in shape.indexes]
    terms, total = " + ".join(map(str, digits)), sum(digits)
    if not between:
        cause = Foul.WRONG_DIGITS
        message = later(
            "{cells}: {terms} makes {total}, not 10.", cells=_listed(board, shape.indexes), terms=terms, total=total
        )
    elif len(between) > _MOST_LISTED:
        cause = Foul.BLOCKED
        message = later_plural(
            "{cell} and {count} more are in the way: together they make {total}.",
            "{cell} and {count} more are in the way: together they make {total}.",
            len(between) - 1,
            cell=board.label(between[0]),
            total=total,
        )
    elif total == 10:
        cause = Foul.PARTLY_NAMED
        message = later_plural(
            "{cells} is in the way. Name a run's two ends, or all its cells.",
            "{cells} are in the way. Name a run's two ends, or all its cells.",
            len(between),
            cells=_listed(board, between),
        )
    else:
        cause = Foul.BLOCKED
        message = later_plural(
            "{cells} is in the way: {terms} makes {total}.",
            "{cells} are in the way: {terms} makes {total}.",
            len(between),
            cells=_listed(board, between),
            terms=terms,
            total=total,
        )
    return Illegal(message, cause=cause, cells=board.cells(named), in_the_way=board.cells(between))


def _listed(board: Board, indexes: Sequence[int]) -> Sentence:
    return listed([board.label(index) for index in indexes])
