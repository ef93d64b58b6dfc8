"""Simulated races, which show what guessing earns and what a slow network costs."""

import random
import statistics
from collections.abc import Iterator
from itertools import count

from benchmarks.figures import Figure
from bot.contest.race import USUAL_MINUTES, Racer, level_of
from bot.game.history import Game
from bot.game.picking import End, match_for, pick
from bot.solver.finish.playing import is_solved, puzzle_turn
from bot.solver.finish.puzzles import LEVELS, Puzzle, deal_puzzles

_RACES = 200
_DEALT_A_LEVEL = 30
_TAPS_A_SECOND = 5
_MOVE_SECONDS, _SOLVED_SHARE = 4, 0.75
_ROUND_TRIP_SECONDS = 0.3
_LENGTH = USUAL_MINUTES * 60


def simulated_races() -> list[Figure]:
    dealt = {level: deal_puzzles(level, 1, _DEALT_A_LEVEL, 600) for level in LEVELS}

    def course(race: int) -> Iterator[Puzzle]:
        chance = random.Random(f"course {race}")
        return (chance.choice(dealt[level_of(number)]) for number in count(1))

    def steady(move_wait: float = 0, puzzle_wait: float = 0) -> list[Racer]:
        return [_steady(course(race), random.Random(race), move_wait, puzzle_wait) for race in range(_RACES)]

    rivals, tappers = steady(), [_tapping(course(race), random.Random(f"taps {race}")) for race in range(_RACES)]
    lost = sum(tapper.sort_key > rival.sort_key for tapper, rival in zip(tappers, rivals, strict=True))
    guessing = Figure(
        f"A race: {_TAPS_A_SECOND} random taps a second, against {_MOVE_SECONDS} s a move and three solved in four",
        f"Lost {lost} races of {_RACES}, solving {_mean(tappers):.1f} against {_mean(rivals):.1f}",
        "Loses at least 19 in 20",
        lost * 20 >= _RACES * 19,
    )
    # A pad waits for both taps of a move. A page plays moves at once, and waits only for the next puzzle.
    on_pad, on_page = _mean(steady(move_wait=2 * _ROUND_TRIP_SECONDS)), _mean(steady(puzzle_wait=_ROUND_TRIP_SECONDS))
    measured = (
        f"{on_pad:.1f} solved on the pad and {on_page:.1f} on the page, against {_mean(rivals):.1f} with no delay"
    )
    return [guessing, Figure(f"That player, with a round trip of {_ROUND_TRIP_SECONDS * 1000:.0f} ms", measured)]


def _steady(course: Iterator[Puzzle], chance: random.Random, move_wait: float, puzzle_wait: float) -> Racer:
    """Solves three in four, and goes wrong at any move of the others."""
    now, times = 0.0, []
    while True:
        moves, solves = len(next(course).solution), chance.random() < _SOLVED_SHARE
        now += (moves if solves else chance.randint(1, moves)) * (_MOVE_SECONDS + move_wait)
        if now >= _LENGTH:
            return Racer(0, 0, times=tuple(times))
        if solves:
            times.append(now)
        now += puzzle_wait


def _tapping(course: Iterator[Puzzle], chance: random.Random) -> Racer:
    """Taps any digit that is left, and is judged as a racer is."""
    game, held, times = Game.start(next(course).setup), None, []
    for tap in range(1, _LENGTH * _TAPS_A_SECOND):
        board = game.position.board
        index = chance.choice([index for index, digit in enumerate(board.digits) if digit])
        end = End(board.cell(index), board.digits[index])
        picked = pick(game, held, end)
        held = picked.held
        if picked.moves:
            game = puzzle_turn(game, [match_for(board, chance.choice(picked.moves))], 60).game
            if is_solved(game):
                times.append(tap / _TAPS_A_SECOND)
            if is_solved(game) or game.missed:
                game = Game.start(next(course).setup)
    return Racer(0, 0, times=tuple(times))


def _mean(racers: list[Racer]) -> float:
    return statistics.mean(racer.solved for racer in racers)
