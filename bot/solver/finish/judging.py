"""Whether a move keeps a clear that needs no Add and, if it does not, why. Every reason is proved, and plain data."""

from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, islice
from operator import and_

from bot.game.actions import Cell, Match
from bot.game.board import WIDTH, Board
from bot.game.match_moves import is_match, line_between
from bot.game.number_match import NumberMatch
from bot.game.registry import rules_for
from bot.game.rules import Move, Position, Rules, Setup, Shape
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.finish.endgame import Endgame, Moves
from bot.solver.match.sheet import bits_of
from bot.solver.reasons import NoPartner, NoSplit, why_add_is_needed

FEW_DIGITS = 20

_MOST_COMPARED = 300  # positions in which to look for the clearest finish; a board of like digits has a great many


@dataclass(frozen=True, slots=True)
class CannotMeet:
    """These digits match, but no play can cross them together any more."""

    cells: tuple[Cell, ...]
    in_the_way: tuple[Cell, ...] = ()  # the other digits between them, if they are in a straight line


@dataclass(frozen=True, slots=True)
class Stranded:
    """No play leaves fewer digits than these."""

    cells: tuple[Cell, ...]
    line: tuple[Match, ...]  # the play that leaves them; empty if no move is left


MissReason = NoPartner | NoSplit | CannotMeet | Stranded


@dataclass(frozen=True, slots=True)
class Miss:
    """A move that threw away a clear. Every cell is named as on the board before it."""

    played: Match
    reason: MissReason | None  # what is wrong after the move; None if time ran out
    marked: tuple[Cell, ...]  # the digits that the reason is about
    needed: tuple[Cell, ...]  # the digits that the move took from `better`; none if it came too early
    better: Match  # the move of `finish` that needed them, or that had to come first
    too_early: bool  # the move is part of `finish`, so the order is the point
    finish: tuple[Match, ...]  # a clear from before the move, in which `better` need not come first


def find_finish(setup: Setup, position: Position, seconds: float) -> tuple[Match, ...] | None:
    """Returns a clear with no Add, or None if there is none. Raises `OutOfTimeError` if it cannot tell in time."""
    endgame = Endgame.of(rules_for(setup), position.board, Budget(seconds))
    return endgame.matches(endgame.finish(endgame.start)) if endgame.clears(endgame.start) else None


def judge(setup: Setup, position: Position, match: Match, seconds: float) -> Miss | None:
    """Explains a move that throws away a clear with no Add, and returns None for any other.

    Raises `Illegal` if it is no move, and `OutOfTimeError` if the time is too short to tell.
    """
    rules, budget = rules_for(setup), Budget(seconds)
    cells = position.board.cells(rules.find(position, match).indexes)
    return miss_of(rules, position, cells, budget)


def tempting_move(setup: Setup, position: Position, seconds: float) -> Miss | None:
    """Explains the easiest move to see that would lose a clear with no Add, if few digits are left and one would."""
    rules, board, budget = rules_for(setup), position.board, Budget(seconds)
    if len(board.live) > FEW_DIGITS:
        return None

    with suppress(OutOfTimeError):
        for move in sorted(rules.moves(board), key=_effort_to_see):
            if miss := miss_of(rules, position, board.cells(move.indexes), budget):
                return miss
    return None


def _effort_to_see(move: Move) -> tuple[int, bool, int]:
    """Returns a sort key: fewer cells first, then straight lines, then the nearest ends."""
    (top, left), (bottom, right) = divmod(move.indexes[0], WIDTH), divmod(move.indexes[-1], WIDTH)
    return len(move.indexes), move.shape is not Shape.LINE, max(abs(bottom - top), abs(right - left))


