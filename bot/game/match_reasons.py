"""Why some cells are not a Number Match move: one reason, with the digits, and never a suggestion."""

from collections.abc import Sequence

from bot.game.board import WIDTH, Board
from bot.game.rules import Move, Shape, list_labels, not_a_pair

_LONGEST_LIKELY_LINK = 4  # a longer L is chance geometry, and not what the player tried
_MOST_LISTED = 3


def explain(board: Board, named: Sequence[int], shapes: Sequence[Move]) -> str:
    """`shapes` are those that pass through the named cells."""
    first, last = named[0], named[-1]
    likely = [s for s in shapes if s.shape is Shape.LINE or len(s.indexes) <= max(len(named), _LONGEST_LIKELY_LINK)]
    nearest = min(likely, key=lambda shape: len(shape.indexes), default=None)
    wraps = len(named) == 2 and last // WIDTH - first // WIDTH == 1 and not any(board.digits[first + 1 : last])
    if nearest and not (wraps and len(nearest.indexes) > 2):
        return _wrong_digits(board, named, nearest)
    apart = f"{list_labels(board, named)} aren't in line."
    if wraps:
        return f"{apart} Number Match doesn't wrap round the edge."
    in_upper_row = sum(index // WIDTH == first // WIDTH for index in named)
    if last // WIDTH - first // WIDTH == 1 and 2 <= in_upper_row <= len(named) - 2:
        return f"{apart} A link bends once, so one of its rows gives only one digit."
    return f"{apart} A move follows a row, column or diagonal, or links the same end of two neighbouring rows."


def _wrong_digits(board: Board, named: Sequence[int], shape: Move) -> str:
    between = [index for index in shape.indexes if index not in named]
    digits = [board.digits[index] for index in shape.indexes]
    if len(between) > _MOST_LISTED:
        return (
            f"{board.label(between[0])} and {len(between) - 1} more are in the way: together they make {sum(digits)}."
        )
    sum_text = f"{' + '.join(map(str, digits))} makes {sum(digits)}"
    if between:
        blocked = f"{list_labels(board, between)} {'is' if len(between) == 1 else 'are'} in the way"
        return (
            f"{blocked}. Name a run's two ends, or all its cells." if sum(digits) == 10 else f"{blocked}: {sum_text}."
        )
    if len(named) == 2:
        return not_a_pair(board, *named)
    return f"{list_labels(board, shape.indexes)}: {sum_text}, not 10."
