"""Why some cells are not a Number Match move: one reason, with the digits, and never a suggestion."""

from collections.abc import Sequence

from bot.game.board import WIDTH, Board
from bot.game.errors import Foul, Illegal
from bot.game.rules import Move, Shape, wrong_pair
from translation import Sentence, later, later_plural, listed

_LONGEST_LIKELY_LINK = 4  # a longer L is chance geometry, and not what the player tried
_MOST_LISTED = 3


def explain(board: Board, named: Sequence[int], shapes: Sequence[Move]) -> str:
    """Returns the words of `refusal_for`. Kept for outside code, since 1.0.0 has it."""
    return str(refusal_for(board, named, shapes))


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
        message = later("{cells} aren't in line. Number Match doesn't wrap round the edge.", cells=labels)
        return Illegal(message, cause=Foul.NO_WRAPPING, cells=cells)
    in_upper_row = sum(index // WIDTH == first // WIDTH for index in named)
    if on_two_rows and 2 <= in_upper_row <= len(named) - 2:
        message = later(
            "{cells} aren't in line. A link bends once, so one of its rows gives only one digit.", cells=labels
        )
        return Illegal(message, cause=Foul.TWO_BENDS, cells=cells)
    message = later(
        "{cells} aren't in line. "
        "A move follows a row, column or diagonal, or links the same end of two neighbouring rows.",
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
