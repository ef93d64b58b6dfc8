"""What a review leads with: the mistake that a person could have seen, or else what went well."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.actions import Match, Play
from bot.game.board import Board
from bot.game.doodle_digits import DoodleDigits
from bot.game.history import Game
from bot.game.line import Line
from bot.game.number_match import MATCH, NumberMatch
from bot.game.registry import game_of, rules_for
from bot.game.rules import Effect, Position, Rules, Shape
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.finish.endgame import Endgame
from bot.solver.finish.judging import FEW_DIGITS, Miss, miss_of
from bot.solver.match.search import Search
from bot.solver.match.sheet import Sheet, SheetStep, to_plays

LEAD_SECONDS = 1.5
DAYS_BEFORE_RETURN = 3  # of a missed finish, as a puzzle

_FEW_DOODLE_DIGITS = 30  # pairs alone give far fewer positions to search
_ADD_MOVES = game_of(MATCH).costs.add


@dataclass(frozen=True, slots=True)
class MissedFinish:
    """A move threw away a clear that needed no further Add."""

    index: int  # which play of the line, from 0
    miss: Miss


@dataclass(frozen=True, slots=True)
class NeedlessAdd:
    """The player added when the board could be cleared as it stood."""

    index: int
    finish: tuple[Match, ...]


@dataclass(frozen=True, slots=True)
class MissedRun:
    """A pair broke up a longer move. Every clear that starts with the pair takes more moves than `line`."""

    index: int
    played: Match
    run: Match
    line: tuple[Play, ...]  # a clear that starts with the run


@dataclass(frozen=True, slots=True)
class WentWell:
    """No lesson was found. These are facts about the line, and none says that it was the best."""

    cleared: bool
    adds: int
    links: int  # row links
    longest: int | None  # which play was the longest run, of three or more digits, if there was one


Lead = MissedFinish | NeedlessAdd | MissedRun | WentWell


class _Step(NamedTuple):
    number: int
    before: Position
    effect: Effect


def find_lead(played: Line, seconds: float) -> Lead:
    """Picks the lesson of a line. What cannot be proved in the time is not claimed."""
    rules, budget = rules_for(played.setup), Budget(seconds)
    before, steps = played.position(0), []
    for number, (after, effect) in enumerate(rules.follow(before, played)):
        steps.append(_Step(number, before, effect))
        before = after

    lead: Lead | None = None
    if isinstance(rules, NumberMatch):
        small = [step for step in steps if len(step.before.board.live) <= FEW_DIGITS]
        lead = _passed_up_finish(rules, small, budget) or _missed_run(rules, steps, budget)
    elif isinstance(rules, DoodleDigits):
        # After the last Add of a cleared field, a bonus may have mended a slip, which then forced no Add.
        last_add = max((step.number for step in steps if step.effect.added), default=-1)
        at_fault = steps[: last_add + 1] if played.cleared else steps
        small = [step for step in at_fault if len(step.before.board.live) <= _FEW_DOODLE_DIGITS]
        lead = _passed_up_finish(rules, small, budget)
    return lead or _went_well([step.effect for step in steps])


def finish_to_retry(played: Line, seconds: float) -> Game | None:
    """Returns a game that starts where the line passed up a clear with no further Add, if it did."""
    lead = find_lead(played, seconds)
    return played.practice(lead.index) if isinstance(lead, MissedFinish | NeedlessAdd) else None


def _passed_up_finish(rules: Rules, steps: list[_Step], budget: Budget) -> MissedFinish | NeedlessAdd | None:
    return _missed_finish(rules, steps, budget) or _needless_add(rules, steps, budget)


def _missed_finish(rules: Rules, steps: list[_Step], budget: Budget) -> MissedFinish | None:
    for number, before, effect in reversed(steps):
        if effect.cells and not effect.bonus:
            with suppress(OutOfTimeError):
                if miss := miss_of(rules, before, effect.cells, budget.share(0.7)):
                    return MissedFinish(number, miss)
    return None


def _needless_add(rules: Rules, steps: list[_Step], budget: Budget) -> NeedlessAdd | None:
    for number, before, effect in reversed(steps):
        if effect.added:
            with suppress(OutOfTimeError):
                endgame = Endgame.of(rules, before.board, budget.share(0.5))
                if endgame.clears(endgame.start):
                    return NeedlessAdd(number, endgame.matches(endgame.finish(endgame.start)))
    return None


def _missed_run(rules: Rules, steps: list[_Step], budget: Budget) -> MissedRun | None:
    """Finds a pair that broke up a better run. It tries the latest first, since the proof is quickest there."""
    for number, before, effect in reversed(steps):
        if len(effect.cells) != 2 or budget.spent:
            continue
        board = before.board
        pair = tuple(sorted(map(board.live_index, effect.cells)))
        for move in rules.moves(board):
            if len(move.indexes) > 2 and not set(pair).isdisjoint(move.indexes):
                run = tuple(sorted(move.indexes))
                with suppress(OutOfTimeError):
                    if plays := _shorter_clear(before, run, pair, budget.share(0.3)):
                        return MissedRun(number, Match(board.cells(pair)), Match(board.cells(run)), plays)
    return None


def _shorter_clear(before: Position, run: SheetStep, pair: SheetStep, budget: Budget) -> tuple[Play, ...] | None:
    """Returns a clear that starts with the run, if none that starts with the pair is as short."""
    board, adds_left = before.board, before.adds_left or 0
    after_pair, after_run = (
        [Search(sheet, adds, count_moves=True) for adds in range(adds_left + 1)]
        for sheet in (Sheet(_without(board, move).digits) for move in (pair, run))
    )
    longest = (len(board.live) << adds_left) // 2 + _ADD_MOVES * adds_left
    for moves in range(longest + 1):
        budget.check()
        if _clear_within(after_pair, moves, budget) is not None:
            return None
        if (rest := _clear_within(after_run, moves, budget)) is not None:
            return (Match(board.cells(run)), *to_plays(_without(board, run), rest))
    return None


def _clear_within(searches: list[Search], moves: int, budget: Budget) -> list[SheetStep] | None:
    """Returns a clear of at most so many moves, given a search for each number of adds."""
    lines = (search.run(budget, moves - _ADD_MOVES * adds) for adds, search in enumerate(searches))
    return next((line for line in lines if line is not None), None)


def _without(board: Board, move: SheetStep) -> Board:
    return board.crossed(move, keep_short_row=False)[0]


def _went_well(effects: list[Effect]) -> WentWell:
    runs = {index: len(effect.cells) for index, effect in enumerate(effects) if len(effect.cells) > 2}
    return WentWell(
        cleared=any(effect.cleared for effect in effects),
        adds=sum(bool(effect.added) for effect in effects),
        links=sum(effect.shape in (Shape.HEADS, Shape.TAILS) for effect in effects),
        longest=max(runs, key=runs.__getitem__, default=None),
    )
