"""The hint for Number Match. On a sheet that cannot be cleared, a beam search banks points, widening while it can."""

from heapq import nlargest
from itertools import chain, islice, takewhile
from typing import NamedTuple

from bot.game.actions import Add, Play
from bot.game.advice import Advice, Plan, Verdict
from bot.game.board import Board
from bot.game.history import Game
from bot.game.match_moves import legal_moves
from bot.game.rules import Position
from bot.solver.budget import Budget
from bot.solver.interface import verdict_of
from bot.solver.match.lines import any_line, fewer_adds
from bot.solver.match.sheet import ADD, MOST_DIGITS, Sheet, SheetStep, to_plays

_VERDICT_SHARE = 0.9  # a late proof that the clear is lost must leave time to count the undos that restore it

_WIDTHS = (1, 8, 64)
_MOST_MOVES_COMPARED = 500  # on a sheet too large to search


def advise(game: Game, budget: Budget) -> Advice:
    """Returns the next play of a clear with the fewest adds found. An earlier hint's plan is used where it fits."""
    position, plan = game.position, game.plan
    if position.ending:
        return Advice(Verdict.CLEAR, None, adds=0)
    board = position.board
    if known := _line_on_plan(game, [position]):
        line = known[1]
    else:
        found = any_line(board.digits, position.adds_left or 0, budget.share(_VERDICT_SHARE))
        if found.verdict is Verdict.DEAD:
            return _advice_when_dead(game, budget)
        line = to_plays(board, found.steps)
        if found.verdict is Verdict.UNKNOWN:
            return Advice(Verdict.UNKNOWN, line[0])
        plan = Plan(position, line)
    if steps := fewer_adds(board.digits, line.count(Add()), budget)[0]:
        line = to_plays(board, steps)
        plan = Plan(position, line)
    return Advice(verdict_of(line), line[0], adds=line.count(Add()), plan=plan)


def _line_on_plan(game: Game, positions: list[Position]) -> tuple[int, tuple[Play, ...]] | None:
    """Returns the first of these positions that the game's plan passes through, and the rest of the plan from there."""
    if not positions or game.plan is None or game.plan.start.stage != game.position.stage:
        return None
    start, line = game.plan.start, game.plan.line
    places = {(position.board, position.adds_left): place for place, position in enumerate(positions)}
    furthest = min(map(_still_to_play, positions))
    on_plan = chain([start], (after for after, _ in game.rules.follow(start, line[:-1])))
    found = None
    for played, position in enumerate(takewhile(lambda position: _still_to_play(position) >= furthest, on_plan)):
        place = places.get((position.board, position.adds_left))
        if place is not None:
            found = place, line[played:]
    return found


def _still_to_play(position: Position) -> tuple[int, int]:
    """Returns the adds and digits that are left, which fall with every play."""
    return position.adds_left or 0, len(position.board.live)


def _advice_when_dead(game: Game, budget: Budget) -> Advice:
    board = game.position.board
    step = richest_step(board.digits, game.position.adds_left or 0, budget.share(0.25))
    undos, plan = _undos_to_a_clear(game, budget)
    return Advice(Verdict.DEAD, None if step is None else to_plays(board, [step])[0], undos=undos, plan=plan)


def _undos_to_a_clear(game: Game, budget: Budget) -> tuple[int | None, Plan | None]:
    """Returns the fewest undos after which a clear was found. Further back is never worse.

    So it makes sure of the furthest, then doubles from the nearest, then bisects.
    """
    earlier = list(takewhile(lambda position: position.stage == game.position.stage, game.earlier_positions()))
    too_few, enough, plan = 0, len(earlier) + 1, None
    if known := _line_on_plan(game, earlier):
        enough, plan = known[0] + 1, Plan(earlier[known[0]], known[1])
    while enough - too_few > 1:
        undos = min(2 * too_few + 1, (too_few + enough + 1) // 2) if plan else len(earlier)
        position = earlier[undos - 1]
        found = any_line(position.board.digits, position.adds_left or 0, budget.share(0.4))
        if found.clears:
            enough, plan = undos, Plan(position, to_plays(position.board, found.steps))
        else:
            too_few = undos
    return (enough, plan) if plan else (None, None)


class _Branch(NamedTuple):
    """A line in the beam: what it has earned, its first step, and where it has led."""

    points: int
    first: SheetStep | None
    sheet: Sheet
    live: int
    adds: int


def richest_step(cells: bytes, adds: int, budget: Budget) -> SheetStep | None:
    """Returns the first step of the line that earns the most. None when no line earns anything."""
    if len(cells) - cells.count(0) > MOST_DIGITS:
        move = max(
            islice(legal_moves(Board.of(cells)), _MOST_MOVES_COMPARED), key=lambda move: move.points, default=None
        )
        return move and move.indexes
    sheet = Sheet(cells)
    start = best = _Branch(0, None, sheet, sheet.full, adds)
    for width in _WIDTHS:
        beam, was_cut = [start], False
        while beam:
            lines = _extended(beam)
            was_cut |= len(lines) > width
            beam = nlargest(width, lines, key=_points)
            best = max([best, *beam[:1]], key=_points)
            if budget.spent and best.points:
                return best.first
        if not was_cut:
            break
    return best.first


def _points(line: _Branch) -> int:
    return line.points


def _extended(beam: list[_Branch]) -> list[_Branch]:
    """Returns each line with one more step, and only the richest way to each position."""
    lines: dict[tuple[Sheet, int], _Branch] = {}
    for points, first, sheet, live, adds in beam:
        for move in sheet.moves(live):
            total, key = points + sheet.points(live, move), (sheet, live ^ move)
            if key not in lines or lines[key].points < total:
                lines[key] = _Branch(total, sheet.step(move) if first is None else first, sheet, live ^ move, adds)
        if adds and 0 < 2 * live.bit_count() <= MOST_DIGITS:
            grown = sheet.after_add(live)
            lines[grown, grown.full] = _Branch(points, ADD if first is None else first, grown, grown.full, adds - 1)
    return list(lines.values())
