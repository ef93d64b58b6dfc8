"""A move that threw away a clear, as a sentence and as marks. The board is always the one before the move."""

from collections.abc import Iterable
from dataclasses import replace

from bot.app.present import narrate
from bot.app.present.board_view import mark_of_match
from bot.game.actions import Cell
from bot.game.board import Board
from bot.game.history import Game
from bot.solver.finish.judging import CannotMeet, Miss, Stranded
from bot.solver.reasons import NoPartner, NoSplit
from renderers.view import BoardView, Caption, Spot, Tone
from translation import Text, _, later, later_plural, listed

_MOST_NAMED = 4  # more digits than this are easier to find by their marks


def why_missed(miss: Miss, board: Board) -> Text:
    """Says what is wrong after the move, such as "After A1 B1, the 7 at C4 has no partner left."."""
    move, digits = narrate.labels(miss.played.cells), digits_at(board, miss.marked)
    match miss.reason:
        case NoPartner():
            return later("After {move}, {digit} has no partner left.", move=move, digit=digits)
        case CannotMeet(_cells, in_the_way) if in_the_way:
            # Translators: {blockers} is such as "the 6 at C4", and is one digit or several.
            return later_plural(
                "After {move}, {digits} can no longer meet: {blockers} is in the way.",
                "After {move}, {digits} can no longer meet: {blockers} are in the way.",
                len(in_the_way),
                move=move,
                digits=digits,
                blockers=digits_at(board, in_the_way),
            )
        case CannotMeet():
            # Translators: "meet" is to come together in a match. {digits} is "the 7 at C4 and the 3 at D2".
            return later("After {move}, {digits} can no longer meet.", move=move, digits=digits)
        case NoSplit():
            left = listed(sorted(map(board.digit_at, miss.marked)))
            # Translators: into pairs of equal digits, and groups that add up to 10.
            return later("After {move}, the rest do not split into pairs and tens: {digits}.", move=move, digits=left)
        case Stranded(line=()):
            return later("After {move}, no move is left.", move=move)
        case Stranded(cells):
            named = digits if len(cells) <= _MOST_NAMED else listed([cell.label for cell in cells])
            return later("After {move}, even the best play leaves {digits}.", move=move, digits=named)
    return later("After {move}, there is no way to cross out everything.", move=move)


def finish_missed(miss: Miss, board: Board, number: int) -> Text:
    """Says which digit the move of that number should have kept and for what, or which move had to come first."""
    if miss.too_early:
        return later(
            "At move {number} you could have finished with no more Adds, by playing {first} before {move}.",
            number=number,
            first=narrate.labels(miss.better.cells),
            move=narrate.labels(miss.played.cells),
        )
    digits = digits_at(board, miss.needed)
    if others := digits_at(board, (cell for cell in miss.better.cells if cell not in miss.needed)):
        # Translators: "keeping" is not using yet. {digits} and {others} are such as "the 7 at C4".
        return later(
            "At move {number} you could have finished with no more Adds, by keeping {digits} for {others}.",
            number=number,
            digits=digits,
            others=others,
        )
    return later(
        "At move {number} you could have finished with no more Adds, by taking only {digits}.",
        number=number,
        digits=digits,
    )


def why_not_tempting(game: Game) -> Text:
    """Says which easy move the game's hint passes over, and why. Returns "" if it names none."""
    if not (trap := game.advice and game.advice.trap):
        return ""
    move = narrate.labels(trap.cells)
    if 0 < len(trap.stranded) <= _MOST_NAMED:
        digits = digits_at(game.position.board, trap.stranded)
        return later("{move} is tempting, but it would leave {digits} behind.", move=move, digits=digits)
    return later("{move} is tempting, but it would leave digits behind.", move=move)


def digits_at(board: Board, cells: Iterable[Cell]) -> Text:
    """Names digits as "the 7 at C4 and the 3 at D2". Returns "" for none."""
    named = [later("the {digit} at {cell}", digit=board.digit_at(cell), cell=cell.label) for cell in cells]
    return listed(named) if named else ""


def with_miss(view: BoardView, game: Game, miss: Miss) -> BoardView:
    """Rings the move, and marks what it strands, on a view of the game as it stood before the move."""
    board = game.position.board
    return replace(
        view,
        last_move=mark_of_match(game, miss.played),
        hint=None,
        stranded=tuple(Spot(*cell, board.digit_at(cell)) for cell in miss.marked),
        caption=Caption(narrate.labels(miss.played.cells), _in_brief(miss), tone=Tone.WARNING),
    )


def _in_brief(miss: Miss) -> str:
    # Translators: each of these stands under a board, after the cells of a wrong move.
    match miss.reason:
        case NoPartner(cell):
            return _("leaves {cell} with no partner", cell=cell.label)
        case CannotMeet(cells):
            return _("keeps {cells} apart", cells=listed([cell.label for cell in cells]))
        case NoSplit():
            return _("leaves digits that do not add up")
        case Stranded(line=()):
            return _("leaves no move")
    return _("leaves digits behind")
