"""Number Match puzzles: dealing them from a seed, and naming the idea that solves one."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import count
from random import Random
from typing import NamedTuple

from bot.game.actions import Cell, Match
from bot.game.board import Board
from bot.game.deal import deal
from bot.game.match_moves import line_between
from bot.game.number_match import MATCH, SHEET_DIGITS
from bot.game.registry import new_setup, rules_for
from bot.game.rules import Setup, Shape
from bot.solver.budget import Budget
from bot.solver.finish.endgame import Endgame

_GAMES_PER_SHEET = 8  # they share what has been worked out about the sheet


class PuzzleLevel(NamedTuple):
    over: Fraction  # the chance that random play clears it
    up_to: Fraction
    most_digits: int


LEVELS = {
    1: PuzzleLevel(Fraction(1, 4), Fraction(1, 2), 8),
    2: PuzzleLevel(Fraction(1, 10), Fraction(1, 4), 12),
    3: PuzzleLevel(Fraction(1, 30), Fraction(1, 10), 14),
    4: PuzzleLevel(Fraction(1, 200), Fraction(1, 30), 16),
    5: PuzzleLevel(Fraction(0), Fraction(1, 200), 18),
}


@dataclass(frozen=True, slots=True)
class Puzzle:
    board: Board  # its rows are numbered from 1, as those of a typed board are
    level: int
    chance: Fraction
    solution: tuple[Match, ...]  # in an order that works; not every order does

    @property
    def setup(self) -> Setup:
        return puzzle_setup(self.board)


class Idea(StrEnum):
    EMPTIED_ROW = auto()  # the cells came into line only when a row between them vanished
    RUN = auto()
    PASSED_PAIR = auto()  # the cells touch and match, but taking them first loses
    ROW_LINK = auto()


@dataclass(frozen=True, slots=True)
class Theme:
    idea: Idea
    cells: tuple[Cell, ...]


def puzzle_setup(board: Board) -> Setup:
    """Returns a game of just this board, with no adds. Its rows are numbered afresh."""
    return new_setup(MATCH, seed=0, digits=board.digits, adds=0, one_sheet=True)


def deal_puzzle(level: int, seed: int, number: int = 0, seconds: float = math.inf) -> Puzzle:
    """Deals one of a seed's endless puzzles. Time never changes which: too little raises `OutOfTimeError`."""
    wanted, budget, attempts = LEVELS[level], Budget(seconds), count()
    while True:
        stream = f"puzzle{level}:{number}:{next(attempts)}"
        digits = deal(seed, stream, SHEET_DIGITS)
        if sum(digits) % 2:
            continue
        endgame, chance = Endgame.of_sheet(Board.of(digits), budget), Random(f"{seed}:{stream}")
        for _ in range(_GAMES_PER_SHEET):
            for live in _small_positions(endgame, wanted.most_digits, chance):
                if _is_puzzle(endgame, live, wanted):
                    return _puzzle_at(endgame, live, level, budget)


def deal_puzzles(level: int, seed: int, how_many: int, seconds: float) -> tuple[Puzzle, ...]:
    """Deals a seed's first puzzles. Raises `OutOfTimeError` rather than deal fewer."""
    budget = Budget(seconds)
    return tuple(deal_puzzle(level, seed, number, budget.left) for number in range(how_many))


def _small_positions(endgame: Endgame, most_digits: int, chance: Random) -> Iterator[int]:
    """Plays at random while the digits still split, and yields the positions that are small enough."""
    live = endgame.start
    while live:
        if live.bit_count() <= most_digits:
            yield live
        moves = endgame.moves(live).copy()
        while moves:
            move = moves.pop(int(chance.random() * len(moves)))  # only `random()` is the same in every Python
            if endgame.may_clear(live ^ move):
                live ^= move
                break
        else:
            return


def _is_puzzle(endgame: Endgame, live: int, level: PuzzleLevel) -> bool:
    if not endgame.clears(live) or endgame.right_moves(live) == endgame.moves(live):
        return False
    solution = set(endgame.finish(live))
    on_track = endgame.lines(live, endgame.right_moves)
    has_one_clear = all(solution.issuperset(endgame.right_moves(position)) for position, _ in on_track)
    return has_one_clear and level.over < endgame.chance(live) <= level.up_to


def _puzzle_at(dealt: Endgame, live: int, level: int, budget: Budget) -> Puzzle:
    crossed = map(dealt.board.live_index, dealt.cells(dealt.start ^ live))
    board = Board.of(dealt.board.crossed(crossed, keep_short_row=False)[0].digits)
    endgame = Endgame.of_sheet(board, budget)
    return Puzzle(board, level, dealt.chance(live), endgame.matches(endgame.finish(endgame.start)))


def themes(board: Board, solution: Iterable[Match]) -> tuple[Theme, ...]:
    """Names the ideas in a puzzle, the most useful first, given its board and the moves that cleared it."""
    rules, endgame = rules_for(puzzle_setup(board)), Endgame.of_sheet(board, Budget(math.inf))
    traps = [endgame.cells(move) for move in endgame.moves(endgame.start) if not endgame.clears(endgame.start ^ move)]
    found = [Theme(Idea.PASSED_PAIR, cells) for cells in traps if _touch(cells)]
    for _, effect in rules.follow(rules.sheet(), solution):
        cells = effect.cells  # from end to end, as they are tapped
        if len(cells) > 2:
            found.append(Theme(Idea.RUN, cells))
        if effect.shape is not Shape.LINE:
            found.append(Theme(Idea.ROW_LINK, cells))
        elif _were_out_of_line(board, cells):
            found.append(Theme(Idea.EMPTIED_ROW, cells))

    # A move that a wrong first move would have spoiled teaches more than one that was never at risk.
    at_risk = {cell for cells in traps for cell in cells}
    found.sort(key=lambda theme: (at_risk.isdisjoint(theme.cells), list(Idea).index(theme.idea)))
    best: dict[Idea, Theme] = {}
    for theme in found:
        best.setdefault(theme.idea, theme)
    return tuple(best.values())


def _touch(cells: tuple[Cell, ...]) -> bool:
    first, last = cells[0], cells[-1]
    return len(cells) == 2 and last.row - first.row <= 1 and abs(last.column - first.column) <= 1


def _were_out_of_line(board: Board, cells: tuple[Cell, ...]) -> bool:
    """Says whether no straight line, and no two neighbouring rows, held all these cells at the start."""
    indexes = [board.live_index(cell) for cell in cells]
    line = line_between(board, indexes[0], indexes[-1])
    return cells[-1].row - cells[0].row > 1 and not (line and set(indexes).issubset(line.indexes))
