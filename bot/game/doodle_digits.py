"""Doodle Digits: three types by three levels, bonuses, and the limit on the field."""

from collections.abc import Iterator
from dataclasses import replace

from bot.game.actions import Match
from bot.game.board import MAX_CELLS, WIDTH, Board, digits_from_text
from bot.game.deal import deal
from bot.game.errors import Foul, Illegal
from bot.game.rules import Effect, Level, Move, Position, Rules, Shape, Status, is_pair, named_indexes, wrong_pair
from translation import later, later_plural, listed

CLASSIC, MODERN, RANDOM = "classic", "modern", "random"  # the variants' keys, which are stored

CLASSIC_START = digits_from_text("123456789111213141516171819")
START_DIGITS = 27
DIGITS_PER_BONUS = 100
BONUS_PENALTY = 20


def deal_field(variant: str, seed: int) -> bytes:
    return CLASSIC_START if variant == CLASSIC else deal(seed, "field", START_DIGITS)


class DoodleDigits(Rules):
    keeps_short_row = True

    def bonuses(self, position: Position) -> int:
        if self.setup.level is Level.PRO:
            return 0
        return 2 * position.moves // DIGITS_PER_BONUS - position.bonuses_spent

    def add_loses(self, position: Position) -> bool:
        return not position.ending and len(position.board.digits) + len(position.board.live) > MAX_CELLS

    def moves(self, board: Board) -> Iterator[Move]:
        digits = board.digits
        live = [index for index, digit in enumerate(digits) if digit]
        for place, first in enumerate(live[:-1]):
            below = next((index for index in range(first + WIDTH, len(digits), WIDTH) if digits[index]), first)
            near = {live[place + 1], below, first + WIDTH - 1, first + WIDTH + 1, live[-1] if place == 0 else first}
            for second in sorted(near - {first}):
                matches = second < len(digits) and is_pair(digits[first], digits[second])
                if matches and (shape := self._shape(board, first, second)):
                    yield Move((first, second), shape, 2)

    def moves_ending_in(self, board: Board, indexes: range) -> Iterator[Move]:
        digits = board.digits
        live = [index for index in indexes if digits[index]]
        pairs = {(min(index, other), max(index, other)) for index in live for other in _neighbours(digits, index)}
        for first, second in sorted(pairs):
            if is_pair(digits[first], digits[second]) and (shape := self._shape(board, first, second)):
                yield Move((first, second), shape, 2)

    def find(self, position: Position, match: Match) -> Move:
        board = position.board
        if match.bonus:
            self._require_bonus(position)
        named = named_indexes(board, match.cells)
        if len(named) > 2:
            message = later("Doodle Digits takes two cells at a time, and that is {number}.", number=len(named))
            raise Illegal(message, cause=Foul.TOO_MANY_CELLS, cells=board.cells(named))
        first, second = named
        if not (shape := self._shape(board, first, second)):
            raise _apart(board, first, second)
        if not match.bonus and not is_pair(board.digits[first], board.digits[second]):
            raise wrong_pair(board, first, second)
        return Move((first, second), shape, 2 + BONUS_PENALTY if match.bonus else 2)

    def linked_round_the_edge(self, board: Board, index: int) -> list[int]:
        before = [other for other in range(index) if board.digits[other]]
        after = [other for other in range(index + 1, len(board.digits)) if board.digits[other]]
        linked = before[-1:] + after[:1]
        if self.setup.level is not Level.PRO and not (before and after):
            linked += before[:1] + after[-1:]
        return linked

    def _require_bonus(self, position: Position) -> None:
        if self.setup.level is Level.PRO:
            raise Illegal(later("There are no bonuses at Pro."), cause=Foul.NO_BONUS)
        if not self.bonuses(position):
            missing = DIGITS_PER_BONUS - 2 * position.moves % DIGITS_PER_BONUS
            message = later_plural(
                "You have no bonus. Cross out {count} more digit to earn one.",
                "You have no bonus. Cross out {count} more digits to earn one.",
                missing,
            )
            raise Illegal(message, cause=Foul.NO_BONUS)

    def _shape(self, board: Board, first: int, second: int) -> Shape | None:
        """Returns the way in which this level lets two cells pair, whatever their digits, or None."""
        down, across = second // WIDTH - first // WIDTH, abs(second % WIDTH - first % WIDTH)
        if not across and not any(board.digits[first + WIDTH : second : WIDTH]):
            return Shape.LINE
        if self.setup.level is Level.BEGINNER and down == across == 1:
            return Shape.LINE
        if not any(board.digits[first + 1 : second]):
            return Shape.WRAP if down else Shape.LINE
        if self.setup.level is not Level.PRO and _are_ends(board, first, second):
            return Shape.ENDS
        return None

    def _cross(self, position: Position, move: Move, bonus: bool) -> tuple[Position, Effect]:
        board, gone = position.board.crossed(move.indexes, keep_short_row=self.keeps_short_row)
        after = replace(
            position,
            board=board,
            score=position.score + move.points,
            moves=position.moves + 1,
            bonuses_spent=position.bonuses_spent + bonus,
            ending=None if board.digits else Status.WON,
        )
        return after, Effect.of(position, move, after, gone)

    def _add(self, position: Position) -> Position:
        more, drawn = position.board.live, position.drawn
        if self.setup.variant == RANDOM:
            more = deal(self.setup.seed, "adds", len(more), skip=drawn)
            drawn += len(more)
        return replace(
            position,
            board=position.board.extended(more),
            adds=position.adds + 1,
            drawn=drawn,
            ending=Status.LOST if self.add_loses(position) else None,
        )


