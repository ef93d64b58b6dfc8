"""The solver against the plain search, on hard positions, on positions from play, and on Classic's proofs.

Searches here run on CPU time, so a busy machine does not change what they decide.
"""

import json
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from benchmarks import baseline_solver
from benchmarks.figures import Figure
from bot.game.actions import Add, Play
from bot.game.advice import Verdict
from bot.game.history import Game
from bot.game.picking import match_for
from bot.game.registry import new_setup
from bot.game.rules import Level, Status
from bot.game.typed_board import parse_board
from bot.solver.budget import Budget
from bot.solver.interface import HINT_SECONDS, solve
from bot.solver.match.advice import advise
from bot.solver.match.lines import any_line
from bot.solver.match.sheet import to_plays

_POSITIONS = Path(__file__).with_name("positions.jsonl")
_OUR_SECONDS, _BASELINE_SECONDS = 0.25, 1.0
_SAMPLES = 2000
_SAMPLES_A_GAME = 4
_EARLY_ADD_CHANCE = 0.1  # before each move
_CLASSIC_SCORES = {Level.PRO: 50, Level.ADVANCED: 50, Level.BEGINNER: 28}
_CLASSIC_SECONDS = 60


def measure() -> list[Figure]:
    return [
        *_hard_positions(),
        _hints("ordinary play", early_add_chance=0, target=1),
        _hints("play that adds early", early_add_chance=_EARLY_ADD_CHANCE, target=0.99),
        *(_classic(level, score) for level, score in _CLASSIC_SCORES.items()),
    ]


def _clears(game: Game, line: tuple[Play, ...]) -> bool:
    return [position.ending for position, _ in game.rules.follow(game.position, line)][-1] is Status.WON


def _hard_positions() -> list[Figure]:
    cases = [json.loads(line) for line in _POSITIONS.read_text().splitlines()]
    decided = wrong = baseline_decided = 0
    for case in cases:
        digits, adds = parse_board(case["board"]), case["adds"]
        game = Game.start(new_setup("match", seed=0, digits=digits, adds=adds, one_sheet=True))
        board = game.position.board
        found = any_line(board.digits, adds, Budget(_OUR_SECONDS, time.thread_time))
        if found.verdict is not Verdict.UNKNOWN:
            decided += 1
            fails = found.clears and not _clears(game, to_plays(board, found.steps))
            wrong += fails or found.verdict != case["truth"]
        baseline_decided += baseline_solver.solve(tuple(board.digits), adds, _BASELINE_SECONDS)[0] != "unknown"
    return [
        Figure(f"Wrong verdicts on {len(cases)} hard positions", str(wrong), "0", not wrong),
        Figure(
            f"Hard positions decided in {_OUR_SECONDS:g} s each",
            f"{decided}, against the baseline's {baseline_decided} in {_BASELINE_SECONDS:g} s",
            "at least as many",
            decided >= baseline_decided,
        ),
    ]


def _games_in_play(early_add_chance: float) -> Iterator[Game]:
    """A few moments from each of many sheets played at random."""
    for seed in count():
        chance = Random(seed)
        game, moments = Game.start(new_setup("match", seed=seed, one_sheet=True)), []
        while game.status is Status.PLAYING:
            moments.append(game)
            board = game.position.board
            moves = list(game.rules.moves(board))
            if game.position.adds_left and (not moves or chance.random() < early_add_chance):
                game = game.played(Add())
            else:
                game = game.played(match_for(board, chance.choice(moves)))
        yield from chance.sample(moments, _SAMPLES_A_GAME)


def _hints(play: str, early_add_chance: float, target: float) -> Figure:
    decided, times = 0, []
    for game in islice(_games_in_play(early_add_chance), _SAMPLES):
        started = time.thread_time()
        decided += advise(game, Budget(HINT_SECONDS, time.thread_time)).verdict is not Verdict.UNKNOWN
        times.append(1e3 * (time.thread_time() - started))
    percentiles = statistics.quantiles(times, n=100)
    return Figure(
        f"Hints decided in {HINT_SECONDS:g} s, on {_SAMPLES:,} positions from {play}",
        f"{decided / _SAMPLES:.2%} (p50 {percentiles[49]:.1f} ms, p99 {percentiles[98]:.0f} ms)",
        f"at least {target:.0%}" if target < 1 else "all",
        decided >= target * _SAMPLES,
    )


def _classic(level: Level, known_score: int) -> Figure:
    game = Game.start(new_setup("classic", level, seed=0))
    started = time.monotonic()
    solution = solve(game.setup, game.position, _CLASSIC_SECONDS, best=True)
    took = time.monotonic() - started
    scores = [position.score for position, _ in game.rules.follow(game.position, solution.line)]
    score = scores[-1] if scores and _clears(game, solution.line) else None
    return Figure(
        f"Lowest score for Classic at {level.title()}",
        f"{score}, {'proved' if solution.optimal else 'not proved'} in {took:.1f} s",
        f"{known_score}, proved within {_CLASSIC_SECONDS} s",
        solution.optimal and score == known_score,
    )