def miss_of(rules: Rules, position: Position, cells: tuple[Cell, ...], budget: Budget) -> Miss | None:
    """Does the work of `judge`, for a legal move that names all its cells."""
    endgame = Endgame.of(rules, position.board, budget)
    played = endgame.bits(cells)
    if endgame.clears(endgame.start ^ played) or not endgame.clears(endgame.start):
        return None

    first = _moves_to_come_first(endgame, played)
    reason: MissReason | None = None
    with suppress(OutOfTimeError):
        reason = _reason(rules, Endgame.of(rules, position.board, budget.share(0.7)), played, first)
    marked = _marked(endgame, played, reason)
    if first:
        line, better = (*first, played), next((move for move in first if move & marked), first[0])
    else:
        line = _line_to_needed(endgame, played, marked)
        better = line[-1]
    finish = endgame.matches((*line, *endgame.finish(endgame.start ^ sum(line))))
    wrong, right = endgame.matches((played, better))
    return Miss(wrong, reason, endgame.cells(marked), endgame.cells(played & better), right, bool(first), finish)


def _moves_to_come_first(endgame: Endgame, played: int) -> Moves:
    """Returns the fewest moves after which the played one would have been right, or none if it never would."""

    def sparing(live: int) -> list[int]:
        return [move for move in endgame.moves(live) if not move & played and endgame.clears(live ^ move)]

    if endgame.may_clear(endgame.start ^ played):
        for live, line in islice(endgame.lines(endgame.start, sparing), _MOST_COMPARED):
            if played in endgame.moves(live) and endgame.clears(live ^ played):
                return line
    finish = endgame.finish(endgame.start)
    return finish[: finish.index(played)] if played in finish else ()


def _line_to_needed(endgame: Endgame, played: int, marked: int) -> Moves:
    """Returns the start of a clear, up to a move that needs a played digit: at best soon, and for a marked one."""
    finish = endgame.finish(endgame.start)
    lines = [finish[:length] for length in range(1, len(finish) + 1)]
    for live, line in islice(endgame.lines(endgame.start, endgame.right_moves), _MOST_COMPARED):
        lines += [(*line, move) for move in endgame.right_moves(live)]
    needing = [line for line in lines if line[-1] & played and line[-1] != played]
    return min(needing, key=lambda line: (not line[-1] & marked, len(line), line[-1].bit_count()))


def _reason(rules: Rules, endgame: Endgame, played: int, first: Moves) -> MissReason:
    """Returns the reason that is easiest to check by eye."""
    if isinstance(rules, NumberMatch) and (by_digits := why_add_is_needed(_after(endgame, played))):
        return by_digits

    lines = dict(endgame.lines(endgame.start ^ played, endgame.moves))
    possible = {move for live in lines for move in endgame.moves(live)}
    left = min(lines, key=int.bit_count)
    never_crossed = reduce(and_, lines)
    stranded_pairs = (1 << one | 1 << other for one, other in combinations(bits_of(never_crossed), 2))
    spoiled = (move for move in endgame.finish(endgame.start) if move & never_crossed and not move & played)
    for move in (*first, *spoiled, left, *stranded_pairs):
        if move not in possible and _would_match(rules, endgame, move):
            return CannotMeet(endgame.cells(move), _in_the_way(rules, endgame, played, move))
    return Stranded(endgame.cells(left), endgame.matches(lines[left]))


def _in_the_way(rules: Rules, endgame: Endgame, played: int, move: int) -> tuple[Cell, ...]:
    """Returns the digits that stand between a move's cells once the played ones are crossed."""
    if not isinstance(rules, NumberMatch):
        return ()
    board, cells = _after(endgame, played), endgame.cells(move)
    line = line_between(board, board.live_index(cells[0]), board.live_index(cells[-1]))
    along = board.cells(line.indexes) if line else ()
    return tuple(cell for cell in along if cell not in cells) if set(cells) <= set(along) else ()


def _after(endgame: Endgame, played: int) -> Board:
    return endgame.board.crossed(map(endgame.board.live_index, endgame.cells(played)), keep_short_row=False)[0]


def _would_match(rules: Rules, endgame: Endgame, move: int) -> bool:
    indexes = [endgame.board.live_index(cell) for cell in endgame.cells(move)]
    return is_match(endgame.board, indexes) and (len(indexes) == 2 or isinstance(rules, NumberMatch))


def _marked(endgame: Endgame, played: int, reason: MissReason | None) -> int:
    match reason:
        case NoPartner(cell):
            return endgame.bits([cell])
        case NoSplit():
            return endgame.start ^ played
        case CannotMeet(cells) | Stranded(cells):
            return endgame.bits(cells)
    return 0