def _neighbours(digits: bytes, index: int) -> set[int]:
    """Returns the live cells that some level might let this one pair with."""
    end = len(digits)
    ways = [range(index + step, end if step > 0 else -1, step) for step in (1, -1, WIDTH, -WIDTH)]
    ways += [range(end), range(end - 1, -1, -1)]  # to the first digit, and to the last
    nearest = {next((other for other in way if digits[other]), index) for way in ways}
    touching = {index + down + across for down in (-WIDTH, WIDTH) for across in (-1, 1)}
    return {other for other in nearest | touching if other != index and 0 <= other < end and digits[other]}


def _apart(board: Board, first: int, second: int) -> Illegal:
    """Says why two cells do not stand where they could pair."""
    cells = board.cells((first, second))
    down, across = second // WIDTH - first // WIDTH, abs(second % WIDTH - first % WIDTH)
    if down and across and _are_ends(board, first, second):
        message = later("The first and last digits pair only at Beginner and Advanced.")
        return Illegal(message, cause=Foul.NOT_AT_THIS_LEVEL, cells=cells)
    if down == across:
        message = later("Diagonals count only at Beginner, and only when the cells touch.")
        return Illegal(message, cause=Foul.NOT_AT_THIS_LEVEL if down == 1 else Foul.NOT_IN_LINE, cells=cells)
    step = 1 if across else WIDTH
    between = [index for index in range(first + step, second, step) if board.digits[index]]
    if down and across and len(between) > 2:
        labels = listed([cell.label for cell in cells])
        message = later("{cells} aren't next to each other in reading order or in a column.", cells=labels)
        return Illegal(message, cause=Foul.NOT_IN_LINE, cells=cells)
    message = later(
        "{cell} is in the way: that {digit} is not crossed out yet.",
        cell=board.label(between[0]),
        digit=board.digits[between[0]],
    )
    return Illegal(message, cause=Foul.BLOCKED, cells=cells, in_the_way=board.cells(between))


def _are_ends(board: Board, first: int, second: int) -> bool:
    return not any(board.digits[:first]) and not any(board.digits[second + 1 :])
